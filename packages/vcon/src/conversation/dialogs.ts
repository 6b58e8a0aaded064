import { type Json, type JsonObject, textOf } from '../json.ts';
import { mediaTypeOf, unwrapJson } from './body.ts';
import { type Content, contentOf, type Omissions } from './content.ts';
import { detailsOf, members } from './details.ts';
import { formatMoment, indexesOf, labelOf, lineOf, parseMoment, secondsOf } from './fields.ts';
import { type Dialog, type Piece, piece } from './model.ts';
import type { Cast } from './parties.ts';
import { isRecording } from './recordings.ts';
import type { Setting } from './shapes/rows.ts';
import { readLabels } from './shapes/script.ts';
import { tidy } from './text.ts';
import { joinSentences, mergeByTime, piecesOf } from './turns.ts';

const NOT_DETAILS = members(`
  type start duration parties originator body transcript encoding mediatype mimetype url content_hash alg signature
  recordings recording_set transferor transferee transfer_target transfer-target`);
const NO_CONTENT: Content = { value: undefined };

/** The dialogs in the order of the file, each with the words that are in its own body. */
export async function readDialogs(written: JsonObject[], cast: Cast, omissions: Omissions): Promise<Dialog[]> {
  const isAlone = written.filter((entry) => entry.body && holdsText(entry)).length === 1;
  const dialogs: Dialog[] = [];
  const authorless = new Set<Dialog>();
  for (const [index, entry] of written.entries()) {
    const content = holdsText(entry) ? await contentOf(entry) : NO_CONTENT;
    const dialog = outlineOf(entry, index, content, cast);
    const isOneMessage = hasAuthor(entry, dialog, content);
    const hasTurns = isRecording(entry) || (!isOneMessage && (isAlone || dialog.parties.length === 0));
    const setting = { partyCount: cast.parties.length, start: parseMoment(entry.start), duration: dialog.duration };
    const pieces = bodyPieces(entry, content.value, hasTurns, setting, omissions);
    dialog.turns = attributed(pieces, senderOf(entry, content, cast), dialog, cast);
    omissions.note(`dialog[${index}]`, content, [
      ...pieces.map(({ text }) => text),
      ...dialog.details.map(({ value }) => value),
    ]);
    dialogs.push(dialog);
    if (!isOneMessage) authorless.add(dialog);
  }

  // A body of `Name: words` lines is a whole exchange only if nothing says that one party wrote it. Beside ordinary
  // messages, it is one more of them.
  const messages = dialogs.filter(({ turns }) => turns.length === 1);
  const exchanges = messages.map((dialog) => (authorless.has(dialog) ? exchangeIn(dialog, cast) : undefined));
  const isChat = exchanges.includes(undefined);
  for (const [at, dialog] of messages.entries()) {
    const exchange = exchanges[at];
    if (!exchange || (isChat && dialog.parties.length > 0)) continue;
    dialog.turns = exchange.map((said) => cast.attribute(said, dialog.parties));
    dialog.source = `dialog[${dialog.index}], split at the names in its text`;
  }
  return dialogs;
}

/** Audio is most of a file, and is not even looked at. */
function holdsText(dialog: JsonObject): boolean {
  if (!isRecording(dialog)) return true;
  if (!dialog.body) return false;
  const isProse = typeof dialog.body !== 'string' || dialog.body.lastIndexOf(' ', 60) > 0;
  return /^(?:text|multipart|message)\//i.test(mediaTypeOf(dialog)) || (isProse && !/^data:/.test(textOf(dialog.body)));
}

/** Whether the vCon says that one party wrote the body. The order of `parties` alone is too often arbitrary. */
const hasAuthor = ({ type, originator, message_id }: JsonObject, { parties }: Dialog, { headers }: Content) =>
  (originator ?? null) !== null ||
  parties.length === 1 ||
  type === 'email' ||
  message_id !== undefined ||
  headers !== undefined;

function exchangeIn({ turns: [message], parties }: Dialog, cast: Cast): Piece[] | undefined {
  if (!message?.text.includes('\n')) return undefined;
  const said = readLabels([piece(message.text)], cast.knows).filter(({ text }) => text);
  const speakers = [...new Set(said.map(({ speaker }) => speaker))];
  if (speakers.length < 2 || speakers.includes(null)) return undefined;
  return parties.length === 0 || speakers.length < said.length || speakers.some((one) => one && cast.knows(one))
    ? said
    : undefined;
}

function outlineOf(entry: JsonObject, index: number, { headers = [] }: Content, cast: Cast): Dialog {
  const type = labelOf(entry.type)?.toLowerCase() ?? 'unknown';
  return {
    index,
    type,
    start: formatMoment(parseMoment(entry.start)),
    duration: secondsOf(entry.duration) || null,
    parties: indexesOf(entry.parties, cast.parties.length),
    outcome: outcomeOf(type, entry, cast),
    source: null,
    details: [...detailsOf(entry, NOT_DETAILS), ...headers],
    turns: [],
  };
}

/** The originator, or else the first party, or else whoever a mail says that it is from. */
function senderOf(entry: JsonObject, { headers }: Content, cast: Cast): Pick<Piece, 'party' | 'speaker'> {
  const first = Array.isArray(entry.parties) ? entry.parties[0] : entry.parties;
  const [party = null] = isRecording(entry) ? [] : indexesOf(entry.originator ?? first, cast.parties.length);
  return { party, speaker: labelOf(headers?.find(({ field }) => field === 'mail.from')?.value) };
}

function attributed(pieces: Piece[], sender: Pick<Piece, 'party' | 'speaker'>, { parties }: Dialog, cast: Cast) {
  const hasVoices = pieces.some(({ speaker, party }) => speaker !== null || party !== null);
  const turns = pieces.map((said) => cast.attribute(hasVoices ? said : { ...said, ...sender }, parties));
  return turns.length > 1 ? mergeByTime([joinSentences(turns)]) : turns;
}

/** A party can type JSON or subtitles, so a string is read as turns only if it `mayHaveTurns` or is labelled so. */
function bodyPieces(
  entry: JsonObject,
  body: Json | undefined,
  mayHaveTurns: boolean,
  setting: Setting,
  omissions: Omissions,
): Piece[] {
  if (body === undefined || body === null) return [];
  const type = mediaTypeOf(entry);
  const isLabelled = /json|vtt|subrip/i.test(type) || (entry.encoding === 'json' && !/^text\//i.test(type));
  const value = unwrapJson(body);
  const pieces =
    typeof body !== 'string' || isLabelled || mayHaveTurns
      ? piecesOf(value, setting, omissions, typeof value !== 'string')
      : [];
  if (pieces.length > 0) return pieces;
  // In JSON's own spelling, a line break runs into the next word.
  if (typeof value === 'object') omissions.keep(() => detailsOf(value).map((detail) => detail.value));
  const text = tidy(typeof body === 'string' ? body : JSON.stringify(body));
  return text ? [piece(text)] : [];
}

function outcomeOf(type: string, dialog: JsonObject, { parties }: Cast): string | null {
  if (type === 'incomplete') return lineOf(dialog.disposition);
  if (type !== 'transfer') return null;
  const [by, who, to] = [dialog.transferor, dialog.transferee, dialog.transfer_target ?? dialog['transfer-target']].map(
    (party) => parties[indexesOf(party, parties.length)[0] ?? -1]?.label ?? 'someone',
  );
  return `${by} transferred ${who} to ${to}`;
}
