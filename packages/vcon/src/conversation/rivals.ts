import { asTranscript, Chat, MESSAGES } from './chat.ts';
import type { Dialog, Transcript, Turn } from './model.ts';
import { addTo } from './multimap.ts';
import { Wording } from './overlap.ts';
import { hasMask } from './text.ts';
import type { Candidate } from './transcripts.ts';
import { mergeByTime } from './turns.ts';

/** When transcripts are ranked by length, one with speakers counts as 10% longer, and one with times as 5%. */
const SPEAKER_BONUS = 1.1;
const TIME_BONUS = 1.05;
/** A transcript is compared with no more than this many others, so that thousands of short ones stay quick. */
const MAX_COMPARED = 16;
const NO_DIALOG = -1;

interface Contender {
  candidate: Candidate;
  isRedacted: boolean;
  wording: Wording;
  voices: Set<string | null>;
  /** Its one speaker, if it has just one and the vCon says who that is. */
  side: string | null;
  from: number | null;
  to: number | null;
  size: number;
}

const isUnnamed = (speaker: string | null) => speaker === null || /^Speaker (?:\d+|[A-Z])$/.test(speaker);

function contender(candidate: Candidate): Contender {
  const { turns } = candidate;
  const voices = new Set(turns.map(({ speaker }) => speaker));
  const [voice = null] = voices;
  const side = voices.size === 1 && !isUnnamed(voice) ? voice : null;
  const [from, to] = [turns[0]?.offset ?? null, turns.at(-1)?.offset ?? null];
  const isRedacted = candidate.isRedacted || turns.some(({ text }) => hasMask(text));
  return { candidate, isRedacted, wording: new Wording(turns), voices, side, from, to, size: fullness(candidate) };
}

/** Whether one ends before the other starts. Only the starts of turns are known, so a little slack is allowed. */
const precedes = ({ to }: Contender, { from }: Contender) => to !== null && from !== null && to + 2 < from;

/** Whether two transcripts are of the same speech, and not of two sides or two stretches of a call. */
function areRivals(a: Contender, b: Contender): boolean {
  if (a.side && b.side && a.side !== b.side) return false;
  if (a.candidate.dialogs.length === 0 || b.candidate.dialogs.length === 0) return a.wording.overlaps(b.wording);
  const isApart = precedes(a, b) || precedes(b, a);
  if (a.candidate.engine !== b.candidate.engine) return !isApart || a.wording.overlaps(b.wording);
  // One engine's results for a call are often parts of it, and two parts may say the same.
  if (isApart) return false;
  const areWhole = a.voices.size > 1 && b.voices.size > 1 && a.from !== null && b.from !== null;
  const areBare = [a, b].every(({ voices, from }) => from === null && voices.size === 1 && voices.has(null));
  return areWhole || areBare || a.wording.overlaps(b.wording);
}

function fullness({ turns }: Candidate): number {
  const length = turns.reduce((sum, { text }) => sum + text.length + 1, 0);
  return (
    length * (turns.some(({ speaker }) => speaker) ? SPEAKER_BONUS : 1) * (turns[0]?.offset === null ? 1 : TIME_BONUS)
  );
}

/**
 * Gives the dialogs their transcripts, so that everything said is shown once, and returns the transcripts left over.
 * Among rivals the one that the caller `picked` wins, then a redacted one, then the fullest.
 */
export function placeTranscripts(dialogs: Dialog[], candidates: Candidate[], picked?: string) {
  if (candidates.length === 0) return { dialogs, others: [] };
  const isContested = candidates.length > 1 || dialogs.some(({ turns }) => turns[0]);
  const { shown, replaced } = isContested
    ? chooseAmong(candidates, dialogs, picked)
    : { shown: candidates, replaced: new Set<Dialog>() };
  const placed = dialogs.map((dialog) => (replaced.has(dialog) ? { ...dialog, turns: [] } : { ...dialog }));
  const isFree = (index: number) => placed[index]?.turns.length === 0;
  const byDialog = new Map<number, Candidate[]>();
  const unlinked: Dialog[] = [];
  for (const one of shown) {
    const index = [one.leg?.first ?? NO_DIALOG, ...one.dialogs].find(isFree);
    if (index === undefined) unlinked.push(unlinkedDialog(one));
    else addTo(byDialog, index, one);
  }
  for (const [host, parts] of byDialog) {
    for (const index of parts.flatMap((part) => part.dialogs).filter(isFree)) {
      (placed[index] as Dialog).source = `dialog[${host}]`;
    }
  }
  for (const [host, parts] of byDialog)
    Object.assign(placed[host] as Dialog, { source: sourceOf(parts), turns: merged(parts) });

  const shownIds = new Set(shown.map(({ id }) => id));
  const others: Transcript[] = candidates
    .filter(({ id }) => !shownIds.has(id))
    .map(({ id, source, dialogs, turns }) => ({ id, source, dialogs, turns }));
  if (replaced.size > 0) others.push(asTranscript([...replaced]));
  return { dialogs: [...placed, ...unlinked], others };
}

/** The transcripts to show, in the order of the file, and the messages that they are shown in place of. */
function chooseAmong(candidates: Candidate[], dialogs: Dialog[], picked: string | undefined) {
  const rankOf = ({ candidate, isRedacted }: Contender) =>
    (candidate.id === picked ? 4 : 0) + (isRedacted ? 2 : 0) + (candidate.hasKnownShape ? 1 : 0);
  const ranked = candidates.map(contender).sort((a, b) => rankOf(b) - rankOf(a) || b.size - a.size);
  const chat = new Chat(dialogs);
  const replaced = new Set<Dialog>();
  const winners: Contender[] = [];
  const shown = new Map<string, Candidate>();
  const ofDialog = new Map<number, Contender[]>();
  const withinSet = new Map<number, Contender[]>();
  const firstOf = (map: typeof ofDialog, keys: number[]) =>
    keys.flatMap((key) => map.get(key)?.slice(0, MAX_COMPARED) ?? []);

  for (const entrant of ranked) {
    const { candidate: one, wording, isRedacted } = entrant;
    const near =
      one.dialogs.length === 0
        ? winners
        : [...firstOf(ofDialog, [...one.dialogs, ...one.sets, NO_DIALOG]), ...firstOf(withinSet, one.dialogs)];
    if (near.slice(0, MAX_COMPARED).some((other) => areRivals(entrant, other))) continue;

    // Going through all the messages is slow, so only the first few winners do.
    const isCompared = winners.length < MAX_COMPARED;
    const isPreferred = one.id === picked || (isRedacted && picked !== MESSAGES && chat.yieldsToRedacted());
    const covered = isCompared && isPreferred ? chat.coveredBy(one, wording) : [];
    if (covered.length > 0) {
      for (const message of covered) replaced.add(message);
      const indexes = new Set([...one.dialogs, ...covered.flatMap(({ index }) => index ?? [])]);
      shown.set(one.id, { ...one, dialogs: [...indexes] });
    } else if (one.id === picked) shown.set(one.id, one);
    else if (chat.isCopiedBy(one, wording)) continue;
    else {
      const turns = isCompared ? chat.withoutRepeats(one) : one.turns;
      if (turns.length > 0) shown.set(one.id, { ...one, turns });
    }
    winners.push(entrant);
    for (const index of one.dialogs.length > 0 ? one.dialogs : [NO_DIALOG]) addTo(ofDialog, index, entrant);
    for (const set of one.sets) addTo(withinSet, set, entrant);
  }
  return { shown: candidates.flatMap(({ id }) => shown.get(id) ?? []), replaced };
}

function sourceOf(parts: Candidate[]): string {
  const isUnordered = parts.length > 1 && parts.some(({ turns }) => turns[0]?.offset === null);
  const sources = parts.map(({ source }) => source).join(' and ');
  return isUnordered ? `${sources}; without times, the order of their turns is unknown` : sources;
}

/** The parts of one call as one list of turns. Each part's "Speaker 0" may be somebody else. */
function merged(parts: Candidate[]): Turn[] {
  const [only] = parts;
  if (only && parts.length === 1 && !only.leg) return only.turns;

  return mergeByTime(
    parts.map(({ id, turns, leg }) =>
      turns.map((turn) => ({
        ...turn,
        speaker: isUnnamed(turn.speaker) ? `${turn.speaker ?? 'Speaker'} of ${id}` : turn.speaker,
        offset: turn.offset === null ? null : turn.offset + (leg?.delay ?? 0),
      })),
    ),
  );
}

const unlinkedDialog = ({ source, turns }: Transcript): Dialog => ({
  index: null,
  type: 'transcript',
  start: null,
  duration: null,
  parties: [],
  outcome: null,
  source,
  details: [],
  turns,
});
