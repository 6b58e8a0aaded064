import type { MaskedView, Parts } from '@strongroom/vcon';
import { formatDuration, formatMinute } from '../format.ts';
import { kindOf } from './kinds.ts';

export interface Speech {
  /** Parties are numbered first, then speakers whom the vCon ties to no party. */
  voice: number | null;
  label: string;
  /** Known once the parties are revealed. */
  name: string | undefined;
  dialog: number | null;
  /** Seconds into the recording. */
  offset: number | null;
  sent: string | null;
  text: string;
}

type Turn = Parts['dialog']['dialogs'][number]['turns'][number];

export type Line = { heading: string } | Speech;

/** Lays the dialogs out as lines to read from top to bottom. */
export function scriptOf({ dialogs }: Parts['dialog'], partyCount: number, names?: Parts['parties']): Line[] {
  const strangers = new Map<number, number>();
  function identify({ party, speaker, stand_in }: Turn, unknown: string) {
    if (party !== null) {
      const known = names?.parties[party];
      return { voice: party, name: known?.name ?? undefined, label: known?.label ?? `Party ${party + 1}` };
    }
    if (speaker === null) return { voice: null, name: undefined, label: unknown };
    const number = strangers.get(speaker) ?? strangers.size;
    strangers.set(speaker, number);
    const name = stand_in ? undefined : names?.speakers[speaker];
    return { voice: partyCount + number, name, label: stand_in ?? name ?? `Hidden name ${number + 1}` };
  }

  return dialogs.flatMap(({ index, type, start, duration, outcome, source, turns }): Line[] => {
    const isMessage = source === null && turns.length === 1;
    const sent = isMessage ? start : null;
    const unknown = isMessage
      ? 'Unknown sender'
      : turns.some(({ speaker }) => speaker !== null)
        ? 'Unknown speaker'
        : '';
    const speeches = turns.map((turn) => ({ ...turn, ...identify(turn, unknown), dialog: index, sent }));
    if (isMessage) return speeches;
    const facts = [
      kindOf([type]).name,
      start && `${formatMinute(start)} UTC`,
      duration && formatDuration(duration),
      outcome,
      source && (turns.length > 0 ? `words from ${source}` : `words shown under ${source}`),
    ];
    return [{ heading: facts.filter(Boolean).join(' · ') }, ...speeches];
  });
}

/** What there is to reveal, such as `Recording, Messages (12)`. */
export function contentsOf({ dialog }: MaskedView): string {
  const counts = new Map<string, number>();
  for (const line of dialog) {
    const { name } = kindOf([/: ([\w-]+),/.exec(line)?.[1] ?? '']);
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts].map(([name, count]) => (count > 1 ? `${name} (${count})` : name)).join(' · ') || 'No dialogs';
}
