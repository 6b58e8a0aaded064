import type { MaskedHit } from '@strongroom/vcon-store';
import { counted, formatDuration, formatMinute } from '../format.ts';
import { kindOf } from '../reader/kinds.ts';
import { linkTo } from '../state/route.ts';
import { Badge, ListRow } from '../ui/layout.tsx';

export function ConversationRow({ hit, current }: { hit: MaskedHit; current: boolean }) {
  const { uuid, form, time, stored_at, types, party_count, dialog_count, seconds } = hit;
  const { name, icon } = kindOf(form === 'encrypted' ? [form] : types);
  const facts = [
    party_count > 0 && counted(party_count, 'party', 'parties'),
    seconds > 0 ? formatDuration(seconds) : dialog_count > 0 && counted(dialog_count, 'dialog'),
  ];
  return (
    <ListRow
      href={linkTo('conversations', uuid)}
      current={current}
      icon={icon}
      title={name}
      aside={time ? formatMinute(time) : `Stored ${formatMinute(stored_at)}`}
    >
      <span>{facts.filter(Boolean).join(' · ') || 'No details'}</span>
      {form === 'signed' && <Badge>Signed</Badge>}
      {hit.partial_number && <Badge>Partial number</Badge>}
      <code>{uuid.slice(0, 8)}</code>
    </ListRow>
  );
}
