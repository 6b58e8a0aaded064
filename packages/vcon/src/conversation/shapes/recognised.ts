import { isObject, type Json, type JsonObject, listOf, objectsOf, textOf } from '../../json.ts';
import { labelOf, numberOf, secondsOf } from '../fields.ts';
import { type Piece, piece } from '../model.ts';
import { rowPieces, type Setting, speakerName } from './rows.ts';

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
export function recognisedPieces(result: JsonObject, setting: Setting, depth = 0): Piece[] {
  const pieces = readerOf(result)(result, setting).filter(({ text }) => text.trim());
  if (pieces.length > 0 || depth === MAX_WRAPPERS) return pieces;
  const inner = WRAPPERS.map((name) => result[name]).find(isObject);
  return inner ? recognisedPieces(inner, setting, depth + 1) : [];
}

/** Whether a value has the shape of one recogniser in particular, and so is a transcript whatever it is called. */
export const isRecognisersResult = (value: Json | undefined) => isObject(value) && readerOf(value) !== common;

function readerOf(result: JsonObject): (result: JsonObject, setting: Setting) => Piece[] {
  const { results } = result;
  if (isObject(results) && firstOf(results.channels).alternatives) return deepgram;
  if (isObject(results) && (results.transcripts || firstOf(results.items).alternatives)) return amazon;
  if (textOf(firstOf(firstOf(results).alternatives).content)) return speechmatics;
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
function bestReading(whole: string, readings: (() => Piece[])[], mayNameSpeakers = true): Piece[] {
  let best: Piece[] | undefined;
  for (const read of readings) {
    const pieces = read().filter(({ text }) => text.trim());
    // The pieces lack the spaces and labels between them. Any further shortfall is words that only the whole has.
    const length = pieces.reduce((sum, { text, speaker }) => sum + text.length + (speaker?.length ?? 0) / 4 + 2, 0);
    if (pieces.length === 0 || length < whole.trim().length) continue;
    if (!mayNameSpeakers || pieces.some(({ speaker, party }) => speaker !== null || party !== null)) return pieces;
    best ??= pieces;
  }
  return best ?? [piece(whole)];
}

/** Whisper, WTF, AssemblyAI, Amazon's call analytics, one Deepgram alternative, and the many that copy them. */
function common(result: JsonObject, setting: Setting): Piece[] {
  const { transcript, paragraphs, speakers, words } = result;
  const whole =
    textOf(objectOf(transcript).text ?? transcript) ||
    textOf(result.text ?? result.DisplayText ?? firstOf(result.NBest).Display);
  const isAssemblyAi =
    !result.segments && (setting.inMilliseconds || 'audio_url' in result || 'acoustic_model' in result);
  // WTF is in seconds, whichever recogniser it was converted from.
  const unit = { ...setting, inMilliseconds: isAssemblyAi || (isObject(transcript) ? false : undefined) };
  const sentences = () =>
    objectsOf(objectOf(paragraphs).paragraphs).flatMap(({ sentences, speaker }) =>
      objectsOf(sentences).map((sentence) => ({ ...sentence, speaker })),
    );
  const readings = [
    ...ROW_LISTS.filter((name) => Array.isArray(result[name])).map((name) => () => rowPieces(result[name], unit)),
    () => rowPieces(sentences(), unit),
    () => rowPieces(words, unit),
  ];
  const { speaker, speaker_id } = firstOf(words);
  const pieces = bestReading(whole, readings, (speaker ?? speaker_id ?? null) !== null);
  const described = Array.isArray(speakers)
    ? objectsOf(speakers).map((one) => [one.id, one] as const)
    : Object.entries(objectOf(speakers));
  const labels = new Map(
    described.map(([id, one]) => [speakerName(id), labelOf(objectOf(one).label, objectOf(one).name)]),
  );
  // A result for one speaker or channel may name it once. AssemblyAI counts channels from 1.
  const everyone = speakerName(result.speaker);
  for (const one of pieces) {
    one.speaker = labels.get(one.speaker) ?? one.speaker ?? everyone;
    one.channel = one.channel === null ? numberOf(result.channel) : one.channel - (isAssemblyAi ? 1 : 0);
  }
  return pieces;
}

function deepgram({ results }: JsonObject, setting: Setting): Piece[] {
  const inSeconds = { ...setting, inMilliseconds: false };
  return objectsOf(objectOf(results).channels).flatMap(({ alternatives }, channel) => {
    const utterances = objectsOf(objectOf(results).utterances).filter((one) => (one.channel ?? 0) === channel);
    return common({ ...firstOf(alternatives), utterances, channel }, inSeconds);
  });
}

/** Amazon Transcribe. Older results give a word's speaker only under `speaker_labels`, by its start time. */
function amazon({ results }: JsonObject, setting: Setting): Piece[] {
  const { transcripts, audio_segments, items, speaker_labels, channel_labels } = objectOf(results);
  const inSeconds = { ...setting, inMilliseconds: false };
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
    return rowPieces(rows, inSeconds);
  };
  const whole = objectsOf(transcripts).map(({ transcript }) => textOf(transcript));
  const readings = [() => rowPieces(audio_segments, inSeconds), words];
  return bestReading(whole.join(' '), channel_labels ? readings.reverse() : readings, Boolean(speaker_labels));
}

/** Azure's batch and fast transcription. */
function azure(result: JsonObject): Piece[] {
  const read = (phrase: JsonObject) => {
    const { display, lexical, text } = { ...phrase, ...firstOf(phrase.nBest) };
    const ticks = numberOf(phrase.offsetInTicks);
    // Fast transcription's preview gave milliseconds as `offset`, where batch has an ISO 8601 duration.
    const milliseconds = numberOf(phrase.offsetMilliseconds ?? phrase.offset);
    const offset = milliseconds === null ? secondsOf(phrase.offset) : milliseconds / 1000;
    return piece(textOf(display || text || lexical), {
      speaker: speakerName(phrase.speaker),
      channel: numberOf(phrase.channel),
      offset: ticks === null ? offset : ticks / TICKS_PER_SECOND,
    });
  };
  const phrases = objectsOf(result.recognizedPhrases ?? result.phrases).map(read);
  return phrases.length > 0 ? phrases : objectsOf(result.combinedRecognizedPhrases ?? result.combinedPhrases).map(read);
}

/** Google Speech-to-Text v1 and v2, in JSON's spelling or protobuf's. Its channels count from 1. */
function google({ results }: JsonObject, setting: Setting): Piece[] {
  const ends = new Map<number, number | null>();
  const heard = objectsOf(results).map((result) => {
    const { transcript, words } = firstOf(result.alternatives);
    const channel = (numberOf(result.channelTag ?? result.channel_tag) || 1) - 1;
    const rows = objectsOf(words).map((word) => ({
      ...word,
      channel,
      speaker: word.speakerTag || word.speaker_tag || undefined,
    }));
    const pieces = rowPieces(rows, { ...setting, inMilliseconds: false });
    // Without word times, all that is known is that a result follows the one before it on its channel.
    const end = secondsOf(
      result.resultEndTime ?? result.resultEndOffset ?? result.result_end_time ?? result.result_end_offset,
    );
    const offset = pieces[0]?.offset ?? (end === null ? null : (ends.get(channel) ?? 0));
    ends.set(channel, end);
    return {
      whole: piece(textOf(transcript), { channel, offset }),
      pieces,
      isDiarized: pieces.some((one) => one.speaker),
    };
  });
  // With diarization, v1's last result repeats every word of the others, with its speaker.
  const last = heard.at(-1);
  const earlier = heard.slice(0, -1);
  const repeats = last?.isDiarized && (!last.whole.text || last.pieces[0]?.offset === earlier[0]?.pieces[0]?.offset);
  if (repeats && last.pieces.length >= earlier.reduce((sum, { pieces }) => sum + pieces.length, 0)) {
    if (earlier.every(({ whole }) => whole.channel === last.whole.channel)) return last.pieces;
  }
  return heard.flatMap(({ whole, pieces, isDiarized }) => (isDiarized ? pieces : whole));
}

function speechmatics({ results }: JsonObject, setting: Setting): Piece[] {
  const rows = objectsOf(results).map(({ alternatives, start_time, channel }) => {
    const { content, speaker } = firstOf(alternatives);
    // "UU" is its word for a speaker that it could not tell.
    return { content, start_time, speaker: speaker === 'UU' ? channel : (speaker ?? channel) };
  });
  return rowPieces(rows, { ...setting, inMilliseconds: false });
}

function revAi({ monologues }: JsonObject): Piece[] {
  return objectsOf(monologues).map(({ speaker, elements }) => {
    const parts = objectsOf(elements);
    return piece(parts.map(({ value }) => textOf(value)).join(''), {
      speaker: speakerName(speaker),
      offset: secondsOf(parts.find(({ ts }) => ts !== undefined)?.ts),
    });
  });
}
