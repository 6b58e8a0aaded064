import { members } from '../details.ts';
import { secondsOf } from '../fields.ts';
import { type Segment, segment } from '../model.ts';
import { addTo } from '../multimap.ts';
import { endsSentence } from '../text.ts';

const CLOCK = String.raw`((?:\d\d?:)?\d{1,3}:\d\d(?:[.,]\d{1,3})?)`;
const TIME = String.raw`[[(]?${CLOCK}(?: ?(?:-|–|-->) ?[\d:.,]{4,12})?[\])]?`;
const TIMED = new RegExp(`^${TIME}(?: -)? +`);
const LABELLED = new RegExp(
  String.raw`^\*{0,2}\[?([\p{L}+][^:：*!?[\]]{0,59}?)\]?(?: ${TIME})?\*{0,2}(?::\*{0,2}(?: +|$)|：)`,
  'u',
);
const INLINE_LABEL = /(?<=[.?!…]) (?=([^:.?!]{1,40}): )/g;
/** Subtitles open a cue with a dash, or captions with `>>`, when somebody else speaks. */
const SPEAKER_CHANGE = /^(?:[-–] ?\p{L}|>>)/u;

const ROLE =
  /^(?:agent|customer|caller|callee|client|user|assistant|operator|supervisor|representative|rep|advis[eo]r|bot|ivr|system|interviewer|interviewee|doctor|patient|nurse|manager|interpreter|translator|moderator|host|guest|speaker|spk|channel|participant|unknown(?: speaker)?)(?:[ _-]?(?:\d+|[a-z]\b))?$/i;
const NAME_PARTICLES = members('al bin da de del della den der di dos du la le van von y');
/** What forms and notes put before a colon. A label with one of these words is not somebody's name. */
const FIELD_WORDS = members(`
  account action address amount answer balance cc code color colour comment cost date delivery description details duration
  email error example from id important invoice issue item items link location model name note notes number option
  order password payment phone plan price problem product ps qty quantity question re reason ref reference reminder
  result serial shipping size sku status step subject summary tel ticket time title to topic total tracking transcript type update
  url warning warranty`);

export const isRole = (label: string) => ROLE.test(label);

interface Line {
  whole: string;
  /** Less its time mark. */
  text: string;
  offset: number | null;
  label: string | undefined;
  /** What follows the label. */
  words: string;
  isFirst: boolean;
  of: Segment;
}

/**
 * Reads the `Name: words` labels and the time marks in segments that have no speakers. `isParty` says which labels the
 * vCon knows. Any other must look like a name and be used like one.
 */
export function readLabels(segments: Segment[], isParty: (label: string) => boolean): Segment[] {
  if (!segments.some(({ text }) => /[:：]/.test(text))) return segments;
  const isKnown = (label: string) => isParty(label) || isRole(label);
  const lines = segments.flatMap((of) => linesOf(of.text, isKnown).map((line, at) => parseLine(line, at === 0, of)));
  const speakers = speakersOf(lines, isKnown);
  // A lone "10:30 is fine" is somebody's words.
  const hasMarks = lines.filter(({ offset, of }) => offset !== null && of.offset === null).length > 1;
  if (speakers.size === 0 && !hasMarks) return segments;

  const labelsEveryCue = lines.every(({ isFirst, label }) => !isFirst || label);
  const turns: Segment[] = [];
  for (const { whole, text, offset, label, words, isFirst, of } of lines) {
    const last = turns.at(-1);
    const isMarked = offset !== null && hasMarks && (speakers.size === 0 || /^[[(]/.test(whole));
    if (label && speakers.has(label)) turns.push({ ...of, speaker: label, offset: offset ?? of.offset, text: words });
    else if (isMarked) turns.push(segment(text, { speaker: last?.speaker ?? null, offset }));
    else if (isFirst || !last) {
      const isNewVoice = labelsEveryCue || SPEAKER_CHANGE.test(whole);
      turns.push({ ...of, speaker: isNewVoice ? null : (last?.speaker ?? null), text: whole });
    } else last.text += last.text ? `\n${whole}` : whole;
  }
  return turns;
}

/** Some producers write a whole script on one line. It is broken where a known label follows a sentence. */
function linesOf(text: string, isKnown: (label: string) => boolean): string[] {
  if (text.includes('\n') || !isKnown(LABELLED.exec(text)?.[1] ?? '')) return text.split('\n');
  return text.replace(INLINE_LABEL, (space, label) => (isKnown(label) ? '\n' : space)).split('\n');
}

function parseLine(whole: string, isFirst: boolean, of: Segment): Line {
  const [mark = '', before] = TIMED.exec(whole) ?? [];
  const text = whole.slice(mark.length);
  const [prefix = '', label, after] = LABELLED.exec(text) ?? [];
  const offset = secondsOf(before ?? after);
  return { whole, text, offset, label: label?.trim(), words: text.slice(prefix.length), isFirst, of };
}

function speakersOf(lines: Line[], isKnown: (label: string) => boolean): Set<string> {
  const uses = new Map<string, Line[]>();
  for (const line of lines) {
    if (line.label) addTo(uses, line.label, line);
  }
  // "Ana (agent)" is known if either half is.
  const known = [...uses.keys()].filter((label) => isKnown(label) || label.split(/ \(|\)$/).some(isKnown));
  const hasBothSides = known.length > 1;
  // Where each line has a label and none introduces a list, a sentence after a name is a turn, even the name's only one.
  const isLinePerTurn = lines.every(({ label, words }) => label && !words.endsWith(':'));
  const named = [...uses].filter(([label, said]) => {
    if (!looksLikeName(label, said.length > 1)) return false;
    if (said[0] === lines[0] || said.some(({ offset }) => offset !== null)) return true;
    if (!said.some(({ words }) => !words || /\p{L}/u.test(words))) return false;
    if (isLinePerTurn && said.some(({ words }) => /^\p{Lu}\S* \p{Ll}\S* \S/u.test(words))) return true;
    const isSpeech = said.some(({ words }) => endsSentence(words));
    if (hasBothSides) return isSpeech && (said.length > 1 || (label.includes(' ') && said[0]?.words.includes(' ')));
    // Where speakers go by their full names, one word before a colon is more likely a field.
    if (lines[0]?.label?.includes(' ') && !label.includes(' ')) return isSpeech;
    return isSpeech || said.length > 1 || lines.every((line) => line.label);
  });
  const speakers = new Set([...known, ...named.map(([label]) => label)]);
  const labelled = lines.filter(({ label }) => label && speakers.has(label)).length;
  const opens = speakers.has(lines[0]?.label ?? '');
  // Prose also has colons, so the text counts as a script only if labels open it or are frequent.
  const isScript = labelled > 1 ? opens || hasBothSides || labelled * 2 >= lines.length : opens && known.length > 0;
  return isScript ? speakers : new Set();
}

/** A handle in lower case passes only if it `recurs`. */
function looksLikeName(label: string, recurs: boolean): boolean {
  const words = label.replace(/ \([^()]*\)$/, '').split(/[ ,]+/);
  if (words.length > 5 || words.some((word) => FIELD_WORDS.has(word.toLowerCase()))) return false;
  return (recurs && words.length === 1) || words.every((word) => !/^\p{Ll}/u.test(word) || NAME_PARTICLES.has(word));
}
