import type { Unsearched } from '@strongroom/vcon-store';
import { TriangleAlert } from 'lucide-preact';
import { counted, formatNumber } from '../format.ts';
import { Notice } from '../ui/states.tsx';

const REASONS: [keyof Unsearched, string][] = [
  ['encrypted', 'encrypted'],
  ['partly_read', 'with a linked, binary or undecodable part'],
  ['untranscribed', 'with a recording that has no transcript'],
  ['damaged', 'damaged (ask the operator to run vcon-server check)'],
];

/** Says how many conversations the search has passed so far that might match, and why it cannot tell. */
export function NotSearched({ counts = {} }: { counts: Partial<Unsearched> | undefined }) {
  const total = REASONS.reduce((sum, [reason]) => sum + (counts[reason] ?? 0), 0);
  if (total === 0) return null;
  const reasons = REASONS.flatMap(([reason, words]) =>
    counts[reason] ? `${formatNumber(counts[reason])} ${words}` : [],
  );
  return (
    <Notice tone="warn" icon={TriangleAlert} title={`${counted(total, 'conversation')} could not be searched in full`}>
      {reasons.join(', ')}.
    </Notice>
  );
}
