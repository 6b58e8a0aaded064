import type { Dialog, Transcript, Turn } from './model.ts';
import { addTo } from './multimap.ts';
import { wordsIn } from './text.ts';
import type { Candidate } from './transcripts.ts';
import { mergeByTime } from './turns.ts';

/** Knowing who spoke is worth a tenth more words, and knowing when, a twentieth. */
const SPEAKER_BONUS = 1.1;
const TIME_BONUS = 1.05;
/** A transcript is compared with no more than this many others, so that thousands of short ones stay quick. */
const MAX_COMPARED = 16;
/** Below this many words, texts are compared word by word. Longer ones, by pairs, since any two share most words. */
const FEW_WORDS = 12;
const NO_DIALOG = -1;

/** What is compared of a transcript, worked out only if there is something to compare it with. */
class Speech {
  readonly #turns: Turn[];
  #words: string[] | undefined;
  readonly #grams: Set<string>[] = [];

  constructor(turns: Turn[]) {
    this.#turns = turns;
  }

  get words(): string[] {
    this.#words ??= wordsIn(this.#turns.map(({ text }) => text.replace(/\{\{\w{1,40}\}\}/g, '')).join(' '));
    return this.#words;
  }

  grams(size: 1 | 2): Set<string> {
    this.#grams[size] ??= new Set(
      size === 1 ? this.words : this.words.slice(1).map((word, at) => `${this.words[at]} ${word}`),
    );
    return this.#grams[size];
  }

  /** Whether most of the shorter of the two is in the longer. */
  overlaps(other: Speech): boolean {
    const [shorter, longer] = this.words.length <= other.words.length ? [this, other] : [other, this];
    const size = shorter.words.length < FEW_WORDS && longer.words.length < 4 * FEW_WORDS ? 1 : 2;
    const [few, many] = [shorter.grams(size), longer.grams(size)];
    return [...few].filter((gram) => many.has(gram)).length * 2 > few.size;
  }
}

interface Contender extends Candidate {
  speech: Speech;
  voices: Set<string | null>;
  /** Its one speaker, if it has just one and the vCon says who that is. */
  side: string | null;
  from: number | null;
  to: number | null;
}

const isUnnamed = (speaker: string | null) => speaker === null || /^Speaker (?:\d+|[A-Z])$/.test(speaker);

function contender(candidate: Candidate): Contender {
  const { turns } = candidate;
  const voices = new Set(turns.map(({ speaker }) => speaker));
  const [voice = null] = voices;
  const side = voices.size === 1 && !isUnnamed(voice) ? voice : null;
  const [from, to] = [turns[0]?.offset ?? null, turns.at(-1)?.offset ?? null];
  return { ...candidate, speech: new Speech(turns), voices, side, from, to };
}

/** Whether one ends before the other starts. Only the starts of turns are known, so a little slack is allowed. */
const precedes = ({ to }: Contender, { from }: Contender) => to !== null && from !== null && to + 2 < from;

/** Whether two transcripts are of the same speech, and not of two sides or two stretches of a call. */
function areRivals(a: Contender, b: Contender): boolean {
  if (a.side && b.side && a.side !== b.side) return false;
  if (a.dialogs.length === 0 || b.dialogs.length === 0) return a.speech.overlaps(b.speech);
  const isApart = precedes(a, b) || precedes(b, a);
  if (a.engine !== b.engine) return !isApart || a.speech.overlaps(b.speech);
  // One engine's results for a call are often pieces of it, and two pieces may say the same.
  if (isApart) return false;
  const areWhole = a.voices.size > 1 && b.voices.size > 1 && a.from !== null && b.from !== null;
  const areBare = [a, b].every(({ voices, from }) => from === null && voices.size === 1 && voices.has(null));
  return areWhole || areBare || a.speech.overlaps(b.speech);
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
  const shown = isContested ? chooseAmong(candidates, dialogs, picked) : new Set([candidates[0]?.id]);
  const homes = new Map<number, Candidate[]>();
  const homeless: Dialog[] = [];
  const isFree = (index: number) => dialogs[index]?.turns.length === 0;
  for (const one of candidates.filter(({ id }) => shown.has(id))) {
    const home = [one.leg?.first ?? NO_DIALOG, ...one.dialogs].find(isFree);
    if (home === undefined) homeless.push(unlinkedDialog(one));
    else addTo(homes, home, one);
  }
  const placed = dialogs.map((dialog) => ({ ...dialog }));
  for (const [home, parts] of homes) {
    for (const index of parts.flatMap((part) => part.dialogs).filter(isFree)) {
      (placed[index] as Dialog).source ??= `dialog[${home}]`;
    }
    Object.assign(placed[home] as Dialog, {
      source: parts.map(({ source }) => source).join(' and '),
      turns: merged(parts),
    });
  }
  const others: Transcript[] = candidates
    .filter(({ id }) => !shown.has(id))
    .map(({ id, source, dialogs, turns }) => ({ id, source, dialogs, turns }));
  return { dialogs: [...placed, ...homeless], others };
}

/** The ids of the transcripts to show. */
function chooseAmong(candidates: Candidate[], dialogs: Dialog[], picked: string | undefined): Set<string> {
  const rankOf = (one: Candidate) =>
    (one.id === picked ? 4 : 0) + (one.isRedacted ? 2 : 0) + (one.hasKnownShape ? 1 : 0);
  const ranked = candidates
    .map((candidate) => ({ one: contender(candidate), rank: rankOf(candidate), size: fullness(candidate) }))
    .sort((a, b) => b.rank - a.rank || b.size - a.size);
  const chat = new Speech(dialogs.flatMap(({ turns }) => turns));
  const shown: Contender[] = [];
  const ofDialog = new Map<number, Contender[]>();
  const withinSet = new Map<number, Contender[]>();
  const firstOf = (map: typeof ofDialog, keys: number[]) =>
    keys.flatMap((key) => map.get(key)?.slice(0, MAX_COMPARED) ?? []);

  for (const { one } of ranked) {
    // A transcript of a chat often names just its first message. The messages say who sent them, so they are shown.
    const repeatsChat =
      one.dialogs.every((index) => dialogs[index]?.turns[0]) && chat.words[0] && one.speech.overlaps(chat);
    const near =
      one.dialogs.length === 0
        ? shown
        : [...firstOf(ofDialog, [...one.dialogs, ...one.sets, NO_DIALOG]), ...firstOf(withinSet, one.dialogs)];
    const isBeaten = repeatsChat || near.slice(0, MAX_COMPARED).some((other) => areRivals(one, other));
    if (isBeaten && one.id !== picked) continue;
    shown.push(one);
    for (const index of one.dialogs.length > 0 ? one.dialogs : [NO_DIALOG]) addTo(ofDialog, index, one);
    for (const set of one.sets) addTo(withinSet, set, one);
  }
  return new Set(shown.map(({ id }) => id));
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
