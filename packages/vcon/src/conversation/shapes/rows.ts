import { isObject, type Json, type JsonObject, listOf, textOf } from '../../json.ts';
import { detailsText } from '../details.ts';
import { indexesOf, labelOf, numberOf, parseMoment, secondsOf } from '../fields.ts';
import { type Segment, segment } from '../model.ts';
import { isProse } from '../text.ts';
import { isRole } from './script.ts';

const MAX_NESTING = 4;
/** No recording is this long, so a larger number is a Unix time: in seconds, or past the second bound, milliseconds. */
const UNIX_SECONDS = 1e9;
const UNIX_MILLISECONDS = 1e12;

/** What a row's parties and times refer to. */
export interface DialogContext {
  partyCount: number;
  /** When the dialog started, in milliseconds. */
  start: number | undefined;
  /** How many seconds it lasted. */
  duration: number | null;
  /** Whether `start` and `end` are known to be in milliseconds, or known not to be. */
  inMilliseconds?: boolean | undefined;
}

/** A recogniser's speaker number is not a party's index, so it is shown as a number. */
export function speakerName(id: Json | undefined): string | null {
  const label = isObject(id) ? labelOf(id.name, id.label, id.displayName, id.role, id.id) : labelOf(id);
  const number = label && /^(?:(?:spk|speaker)[_ ]?|S(?=\d))?(\d{1,3}|[A-Z])$/i.exec(label)?.[1];
  return number ? `Speaker ${number.replace(/^0+(?=\d)/, '')}` : label;
}

/** A list with a row for each word, segment or turn, under the names that recognisers and chat tools use. */
export function rowSegments(list: Json | undefined, context: DialogContext): Segment[] {
  const listed = listOf(list);
  const rows = withoutInterim(
    listed.some(Array.isArray) ? ((listed as unknown[]).flat(MAX_NESTING) as Json[]) : listed,
  );
  const unit = (context.inMilliseconds ?? looksLikeMilliseconds(rows, context)) && !rows.some(hasFraction) ? 1000 : 1;
  const times = rows.map((row) => (isObject(row) ? momentOf(startOf(row)) : undefined));
  const first = times.reduce(
    (earliest: number, time = earliest) => Math.min(earliest, time),
    context.start ?? Infinity,
  );
  const names = new Map<Json | undefined, string | null>();

  const read = rows.map((row, at): Segment | Segment[] => {
    if (!isObject(row)) return typeof row === 'string' ? segment(row) : [];
    const text = wordsOf(row);
    if (text === undefined) return keyedSegments(row);
    const id = speakerOf(row);
    if (!names.has(id)) names.set(id, speakerName(id));
    const time = times[at];
    const party = row.parties ?? row.party ?? row.originator;
    const [only = null, another] = party === undefined ? [] : indexesOf(party, context.partyCount);
    return segment(text, {
      speaker: names.get(id) ?? null,
      party: another === undefined ? only : null,
      offset: time === undefined ? offsetOf(row, unit) : (time - first) / 1000,
      channel: channelOf(row),
    });
  });
  const isUnknown = (segments: Segment | Segment[]) => Array.isArray(segments) && segments.length === 0;
  if (read.every(isUnknown)) return [];
  // Among rows that are understood, one that is not may still have something to say.
  return read.flatMap((segments, at) => {
    const loose = isUnknown(segments) ? detailsText(rows[at]) : '';
    return isProse(loose) ? segment(loose) : segments;
  });
}

/** An adapter may convert a recogniser's milliseconds to seconds, and keep the recogniser's name. */
const hasFraction = (row: Json) => isObject(row) && !Number.isInteger(numberOf(startOf(row)) ?? 0);

const isInterim = (row: Json) =>
  isObject(row) && ((row.is_final ?? row.isFinal ?? row.final) === false || row.IsPartial === true);

/** A streaming recogniser revises its guesses. One is dropped if its speaker has a later row with the same start. */
function withoutInterim(rows: Json[]): Json[] {
  if (!rows.some(isInterim)) return rows;
  const keys = rows.map(
    (row) =>
      isObject(row) && startOf(row) !== undefined && JSON.stringify([startOf(row), speakerOf(row), channelOf(row)]),
  );
  const latest = new Map(keys.map((key, at) => [key, at]));
  return rows.filter((row, at) => !(isInterim(row) && keys[at] && latest.get(keys[at]) !== at));
}

function wordsOf(row: JsonObject): string | undefined {
  const words =
    row.punctuated_word ??
    row.message ??
    row.text ??
    row.content ??
    row.transcript ??
    row.word ??
    row.utterance ??
    row.Content ??
    row.Text ??
    row.body ??
    row.sentence ??
    row.parts;
  if (typeof words === 'string') return words;
  if (words === undefined || words === null) return undefined;
  // A chat model's message is a list of parts, of which some are text and some are calls to tools.
  const parts = Array.isArray(words) ? words : [words];
  const partText = (part: Json) => (isObject(part) ? textOf(part.text) : '') || detailsText(part);
  return parts.map(partText).join('\n');
}

const speakerOf = (row: JsonObject) =>
  row.speaker_name ??
  row.speaker ??
  row.speaker_label ??
  row.speaker_id ??
  row.speakerLabel ??
  row.speakerId ??
  row.sender ??
  row.from ??
  row.author ??
  row.role ??
  row.name ??
  row.user ??
  row.participant ??
  row.ParticipantRole ??
  row.ParticipantId ??
  row.Speaker;

const startOf = (row: JsonObject) =>
  row.start ??
  row.start_time ??
  row.startTime ??
  row.startOffset ??
  row.start_offset ??
  row.offset ??
  row.timestamp ??
  row.time ??
  row.ts ??
  row.begin ??
  row.AbsoluteTime ??
  (isObject(row.start_timestamp) ? row.start_timestamp.relative : undefined);

function momentOf(start: Json | undefined): number | undefined {
  const number = numberOf(start);
  if (number === null) return typeof start === 'string' ? parseMoment(start) : undefined;
  if (number < UNIX_SECONDS) return undefined;
  return number < UNIX_MILLISECONDS ? number * 1000 : number;
}

function offsetOf(row: JsonObject, unit: number): number | null {
  // The usual case, tried first because each missing member below is a slow lookup.
  if (unit === 1 && hasFraction(row)) return numberOf(startOf(row));
  const milliseconds = numberOf(
    row.offsetMilliseconds ??
      row.BeginOffsetMillis ??
      row.start_ms ??
      row.startMs ??
      row.offset_ms ??
      row.start_time_ms ??
      (isObject(row.offsets) ? row.offsets.from : undefined),
  );
  if (milliseconds !== null) return milliseconds / 1000;
  const start = startOf(row);
  const number = numberOf(start);
  return number === null ? secondsOf(Array.isArray(start) ? start[0] : start) : number / unit;
}

function channelOf({ channel, channel_label, media_channel }: JsonObject): number | null {
  return numberOf(typeof channel_label === 'string' ? channel_label.replace('ch_', '') : (channel ?? media_channel));
}

/** Whole numbers are milliseconds if, as seconds, they would lie far past the end or make speech absurdly slow. */
function looksLikeMilliseconds(rows: Json[], { duration }: DialogContext): boolean {
  let [latest, spoken, letters] = [0, 0, 0];
  for (const row of rows) {
    if (!isObject(row)) continue;
    const start = numberOf(startOf(row)) ?? 0;
    const end = numberOf(row.end ?? row.end_time ?? row.endTime) ?? start;
    if (!Number.isInteger(start) || !Number.isInteger(end)) return false;
    latest = Math.max(latest, end);
    spoken += end - start;
    letters += wordsOf(row)?.length ?? 0;
  }
  const isSlow = spoken > 10 * letters;
  return duration ? latest > (isSlow ? 1 : 10) * duration + 60 : isSlow;
}

/** A row such as `{ "agent": "Hello." }`. Any other name in lower case is a member's, not a speaker's. */
function keyedSegments(row: JsonObject): Segment[] {
  const said = Object.entries(row);
  const isSpeaker = (name: string) => isRole(name) || (said.length === 1 && !/^\p{Ll}/u.test(name));
  if (!said.every(([name, words]) => isSpeaker(name) && typeof words === 'string')) return [];
  return said.map(([name, words]) => segment(textOf(words), { speaker: speakerName(name) }));
}
