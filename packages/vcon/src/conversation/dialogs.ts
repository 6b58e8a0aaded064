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
  const read: { dialog: Dialog; mayBeExchange: boolean }[] = [];
  for (const [index, entry] of written.entries()) {
    const content = holdsText(entry) ? await contentOf(entry) : NO_CONTENT;
    const dialog = readDialog(entry, index, content, cast, omissions);
    const texts = [...dialog.turns.map(({ text }) => text), ...dialog.details.map(({ value }) => value)];
    omissions.note(`dialog[${index}]`, content, texts);
    const isAuthored =
      (entry.originator ?? null) !== null || dialog.parties.length === 1 || isMessageOfItsOwn(entry, content);
    read.push({ dialog, mayBeExchange: !isAuthored });
  }

  // A body of `Name: words` lines is a whole exchange only if nothing says that one party wrote it. Beside ordinary
  // messages, it is one more of them.
  const messages = read.filter(({ dialog }) => dialog.turns.length === 1);
  const isChat = messages.some(({ dialog, mayBeExchange }) => !mayBeExchange || !exchangeIn(dialog, cast));
  for (const { dialog, mayBeExchange } of messages) {
    const exchange = mayBeExchange && !(isChat && dialog.parties.length > 0) && exchangeIn(dialog, cast);
    if (!exchange) continue;
    dialog.turns = exchange.map((said) => cast.attribute(said, dialog.parties));
    dialog.source = `dialog[${dialog.index}], split at the names in its text`;
  }
  return read.map(({ dialog }) => dialog);
}

/** Audio is most of a file, and is not even looked at. */
function holdsText(dialog: JsonObject): boolean {
  if (!isRecording(dialog)) return true;
  if (!dialog.body) return false;
  const isProse = typeof dialog.body !== 'string' || dialog.body.lastIndexOf(' ', 60) > 0;
  return /^(?:text|multipart|message)\//i.test(mediaTypeOf(dialog)) || (isProse && !/^data:/.test(textOf(dialog.body)));
}

const isMessageOfItsOwn = ({ type, message_id }: JsonObject, { headers }: Content) =>
  type === 'email' || message_id !== undefined || headers !== undefined;

function exchangeIn({ turns: [message], parties }: Dialog, cast: Cast): Piece[] | undefined {
  if (!message?.text.includes('\n')) return undefined;
  const said = readLabels([piece(message.text)], cast.knows).filter(({ text }) => text);
  const speakers = [...new Set(said.map(({ speaker }) => speaker))];
  if (speakers.length < 2 || speakers.includes(null)) return undefined;
  return parties.length === 0 || speakers.length < said.length || speakers.some((one) => one && cast.knows(one))
    ? said
    : undefined;
}

function readDialog(entry: JsonObject, index: number, content: Content, cast: Cast, omissions: Omissions): Dialog {
  const partyCount = cast.parties.length;
  const type = labelOf(entry.type)?.toLowerCase() ?? 'unknown';
  const start = parseMoment(entry.start);
  const duration = secondsOf(entry.duration) || null;
  const parties = indexesOf(entry.parties, partyCount);
  const first = Array.isArray(entry.parties) ? entry.parties[0] : entry.parties;
  const [sender = null] = isRecording(entry) ? [] : indexesOf(entry.originator ?? first, partyCount);

  const pieces = bodyPieces(entry, content.value, { partyCount, start, duration }, omissions);
  if (pieces.every(({ speaker, party }) => speaker === null && party === null)) {
    const from = sender === null && content.headers?.find(({ field }) => field === 'mail.from');
    for (const one of pieces) Object.assign(one, { party: sender, speaker: from ? labelOf(from.value) : null });
  }
  const turns = pieces.map((said) => cast.attribute(said, parties));
  return {
    index,
    type,
    start: formatMoment(start),
    duration,
    parties,
    outcome: outcomeOf(type, entry, cast),
    source: null,
    details: [...detailsOf(entry, NOT_DETAILS), ...(content.headers ?? [])],
    turns: turns.length > 1 ? mergeByTime([joinSentences(turns)]) : turns,
  };
}

function bodyPieces(entry: JsonObject, body: Json | undefined, setting: Setting, omissions: Omissions): Piece[] {
  if (body === undefined || body === null) return [];
  // A party can type JSON or subtitles. They are taken as turns only on the producer's word, or when no sender is named.
  const type = mediaTypeOf(entry);
  const isDeclared = /json|vtt|subrip/i.test(type) || (entry.encoding === 'json' && !/^text\//i.test(type));
  const isUnsent = (entry.originator ?? entry.parties ?? null) === null || isRecording(entry);
  if (typeof body !== 'string' || isDeclared || isUnsent) {
    const pieces = piecesOf(unwrapJson(body), setting, omissions);
    if (pieces.length > 0) return pieces;
  }
  const text = tidy(typeof body === 'string' ? body : JSON.stringify(body));
  // JSON writes a line break as `\n`, which would run into the next word.
  if (typeof body === 'object' || isDeclared)
    omissions.keep(() => detailsOf(unwrapJson(body)).map(({ value }) => value));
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
