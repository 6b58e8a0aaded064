import type { AuditRecord } from '@strongroom/vcon-store';
import { formatNumber, formatSecond, isUuid } from '../format.ts';
import { linkTo } from '../state/route.ts';
import { useSession } from '../state/session.ts';
import { Badge } from '../ui/layout.tsx';
import { Table } from '../ui/table.tsx';
import { kindOf } from './kinds.ts';

const isRefusal = (status: number | null): boolean => status !== null && status >= 400;

export function Records({ rows }: { rows: AuditRecord[] }) {
  const { can, key } = useSession();
  const view = can('legal') ? 'legal' : can('read') && 'conversations';
  return (
    <Table
      label="Records, newest first"
      rows={rows}
      keyOf={({ seq }) => seq}
      columns={{
        Seq: ({ seq }) => <span class="muted">{seq}</span>,
        Time: ({ at }) => <time dateTime={at}>{formatSecond(at)}</time>,
        Action: ({ action, count, detail, status }) => (
          <span data-kind={isRefusal(status) ? 'Refusals' : kindOf(action)}>
            {action} {count > 1 && <span class="muted">× {formatNumber(count)}</span>}
            {detail && <small>{Object.entries(detail).flat().map(String).join(' ')}</small>}
          </span>
        ),
        Actor: ({ actor }) => (
          <span>
            <code>{actor || 'unknown'}</code> {actor === key.id && <small>you</small>}
          </span>
        ),
        Target: ({ target, version }) =>
          target && (
            <code title={version ? `Version ${version}` : undefined}>
              {view && isUuid(target) ? <a href={linkTo(view, target)}>{target}</a> : target}
            </code>
          ),
        Status: ({ status }) => status && <Badge tone={isRefusal(status) ? 'bad' : 'neutral'}>{`${status}`}</Badge>,
      }}
    />
  );
}
