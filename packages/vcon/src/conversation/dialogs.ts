import { type Json, type JsonObject, textOf } from '../json.ts';
import { mediaTypeOf, unwrapJson } from './body.ts';
import { contentOf, type Omissions } from './content.ts';
import { detailsOf, members } from './details.ts';
import { formatMoment, indexesOf, labelOf, lineOf, parseMoment, secondsOf } from './fields.ts';
import { type Content, type Dialog, type Piece, piece } from './model.ts';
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
    const sender = senderOf(entry, dialog, content, cast);
    const mayBeExchange = isRecording(entry) || (!isOneMessage && (isAlone || dialog.parties.length === 0));
    const setting = { partyCount: cast.parties.length, start: parseMoment(entry.start), duration: dialog.duration };
    let pieces = structuredPieces(entry, content.value, mayBeExchange, setting, omissions);
    const namesOthers = pieces.some(
      (one) => isVoiced(one) && cast.attribute(one, dialog.parties).party !== sender.party,
    );
    // A party can type or upload JSON and subtitles. Only the producer can write a JSON value into the vCon.
    const isExport = isOneMessage ? isAlone && typeof entry.body === 'object' : isJsonBody(entry);
    if (pieces.length === 0 || (namesOthers && !mayBeExchange && !isExport))
      pieces = verbatim(content.value, omissions);
    else if (namesOthers && !isRecording(entry)) dialog.source = splitNote(index);
    dialog.turns = attributed(pieces, sender, dialog, cast);
    omissions.note(`dialog[${index}]`, content, [
      ...pieces.map(({ text }) => text),
      ...dialog.details.map(({ value }) => value),
    ]);
    dialogs.push(dialog);
    if (!isOneMessage) authorless.add(dialog);
  }

  // A body of `Name: words` lines is a whole exchange only if nothing says that one party wrote it. Beside ordinary
  // messages, it is one more of them.
  const messages = dialogs.filter(({ turns, source }) => turns.length === 1 && !source);
  const exchanges = messages.map((dialog) => (authorless.has(dialog) ? exchangeIn(dialog, cast) : undefined));
  const isChat = exchanges.includes(undefined);
  for (const [at, dialog] of messages.entries()) {
    const exchange = exchanges[at];
    if (!exchange || (isChat && dialog.parties.length > 0)) continue;
    dialog.turns = exchange.map((said) => cast.attribute(said, dialog.parties));
    dialog.source = splitNote(dialog.index);
  }
  return dialogs;
}

const splitNote = (index: number | null) => `dialog[${index}], split at the names in its text`;

const isVoiced = ({ speaker, party }: Piece) => speaker !== null || party !== null;

const isJsonBody = (entry: JsonObject) =>
  typeof entry.body !== 'string' || (entry.encoding === 'json' && !/^text\//i.test(mediaTypeOf(entry)));

/** Audio is most of a file, and is not even looked at. */
function holdsText(dialog: JsonObject): boolean {
  if (!isRecording(dialog)) return true;
  if (!dialog.body) return false;
  const isProse = typeof dialog.body !== 'string' || dialog.body.lastIndexOf(' ', 60) > 0;
  return /^(?:text|multipart|message)\//i.test(mediaTypeOf(dialog)) || (isProse && !/^data:/.test(textOf(dialog.body)));
}

/** Whether the vCon says that one party wrote the body. The order of `parties` alone is too often arbitrary. */
const hasAuthor = ({ type, originator, party, message_id }: JsonObject, { parties }: Dialog, { headers }: Content) =>
  (originator ?? party ?? null) !== null ||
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

/** The originator; or else the party whose address is in a mail's `From`; or else the first party. */
function senderOf(
  entry: JsonObject,
  { parties }: Dialog,
  { headers }: Content,
  cast: Cast,
): Pick<Piece, 'party' | 'speaker'> {
  if (isRecording(entry)) return { party: null, speaker: null };
  const from = headers?.find(({ field }) => field === 'mail.from')?.value;
  const isFrom = (address: string) => address.toLowerCase() === from?.toLowerCase();
  const mailer = from === undefined ? undefined : parties.find((index) => cast.parties[index]?.addresses.some(isFrom));
  const first = Array.isArray(entry.parties) ? entry.parties[0] : entry.parties;
  const [party = null] = indexesOf(entry.originator ?? entry.party ?? mailer ?? first, cast.parties.length);
  return { party, speaker: labelOf(from) };
}

function attributed(pieces: Piece[], sender: Pick<Piece, 'party' | 'speaker'>, { parties }: Dialog, cast: Cast) {
  const hasVoices = pieces.some(isVoiced);
  const turns = pieces.map((said) => cast.attribute(hasVoices ? said : { ...said, ...sender }, parties));
  return turns.length > 1 ? mergeByTime([joinSentences(turns)]) : turns;
}

/** The body read as JSON rows or subtitles. A plain string is read so only if it `mayBeExchange`. */
function structuredPieces(
  entry: JsonObject,
  body: Json | undefined,
  mayBeExchange: boolean,
  setting: Setting,
  omissions: Omissions,
): Piece[] {
  if (!mayBeExchange && !isJsonBody(entry) && !/json|vtt|subrip/i.test(mediaTypeOf(entry))) return [];
  const value = unwrapJson(body);
  return piecesOf(value, setting, omissions, typeof value !== 'string');
}

/** The body as one message, exactly as it was written. */
function verbatim(body: Json | undefined, omissions: Omissions): Piece[] {
  if (body === undefined || body === null) return [];
  // In JSON text, the escape `\n` joins the next word, so searches also get the parsed strings.
  omissions.keep(() => {
    const value = unwrapJson(body);
    return typeof value === 'object' ? detailsOf(value).map((detail) => detail.value) : [];
  });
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
