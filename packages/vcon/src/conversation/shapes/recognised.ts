import { isObject, type Json, type JsonObject, listOf, objectsOf, textOf } from '../../json.ts';
import { labelOf, numberOf, secondsOf } from '../fields.ts';
import { type Segment, segment } from '../model.ts';
import { wordsIn } from '../text.ts';
import { type DialogContext, rowSegments, speakerName } from './rows.ts';

// Rows are built member by member. On Node 20, building them with a spread made reading more than twice as slow.

/** Members under which a service or an adapter wraps a result. */
const WRAPPERS = ['response', 'result', 'transcription', 'transcript', 'data', 'output'];
const MAX_WRAPPERS = 3;
/** Members that list a transcript's turns or segments. */
const ROW_LISTS = `utterances segments transcript Transcript transcription messages conversation turns sentences
  phrases chunks dialog`.split(/\s+/);
const TICKS_PER_SECOND = 1e7;

const objectOf = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});
const firstOf = (list: Json | undefined) => objectOf(listOf(list)[0]);

/** The output of a speech recogniser. None, if its shape is not known. */
export function recognisedSegments(result: JsonObject, context: DialogContext, depth = 0): Segment[] {
  const segments = readerOf(result)(result, context).filter(({ text }) => text.trim());
  if (segments.length > 0 || depth === MAX_WRAPPERS) return segments;
  const inner = WRAPPERS.map((name) => result[name]).find(isObject);
  return inner ? recognisedSegments(inner, context, depth + 1) : [];
}

/** Whether a value has the shape of one recogniser in particular, and so is a transcript whatever it is called. */
export const isRecognisersResult = (value: Json | undefined) => isObject(value) && readerOf(value) !== common;

function readerOf(result: JsonObject): (result: JsonObject, context: DialogContext) => Segment[] {
  const { results } = result;
  if (isObject(results) && firstOf(results.channels).alternatives) return deepgram;
  if (isObject(results) && (results.transcripts || firstOf(results.items).alternatives)) return amazon;
  if (textOf(firstOf(firstOf(results).alternatives).content)) return speechmatics;
  if (firstOf(firstOf(results).alternatives).timestamps) return watson;
  if (
    objectsOf(results).some(
      ({ alternatives }) => 'transcript' in firstOf(alternatives) || 'words' in firstOf(alternatives),
    )
  )
    return google;
  if (result.recognizedPhrases || result.combinedRecognizedPhrases || result.combinedPhrases) return azure;
  return result.monologues ? revAi : common;
}

/**
 * A result holds the same words several times: whole, in segments and one by one. Of the readings that have all the
 * words, this takes the first that tells speakers apart, or else the first.
 */
function bestReading(whole: string, readings: (() => Segment[])[], mayNameSpeakers = true): Segment[] {
  let best: Segment[] | undefined;
  for (const read of readings) {
    const segments = read().filter(({ text }) => text.trim());
    // A reading that is shorter than the whole text, allowing for spaces and labels, has lost words.
    const length = segments.reduce((sum, { text, speaker }) => sum + text.length + (speaker?.length ?? 0) / 4 + 2, 0);
    if (segments.length === 0 || length < whole.trim().length) continue;
    if (!mayNameSpeakers || segments.some(({ speaker, party }) => speaker !== null || party !== null)) return segments;
    best ??= segments;
  }
  return best ?? [segment(whole)];
}

/** Whisper, WTF, AssemblyAI, Amazon's call analytics, one Deepgram alternative, and the many that copy them. */
function common(result: JsonObject, context: DialogContext): Segment[] {
  const { transcript, paragraphs, speakers, words } = result;
  const whole =
    textOf(objectOf(transcript).text ?? transcript) ||
    textOf(result.text ?? result.DisplayText ?? firstOf(result.NBest).Display);
  const isAssemblyAi =
    !result.segments && (context.inMilliseconds || 'audio_url' in result || 'acoustic_model' in result);
  // WTF is in seconds, whichever recogniser it was converted from.
  const unit = { ...context, inMilliseconds: isAssemblyAi || (isObject(transcript) ? false : undefined) };
  const sentences = () =>
    objectsOf(objectOf(paragraphs).paragraphs).flatMap(({ sentences, speaker }) =>
      objectsOf(sentences).map(({ text, start, end }) => ({ text, start, end, speaker })),
    );
  const readings = [
    ...ROW_LISTS.filter((name) => Array.isArray(result[name])).map((name) => () => rowSegments(result[name], unit)),
    () => rowSegments(sentences(), unit),
    () => rowSegments(words, unit),
  ];
  const { speaker, speaker_id } = firstOf(words);
  const segments = bestReading(whole, readings, (speaker ?? speaker_id ?? null) !== null);
  const described = Array.isArray(speakers)
    ? objectsOf(speakers).map((one) => [one.id, one] as const)
    : Object.entries(objectOf(speakers));
  const labels = new Map(
    described.map(([id, one]) => [speakerName(id), labelOf(objectOf(one).label, objectOf(one).name)]),
  );
  // A result for one speaker or channel may name it once. Azure's real-time results are one for each phrase.
  const everyone = speakerName(result.speaker ?? result.participant ?? result.SpeakerId);
  const ticks = numberOf(result.Offset);
  for (const one of segments) {
    // AssemblyAI counts channels from 1, and calls speaker A of channel 1 "1A".
    if (isAssemblyAi && one.channel !== null) one.speaker &&= one.speaker.replace(/^\d+(?=[A-Z]$)/, 'Speaker ');
    if (ticks !== null) one.offset ??= ticks / TICKS_PER_SECOND;
    one.speaker = labels.get(one.speaker) ?? one.speaker ?? everyone;
    one.channel = one.channel === null ? numberOf(result.channel) : one.channel - (isAssemblyAi ? 1 : 0);
  }
  return segments;
}

function deepgram({ results }: JsonObject, context: DialogContext): Segment[] {
  const inSeconds = { ...context, inMilliseconds: false };
  return objectsOf(objectOf(results).channels).flatMap(({ alternatives }, channel) => {
    const utterances = objectsOf(objectOf(results).utterances).filter((one) => (one.channel ?? 0) === channel);
    const { transcript, paragraphs, words } = firstOf(alternatives);
    return common({ transcript, paragraphs, words, utterances, channel }, inSeconds);
  });
}

/** Amazon Transcribe. Older results give a word's speaker only under `speaker_labels`, by its start time. */
function amazon({ results }: JsonObject, context: DialogContext): Segment[] {
  const { transcripts, audio_segments, items, speaker_labels, channel_labels } = objectOf(results);
  const inSeconds = { ...context, inMilliseconds: false };
  const words = () => {
    const segments = objectsOf(objectOf(speaker_labels).segments);
    const labelled = segments.flatMap((segment) => [segment, ...objectsOf(segment.items)]);
    const speakers = new Map(labelled.map(({ start_time, speaker_label }) => [start_time, speaker_label]));
    const channels = channel_labels ? objectsOf(objectOf(channel_labels).channels) : [{ items }];
    const rows = channels.flatMap(({ items, channel_label }) => {
      // Punctuation has no time or speaker of its own.
      let last: JsonObject = { channel_label };
      return objectsOf(items).map((item) => {
        last = {
          text: firstOf(item.alternatives).content,
          start: item.start_time ?? last.start,
          speaker: item.speaker_label ?? speakers.get(item.start_time ?? '') ?? last.speaker,
          channel_label: item.channel_label ?? last.channel_label,
        };
        return last;
      });
    });
    return rowSegments(rows, inSeconds);
  };
  const whole = objectsOf(transcripts).map(({ transcript }) => textOf(transcript));
  const readings = [() => rowSegments(audio_segments, inSeconds), words];
  return bestReading(whole.join(' '), channel_labels ? readings.reverse() : readings, Boolean(speaker_labels));
}

/** Azure's batch and fast transcription. */
function azure(result: JsonObject): Segment[] {
  const read = (phrase: JsonObject) => {
    const { display, lexical, text } = { ...phrase, ...firstOf(phrase.nBest) };
    const ticks = numberOf(phrase.offsetInTicks);
    // Fast transcription's preview gave milliseconds as `offset`, where batch has an ISO 8601 duration.
    const milliseconds = numberOf(phrase.offsetMilliseconds ?? phrase.offset);
    const offset = milliseconds === null ? secondsOf(phrase.offset) : milliseconds / 1000;
    return segment(textOf(display || text || lexical), {
      speaker: speakerName(phrase.speaker),
      channel: numberOf(phrase.channel),
      offset: ticks === null ? offset : ticks / TICKS_PER_SECOND,
    });
  };
  const phrases = objectsOf(result.recognizedPhrases ?? result.phrases).map(read);
  return phrases.length > 0 ? phrases : objectsOf(result.combinedRecognizedPhrases ?? result.combinedPhrases).map(read);
}

/** Google Speech-to-Text v1 and v2, in JSON's spelling or protobuf's. Its channels count from 1. */
function google({ results }: JsonObject, context: DialogContext): Segment[] {
  let previousEnd = 0;
  const heard = objectsOf(results).map((result) => {
    const { transcript, words } = firstOf(result.alternatives);
    const channel = (numberOf(result.channelTag ?? result.channel_tag) || 1) - 1;
    const rows = objectsOf(words).map((word) => ({
      word: word.word,
      start: word.startTime ?? word.start_time ?? word.startOffset ?? word.start_offset,
      channel,
      speaker: word.speakerTag || word.speaker_tag || word.speakerLabel || word.speaker_label || undefined,
    }));
    const segments = rowSegments(rows, { ...context, inMilliseconds: false });
    const end = secondsOf(
      result.resultEndTime ?? result.resultEndOffset ?? result.result_end_time ?? result.result_end_offset,
    );
    const whole = segment(textOf(transcript), { channel, offset: segments[0]?.offset ?? null });
    return { whole, segments, end, isDiarized: segments.some((one) => one.speaker) };
  });
  // Without word times only a result's end is known, so it is marked with the end of the result before it.
  for (const { whole, end } of heard.toSorted((a, b) => (a.end ?? 0) - (b.end ?? 0))) {
    if (end === null) continue;
    whole.offset ??= previousEnd;
    previousEnd = end;
  }

  // With diarization, v1's last result repeats every word of the others, with its speaker (SpeakerDiarizationConfig).
  const last = heard.at(-1);
  const earlier = heard.slice(0, -1);
  if (last?.isDiarized && earlier.every(({ whole }) => whole.channel === last.whole.channel)) {
    const lettersOf = (segments: Segment[]) => segments.flatMap(({ text }) => wordsIn(text)).join('');
    const before = lettersOf(earlier.flatMap(({ whole, segments }) => (segments.length > 0 ? segments : whole)));
    const all = lettersOf(last.segments);
    const isCumulative = all !== lettersOf([last.whole]) && (!last.whole.text || all.startsWith(before));
    if (isCumulative && last.segments.length >= earlier.reduce((sum, { segments }) => sum + segments.length, 0))
      return last.segments;
  }
  return heard.flatMap(({ whole, segments, isDiarized }) => (isDiarized ? segments : whole));
}

/** IBM Watson. Each word is `[word, start, end]`, and its speaker is under `speaker_labels`, by its start time. */
function watson({ results, speaker_labels }: JsonObject, context: DialogContext): Segment[] {
  const speakers = new Map(objectsOf(speaker_labels).map(({ from, speaker }) => [from, speaker]));
  const rows = objectsOf(results).flatMap(({ alternatives }): JsonObject[] => {
    const { timestamps, transcript } = firstOf(alternatives);
    const words = listOf(timestamps).map(listOf);
    return words.length > 0
      ? words.map(([text, start]) => ({ text, start, speaker: speakers.get(start) }))
      : [{ transcript }];
  });
  return rowSegments(rows, { ...context, inMilliseconds: false });
}

function speechmatics({ results }: JsonObject, context: DialogContext): Segment[] {
  const rows = objectsOf(results).map(({ alternatives, start_time, channel }) => {
    const { content, speaker } = firstOf(alternatives);
    // "UU" is its word for a speaker that it could not tell.
    return { content, start_time, speaker: speaker === 'UU' ? channel : (speaker ?? channel) };
  });
  return rowSegments(rows, { ...context, inMilliseconds: false });
}

function revAi({ monologues }: JsonObject): Segment[] {
  return objectsOf(monologues).map(({ speaker, elements }) => {
    const parts = objectsOf(elements);
    return segment(parts.map(({ value }) => textOf(value)).join(''), {
      speaker: speakerName(speaker),
      offset: secondsOf(parts.find(({ ts }) => ts !== undefined)?.ts),
    });
  });
}
