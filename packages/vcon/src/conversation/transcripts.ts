import type { Json, JsonObject } from '../json.ts';
import type { Annotation } from './annotations.ts';
import { mediaTypeOf } from './body.ts';
import type { Omissions } from './content.ts';
import { detailsText } from './details.ts';
import { labelOf, numberOf, parseMoment } from './fields.ts';
import { type Dialog, segment, type Transcript, type Turn } from './model.ts';
import type { Roster } from './parties.ts';
import { isRecording, type Leg, legsOf, recordingSets } from './recordings.ts';
import { isRecognisersResult } from './shapes/recognised.ts';
import { type DialogContext, speakerName } from './shapes/rows.ts';
import { isProse, tidy } from './text.ts';
import { extraStrings, segmentsOf } from './turns.ts';
import { attributedTurns } from './voices.ts';

const TRANSCRIPT_KIND =
  /(?:^|[\W_])(?:transcript(?:ion)?s?|diari[sz](?:ed|ation)|subtitles|captions|speech.to.text|stt|asr)(?:[\W_](?:(?:un|pii[\W_])?redacted|masked|anonymi[sz]ed|diari[sz]ed|raw|text|json|vtt|srt)){0,3}$|^analysis_info$/;

export const isTranscriptKind = (kind: string) => TRANSCRIPT_KIND.test(kind);

export const isTranscript = ({ kinds, entry, value }: Annotation) =>
  kinds.some(isTranscriptKind) ||
  (isRecognisersResult(value) && !kinds.includes('summary')) ||
  /^(?:text\/vtt|application\/x-subrip)/i.test(mediaTypeOf(entry));

/** A transcript, with what decides whether it is shown. */
export interface Candidate extends Transcript {
  /** The recording sets that its dialogs are part of. */
  sets: number[];
  /** Its type and vendor. Two engines' transcripts of one recording are rivals, however much they disagree. */
  engine: string;
  /** Whether the vCon says that it is redacted. Masks in its text are looked for only if it has a rival. */
  isRedacted: boolean;
  hasKnownShape: boolean;
  leg: Leg | undefined;
}

interface Context {
  written: JsonObject[];
  dialogs: Dialog[];
  roster: Roster;
  omissions: Omissions;
}

/** Reads the transcripts that have words in them, and notes the recordings that have no transcript. */
export function readTranscripts(annotations: Annotation[], context: Context): Candidate[] {
  const { written, dialogs, roster, omissions } = context;
  const recordings = dialogs.filter((_, index) => isRecording(written[index] ?? {}));
  if (annotations.length + recordings.length === 0) return [];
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

  const read = annotations.map((annotation) => {
    const named = annotation.dialogs.length > 0 ? annotation.dialogs : implied;
    const at = named[0] ?? -1;
    const segments = segmentsOf(annotation.value, contextOf(annotation, dialogs[at], roster), omissions);
    const heard = segments[0]?.channel ?? null;
    const own = segments.every(({ channel }) => channel === heard) ? heard : null;
    return { annotation, named, at, segments, own, stated: numberOf(annotation.entry.channel) };
  });
  const channelsOf = new Map<number, Set<number>>();
  for (const { at, own, stated } of read) {
    const channel = stated ?? own;
    if (channel !== null) channelsOf.set(at, (channelsOf.get(at) ?? new Set<number>()).add(channel));
  }

  const candidates = read.flatMap(({ annotation, named, at, segments, own, stated }): Candidate | [] => {
    const { id, list, entry, kinds, content, value } = annotation;
    const leg = named.length === 1 ? legs.get(at) : undefined;
    const party = (list === 'analysis' || suppliers.size > 1 ? annotation.party : null) ?? leg?.party ?? null;
    const channels = channelsOf.get(at) ?? new Set();
    // A recogniser calls a mono mix channel 0 too, so a lone channel means something only beside another.
    const channel = stated ?? (channels.size > 1 ? own : null);
    const among = dialogs[at]?.parties ?? [];
    const known = attributedTurns(
      segments,
      { party, speaker: speakerName(entry.speaker), channel, channels, dialog: written[at], among },
      roster,
    );
    const turns = known.length > 0 ? known : unknownShapeTurns(value, party, roster);
    omissions.note(
      annotation.source,
      content,
      turns.map(({ text }) => text),
    );
    if (turns.length > 0 || content.unread) for (const index of named) transcribed.add(index);
    if (turns.length === 0) return [];

    const hasKnownShape = turns === known;
    const isRedacted = kinds.some((kind) => /(?<!un)redact|masked|anonymi/.test(kind)) || entry.redacted === true;
    return {
      id,
      source: hasKnownShape ? annotation.source : annotation.source.replace(/\)$/, ', in an unknown shape)'),
      dialogs: named,
      turns,
      sets: named.flatMap((index) => setOf.get(index) ?? []),
      engine: `${kinds[0]} ${labelOf(entry.vendor)} ${labelOf(entry.product)} ${labelOf(entry.schema)}`,
      isRedacted,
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
function unknownShapeTurns(value: Json | undefined, party: number | null, roster: Roster): Turn[] {
  const text = typeof value === 'object' ? tidy(detailsText(value)) : '';
  const hasWords = text && (extraStrings(value ?? null, []).length > 0 || isProse(text));
  return hasWords ? [roster.attribute(segment(text, { party }), [])] : [];
}

const contextOf = ({ entry }: Annotation, dialog: Dialog | undefined, roster: Roster): DialogContext => ({
  partyCount: roster.parties.length,
  start: parseMoment(dialog?.start),
  duration: dialog?.duration ?? null,
  inMilliseconds: /assembly/i.test(labelOf(entry.vendor) ?? '') || undefined,
});
