import { type Json, type JsonObject, listOf } from '../json.ts';
import type { Annotation } from './annotations.ts';
import { mediaTypeOf } from './body.ts';
import type { Omissions } from './content.ts';
import { detailsText } from './details.ts';
import { indexesOf, labelOf, numberOf, parseMoment } from './fields.ts';
import { type Dialog, type Piece, piece, type Transcript, type Turn } from './model.ts';
import { addTo } from './multimap.ts';
import { type Cast, isStandIn } from './parties.ts';
import { isRecording, type Leg, legsOf, recordingSets } from './recordings.ts';
import { speakerName } from './shapes/rows.ts';
import { readLabels } from './shapes/script.ts';
import { tidy } from './text.ts';
import { joinSentences, leftOver, mergeByTime, piecesOf } from './turns.ts';

const TRANSCRIPT_KIND =
  /(?:^|[\W_])(?:transcript(?:ion)?s?|diari[sz](?:ed|ation)|subtitles|captions|speech.to.text|stt|asr)(?:[\W_](?:(?:un)?redacted|diari[sz]ed|raw|text|json|vtt|srt))?$|^analysis_info$/;
const MASK = /\{\{\w{1,40}\}\}|\[(?:redacted|pii|pci)\b[^\]]{0,30}\]/i;

export const isTranscript = ({ kinds, entry }: Annotation) =>
  kinds.some((kind) => TRANSCRIPT_KIND.test(kind)) || /^(?:text\/vtt|application\/x-subrip)/i.test(mediaTypeOf(entry));

/** A transcript, with what decides whether it is shown. */
export interface Candidate extends Transcript {
  /** The recording sets that its dialogs are part of. */
  sets: number[];
  /** Its type and vendor. Two engines' transcripts of one recording are rivals, however much they disagree. */
  engine: string;
  isRedacted: boolean;
  hasKnownShape: boolean;
  leg: Leg | undefined;
}

export interface Context {
  written: JsonObject[];
  dialogs: Dialog[];
  cast: Cast;
  omissions: Omissions;
}

/** Reads the transcripts that have words in them, and notes the recordings that have no transcript. */
export function readTranscripts(annotations: Annotation[], context: Context): Candidate[] {
  const { written, dialogs, omissions } = context;
  const recordings = dialogs.filter((_, index) => isRecording(written[index] ?? {}));
  const sets = recordingSets(written);
  const setOf = new Map([...sets].flatMap(([set, parts]) => [...parts].map((part) => [part, set] as const)));
  const legs = legsOf(recordings);
  const [only, another] =
    sets.size > 0 ? sets.keys() : (recordings.length > 0 ? recordings : dialogs).map(({ index }) => index);
  const implied = typeof only === 'number' && another === undefined ? [only] : [];
  const transcribed = new Set<number | undefined>();

  // An attachment's `party` is whoever supplied it. It is the speaker only where the parties have one each.
  const suppliers = new Set(annotations.filter(({ list }) => list === 'attachments').map(({ party }) => party));
  suppliers.delete(null);

  const candidates = annotations.flatMap((annotation): Candidate | [] => {
    const { id, list, entry, kinds, content, value } = annotation;
    const named = annotation.dialogs.length > 0 ? annotation.dialogs : implied;
    const at = named[0] ?? -1;
    const leg = named.length === 1 ? legs.get(at) : undefined;
    const party = (list === 'analysis' || suppliers.size > 1 ? annotation.party : null) ?? leg?.party ?? null;
    const known = transcriptTurns(annotation, party, at, context);
    const turns = known.length > 0 ? known : looseTurns(value, party, context);
    omissions.note(
      annotation.source,
      content,
      turns.map(({ text }) => text),
    );
    if (turns.length > 0 || content.unread) for (const index of named) transcribed.add(index);
    if (turns.length === 0) return [];

    const hasKnownShape = turns === known;
    const isRedacted = kinds.some((kind) => /(?<!un)redact/.test(kind)) || entry.redacted === true;
    return {
      id,
      source: hasKnownShape ? annotation.source : annotation.source.replace(/\)$/, ', in an unknown shape)'),
      dialogs: named,
      turns,
      sets: named.flatMap((index) => setOf.get(index) ?? []),
      engine: `${kinds[0]} ${labelOf(entry.vendor)} ${labelOf(entry.product)} ${labelOf(entry.schema)}`,
      isRedacted: isRedacted || turns.some(({ text }) => MASK.test(text)),
      hasKnownShape,
      leg,
    };
  });
  for (const [index, entry] of written.entries()) {
    const hasWords = dialogs[index]?.turns[0] || transcribed.has(index) || transcribed.has(setOf.get(index));
    if (!hasWords && isRecording(entry) && (entry.body || entry.url)) {
      omissions.unread.push({ source: `dialog[${index}]`, reason: 'untranscribed' });
    }
  }
  return candidates;
}

/** All that a result of an unknown shape holds, as one turn. None for the result of a silent recording. */
function looseTurns(value: Json | undefined, party: number | null, { cast }: Context): Turn[] {
  if (typeof value !== 'object' || leftOver(value, []).length === 0) return [];
  return [cast.attribute(piece(tidy(detailsText(value)), { party }), [])];
}

/** `party` is whose transcript this is, if it has just one voice, and `at` is the index of its dialog. */
function transcriptTurns({ entry, value }: Annotation, party: number | null, at: number, context: Context): Turn[] {
  const { written, dialogs, cast, omissions } = context;
  const dialog = dialogs[at];
  const setting = {
    partyCount: cast.parties.length,
    start: parseMoment(dialog?.start),
    duration: dialog?.duration ?? null,
    inMilliseconds: /assembly/i.test(labelOf(entry.vendor) ?? '') || undefined,
  };
  const read = piecesOf(value, setting, omissions);
  const hasVoices = read.some((one) => one.speaker !== null || one.party !== null);
  // The words of one party stay that party's, whatever labels are in them.
  const pieces = hasVoices || party !== null ? read : readLabels(read, cast.knows).filter(({ text }) => text);

  const channels = new Map<number | null, Piece[]>();
  for (const one of pieces) addTo(channels, one.channel, one);
  const voices = [...channels].map(([own, said]) => {
    const channel = channels.size > 1 ? own : numberOf(entry.channel);
    const owner =
      channel === null
        ? party
        : channelParty(written[at], channel, setting.partyCount, channels.size === 1 ? party : null);
    const speakers = new Set(said.map(({ speaker }) => speaker));
    const [speaker = null] = speakers;
    if (speakers.size === 1 && (speaker === null || isStandIn(speaker))) {
      const label = channel === null ? (speakerName(entry.speaker) ?? speaker) : `Channel ${channel}`;
      for (const one of said) Object.assign(one, { speaker: label, party: one.party ?? owner });
    } else if (channels.size > 1 && channel !== null) {
      // Each channel numbers its speakers afresh.
      for (const one of said) if (one.speaker && isStandIn(one.speaker)) one.speaker += ` of channel[${channel}]`;
    }
    return joinSentences(said.map((one) => cast.attribute(one, dialog?.parties ?? [])));
  });
  return mergeByTime(voices);
}

/** A recording with several channels lists its parties channel by channel. */
function channelParty(dialog: JsonObject | undefined, channel: number, partyCount: number, named: number | null) {
  const slots = listOf(dialog?.parties);
  const [party = null, another] = indexesOf(slots[channel], partyCount);
  return named ?? (slots.length > 1 && another === undefined ? party : null);
}
