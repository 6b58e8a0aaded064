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

export type Line = { heading: string } | Speech;

/** Lays the dialogs out as lines to read from top to bottom. */
export function scriptOf({ dialogs }: Parts['dialog'], partyCount: number, names?: Parts['parties']): Line[] {
  const strangers = new Map<number, number>();
  function identify({ party, speaker }: { party: number | null; speaker: number | null }) {
    const spoken = speaker === null ? undefined : names?.speakers[speaker];
    if (party !== null) {
      const name = names?.parties[party]?.name ?? spoken;
      return { voice: party, name, label: name ?? `Party ${party + 1}` };
    }
    if (speaker === null) return { voice: null, name: undefined, label: '' };
    const number = strangers.get(speaker) ?? strangers.size;
    strangers.set(speaker, number);
    return { voice: partyCount + number, name: spoken, label: spoken ?? `Speaker ${number + 1}` };
  }

  return dialogs.flatMap(({ index, type, start, duration, outcome, source, turns }): Line[] => {
    const isMessage = source === null && turns.length === 1;
    const sent = isMessage ? start : null;
    const speeches = turns.map((turn) => ({ ...turn, ...identify(turn), dialog: index, sent }));
    if (isMessage) return speeches;
    const facts = [
      kindOf([type]).name,
      start && `${formatMinute(start)} UTC`,
      duration && formatDuration(duration),
      outcome ?? (turns.length === 0 && 'no transcript'),
    ];
    return [{ heading: facts.filter(Boolean).join(' · ') }, ...speeches];
  });
}

/** What there is to reveal, such as `Recording, Messages (12)`. */
export function contentsOf({ dialog }: MaskedView): string {
  const counts = new Map<string, number>();
  for (const line of dialog) {
    const { name } = kindOf([/: (\w+),/.exec(line)?.[1] ?? '']);
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts].map(([name, count]) => (count > 1 ? `${name} (${count})` : name)).join(' · ') || 'No dialogs';
}
