import { type JsonObject, objectsOf } from '../json.ts';
import { kindsOf } from './annotations.ts';
import { indexesOf, labelOf, parseMoment } from './fields.ts';
import type { Dialog, Transcript } from './model.ts';
import type { Cast } from './parties.ts';
import { transcriptTurns } from './turns.ts';

const TRANSCRIPT_KINDS = new Set([
  'transcript',
  'transcription',
  'transcript-redacted',
  'wtf_transcription',
  'diarized',
  'analysis_info',
]);

/** Knowing who spoke is worth a tenth more words. */
const SPEAKER_BONUS = 1.1;
const OPENING_LENGTH = 40;

/** Every transcript with words in it, among the analyses and attachments. */
export function findTranscripts(vcon: JsonObject, dialogs: Dialog[], cast: Cast): Transcript[] {
  const recordings = dialogs.filter(({ type }) => ['recording', 'audio', 'video'].includes(type));
  const [only, another] = recordings.length > 0 ? recordings : dialogs;
  const implied = only && !another ? [Number(only.index)] : [];

  return (['analysis', 'attachments'] as const).flatMap((member) =>
    objectsOf(vcon[member]).flatMap((entry, index) => {
      const kind = kindsOf(entry).find((name) => TRANSCRIPT_KINDS.has(name));
      if (!kind) return [];
      const named = indexesOf(entry.dialog, dialogs.length);
      const covered = named.length > 0 ? named : implied;
      const start = parseMoment(dialogs[covered[0] ?? -1]?.start);
      const turns = transcriptTurns(entry, { partyCount: cast.labels.length, start }).map((t) => cast.attribute(t));
      const vendor = labelOf(entry.vendor);
      const source = `${member}[${index}] (${kind}${vendor ? `, by ${vendor}` : ''})`;
      return turns.length > 0 ? [{ source, dialogs: covered, turns }] : [];
    }),
  );
}

function fullness({ turns }: Pick<Transcript, 'turns'>): number {
  const length = turns.reduce((sum, { text }) => sum + text.replace(/\{\{\w{1,40}\}\}/g, '').length, 0);
  return turns.some(({ speaker }) => speaker) ? length * SPEAKER_BONUS : length;
}

/** Tells apart transcripts that name no dialog. */
const openingOf = ({ turns }: Pick<Transcript, 'turns'>) =>
  turns
    .slice(0, OPENING_LENGTH)
    .map(({ text }) => text.slice(0, 2 * OPENING_LENGTH))
    .join('')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .slice(0, OPENING_LENGTH)
    .toLowerCase();

/** Gives each dialog its fullest words, so that they are told once, and returns the transcripts left over. */
export function placeTranscripts(typed: Dialog[], transcripts: Transcript[]) {
  if (transcripts.length === 0) return { dialogs: typed, others: [] };
  const dialogs = typed.map((dialog) => ({ ...dialog }));
  const others: Transcript[] = [];
  const told = new Set<number | string>();

  // A transcript of a chat often names just its first message, so it has to say more than the whole chat does.
  const chat = { turns: typed.flatMap(({ turns }) => turns) };
  const chatFullness = fullness(chat);
  const chatOpening = openingOf(chat);
  const ranked = transcripts.map((one) => ({ one, score: fullness(one) })).sort((a, b) => b.score - a.score);

  for (const { one, score } of ranked) {
    const opening = openingOf(one);
    const isChat = (key: number | string) => (typeof key === 'number' ? typed[key]?.turns.length : key === chatOpening);
    const keys = one.dialogs.length > 0 ? one.dialogs : [opening];
    const untold = keys.filter((key) => !told.has(key) && !(isChat(key) && score <= chatFullness));
    if (untold.length === 0) {
      others.push(one);
      continue;
    }
    told.add(opening);
    for (const [place, key] of untold.entries()) {
      told.add(key);
      const dialog = dialogs[typeof key === 'number' ? key : dialogs.push(unlinkedDialog()) - 1] as Dialog;
      if (dialog.turns.length > 0) others.push({ source: `dialog[${key}]`, dialogs: [+key], turns: dialog.turns });
      dialog.source = one.source;
      dialog.turns = place === 0 ? one.turns : [];
    }
  }
  return { dialogs, others };
}

const unlinkedDialog = (): Dialog => ({
  index: null,
  type: 'transcript',
  start: null,
  duration: null,
  parties: [],
  outcome: null,
  source: null,
  details: [],
  turns: [],
});
