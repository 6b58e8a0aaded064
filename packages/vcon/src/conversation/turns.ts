import { isObject, type Json, textOf } from '../json.ts';
import type { Omissions } from './content.ts';
import { detailsOf, members } from './details.ts';
import { MAX_LABEL } from './fields.ts';
import { type Segment, segment, type Turn } from './model.ts';
import { recognisedSegments } from './shapes/recognised.ts';
import { type DialogContext, rowSegments } from './shapes/rows.ts';
import { isSubtitles, readSubtitles } from './shapes/subtitles.ts';
import { endsSentence, isProse, tidy, withoutData, wordsIn } from './text.ts';

/** A turn gets a new time mark at least this often, in seconds. */
const MARK_EVERY = 30;
/** Members of a recogniser's result that hold ids, times and settings, not speech. */
const METADATA_MEMBERS = members(`
  type id status model language languageCode language_code locale detected_language confidence metadata model_info
  start end offset duration timestamp start_time end_time startTime endTime startOffset endOffset resultEndTime
  resultEndOffset speaker speaker_label speaker_id channel_label recognitionStatus jobName accountId task tokens`);

/**
 * The segments of a transcript in any known shape, or an empty list. A single text with no speaker is also tried as
 * subtitles, unless it `isMessage`, which a party could have typed.
 */
export function segmentsOf(
  value: Json | undefined,
  context: DialogContext,
  omissions: Omissions,
  isMessage = false,
): Segment[] {
  let segments = shapedSegments(value, context);
  const [{ text, speaker, party } = segment(''), another] = segments;
  if (!another && !isMessage && speaker === null && party === null && isSubtitles(text)) {
    const { segments: cues, notes } = readSubtitles(text);
    omissions.keep(() => notes);
    segments = cues;
  }
  for (const one of segments) one.text = tidy(one.text);
  const said = segments.filter(({ text }) => text);
  if (said.length > 0 && typeof value === 'object') omissions.keep(() => extraStrings(value, said));
  return said;
}

function shapedSegments(value: Json | undefined, context: DialogContext): Segment[] {
  if (typeof value === 'string') return [segment(value)];
  if (isObject(value)) return recognisedSegments(value, context);
  const rows = rowSegments(value, context);
  if (rows.length > 0 || !Array.isArray(value)) return rows;
  return value.flatMap((result) => (isObject(result) ? recognisedSegments(result, context) : []));
}

const isCutLabel = (name: string, value: Json | undefined) =>
  name.startsWith('speaker') && textOf(value).length > MAX_LABEL;

/** The strings of a result that have a word which its segments lack: a summary, a translation, a row of another shape. */
export function extraStrings(result: Json, segments: Segment[]): string[] {
  const strings = new Set<string>();
  for (const pending = [result]; pending.length > 0; ) {
    const value = pending.pop();
    if (typeof value === 'string') strings.add(value.trim());
    else if (Array.isArray(value)) for (const item of value) pending.push(item);
    else if (isObject(value)) {
      for (const name in value)
        if (!METADATA_MEMBERS.has(name) || isCutLabel(name, value[name])) pending.push(value[name] ?? null);
        else if (name === 'metadata') {
          // Producers add notes of their own beside the recogniser's ids and settings.
          for (const detail of detailsOf(value[name])) if (isProse(detail.value)) strings.add(detail.value);
        }
    }
  }
  for (const { text } of segments) strings.delete(text);
  if (strings.size === 0) return [];
  const said = new Set(wordsIn(segments.map(({ text }) => text).join(' ')));
  return [...strings].filter((text) => wordsIn(text).some((word) => !said.has(word))).map(withoutData);
}

/** Joins words and cues into sentences. A pause, a repeated cue or a change of speaker starts a new turn. */
export function joinSentences(segments: Turn[]): Turn[] {
  const turns: Turn[] = [];
  let previous: Turn | undefined;
  for (const one of segments) {
    const last = turns.at(-1);
    const isPunctuation = /^[,.?!;:。、]+$/.test(one.text);
    if (last && previous && last.speaker === one.speaker && (isPunctuation || runsOn(last, previous, one))) {
      last.text += isPunctuation ? one.text : ` ${one.text}`;
    } else turns.push({ ...one });
    previous = one;
  }
  return turns;
}

function runsOn(turn: Turn, previous: Turn, next: Turn): boolean {
  if (turn.offset === null || previous.offset === null || next.offset === null) return false;
  if (endsSentence(previous.text) || next.offset - turn.offset >= MARK_EVERY) return false;
  const gap = next.offset - previous.offset;
  // Only starts are known, so the length of the last segment stands for the time that it took to say.
  return gap >= 0 && gap < (next.text === previous.text ? 0.75 : 1.5 + previous.text.length / 10);
}

/** Several lists of turns as one, by time. A turn without a time stays behind the one that it follows. */
export function mergeByTime(lists: Turn[][]): Turn[] {
  const [only] = lists;
  const isSorted = (turns: Turn[]) => turns.every(({ offset }, at) => (offset ?? 0) >= (turns[at - 1]?.offset ?? 0));
  if (only && lists.length === 1 && isSorted(only)) return only;
  let latest = 0;
  const timed = lists.flatMap((turns) => {
    let time = latest;
    return turns.map((turn) => {
      time = turn.offset ?? time;
      latest = Math.max(latest, time);
      return { turn, time };
    });
  });
  return timed.sort((a, b) => a.time - b.time).map(({ turn }) => turn);
}
