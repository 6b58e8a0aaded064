import { type Json, type JsonObject, textOf } from '../json.ts';
import { mediaTypeOf, unwrapJson } from './body.ts';
import { contentOf, type Omissions } from './content.ts';
import { detailsOf, members } from './details.ts';
import { formatMoment, indexesOf, labelOf, lineOf, parseMoment, secondsOf } from './fields.ts';
import { type Content, type Dialog, type Segment, segment } from './model.ts';
import type { Roster } from './parties.ts';
import { isRecording } from './recordings.ts';
import type { DialogContext } from './shapes/rows.ts';
import { readLabels } from './shapes/script.ts';
import { tidy } from './text.ts';
import { joinSentences, mergeByTime, segmentsOf } from './turns.ts';

const NOT_DETAILS = members(`
  type start duration parties originator body transcript encoding mediatype mimetype url content_hash alg signature
  recordings recording_set transferor transferee transfer_target transfer-target`);
const NO_CONTENT: Content = { value: undefined };

/** The dialogs in the order of the file, each with the words that are in its own body. */
export async function readDialogs(written: JsonObject[], roster: Roster, omissions: Omissions): Promise<Dialog[]> {
  const isAlone = written.filter((entry) => entry.body && holdsText(entry)).length === 1;
  const dialogs: Dialog[] = [];
  const authorless = new Set<Dialog>();
  for (const [index, entry] of written.entries()) {
    const content = holdsText(entry) ? await contentOf(entry) : NO_CONTENT;
    const start = parseMoment(entry.start);
    const dialog = outlineOf(entry, index, start, content, roster);
    const isOneMessage = hasAuthor(entry, dialog, content);
    const sender = senderOf(entry, dialog, content, roster);
    const mayBeExchange = isRecording(entry) || (!isOneMessage && (isAlone || dialog.parties.length === 0));
    const context = { partyCount: roster.parties.length, start, duration: dialog.duration };
    let segments = structuredSegments(entry, content.value, mayBeExchange, context, omissions);
    const namesOthers = segments.some(
      (one) => isVoiced(one) && roster.attribute(one, dialog.parties).party !== sender.party,
    );
    // A party can type or upload JSON and subtitles. Only the producer can write a JSON value into the vCon.
    const isExport = isOneMessage ? isAlone && typeof entry.body === 'object' : isJsonBody(entry);
    if (segments.length === 0 || (namesOthers && !mayBeExchange && !isExport))
      segments = verbatim(content.value, omissions);
    else if (namesOthers && !isRecording(entry)) dialog.source = splitNote(index);
    dialog.turns = attributed(segments, sender, dialog, roster);
    omissions.note(`dialog[${index}]`, content, [
      ...segments.map(({ text }) => text),
      ...dialog.details.map(({ value }) => value),
    ]);
    dialogs.push(dialog);
    if (!isOneMessage) authorless.add(dialog);
  }

  // A body of `Name: words` lines is a whole exchange only if nothing says that one party wrote it. Beside ordinary
  // messages, it is one more of them.
  const messages = dialogs.filter(({ turns, source }) => turns.length === 1 && !source);
  const exchanges = messages.map((dialog) => (authorless.has(dialog) ? exchangeIn(dialog, roster) : undefined));
  const isChat = exchanges.includes(undefined);
  for (const [at, dialog] of messages.entries()) {
    const exchange = exchanges[at];
    if (!exchange || (isChat && dialog.parties.length > 0)) continue;
    dialog.turns = exchange.map((said) => roster.attribute(said, dialog.parties));
    dialog.source = splitNote(dialog.index);
  }
  return dialogs;
}

const splitNote = (index: number | null) => `dialog[${index}], split at the names in its text`;

const isVoiced = ({ speaker, party }: Segment) => speaker !== null || party !== null;

const isJsonBody = (entry: JsonObject) =>
  typeof entry.body !== 'string' || (entry.encoding === 'json' && !/^text\//i.test(mediaTypeOf(entry)));

/** Whether a dialog's body may be text. Audio is most of a file's size, so it is never decoded. */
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

function exchangeIn({ turns: [message], parties }: Dialog, roster: Roster): Segment[] | undefined {
  if (!message?.text.includes('\n')) return undefined;
  const said = readLabels([segment(message.text)], roster.knows).filter(({ text }) => text);
  const speakers = [...new Set(said.map(({ speaker }) => speaker))];
  if (speakers.length < 2 || speakers.includes(null)) return undefined;
  return parties.length === 0 || speakers.length < said.length || speakers.some((one) => one && roster.knows(one))
    ? said
    : undefined;
}

function outlineOf(
  entry: JsonObject,
  index: number,
  start: number | undefined,
  { headers = [] }: Content,
  roster: Roster,
): Dialog {
  const type = labelOf(entry.type)?.toLowerCase() ?? 'unknown';
  return {
    index,
    type,
    start: formatMoment(start),
    duration: secondsOf(entry.duration) || null,
    parties: indexesOf(entry.parties, roster.parties.length),
    outcome: outcomeOf(type, entry, roster),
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
  roster: Roster,
): Pick<Segment, 'party' | 'speaker'> {
  if (isRecording(entry)) return { party: null, speaker: null };
  const from = headers?.find(({ field }) => field === 'mail.from')?.value;
  const isFrom = (address: string) => address.toLowerCase() === from?.toLowerCase();
  const mailer =
    from === undefined ? undefined : parties.find((index) => roster.parties[index]?.addresses.some(isFrom));
  const first = Array.isArray(entry.parties) ? entry.parties[0] : entry.parties;
  const [party = null] = indexesOf(entry.originator ?? entry.party ?? mailer ?? first, roster.parties.length);
  return { party, speaker: labelOf(from) };
}

function attributed(
  segments: Segment[],
  sender: Pick<Segment, 'party' | 'speaker'>,
  { parties }: Dialog,
  roster: Roster,
) {
  const hasVoices = segments.some(isVoiced);
  const turns = segments.map((said) => roster.attribute(hasVoices ? said : { ...said, ...sender }, parties));
  return turns.length > 1 ? mergeByTime([joinSentences(turns)]) : turns;
}

/** The body read as JSON rows or subtitles. A plain string is read so only if it `mayBeExchange`. */
function structuredSegments(
  entry: JsonObject,
  body: Json | undefined,
  mayBeExchange: boolean,
  context: DialogContext,
  omissions: Omissions,
): Segment[] {
  if (!mayBeExchange && !isJsonBody(entry) && !/json|vtt|subrip/i.test(mediaTypeOf(entry))) return [];
  const value = unwrapJson(body);
  return segmentsOf(value, context, omissions, typeof value !== 'string');
}

/** The body as one message, exactly as it was written. */
function verbatim(body: Json | undefined, omissions: Omissions): Segment[] {
  if (body === undefined || body === null) return [];
  // In JSON text, the escape `\n` joins the next word, so searches also get the parsed strings.
  omissions.keep(() => {
    const value = unwrapJson(body);
    return typeof value === 'object' ? detailsOf(value).map((detail) => detail.value) : [];
  });
  const text = tidy(typeof body === 'string' ? body : JSON.stringify(body));
  return text ? [segment(text)] : [];
}

function outcomeOf(type: string, dialog: JsonObject, { parties }: Roster): string | null {
  if (type === 'incomplete') return lineOf(dialog.disposition);
  if (type !== 'transfer') return null;
  const [by, who, to] = [dialog.transferor, dialog.transferee, dialog.transfer_target ?? dialog['transfer-target']].map(
    (party) => parties[indexesOf(party, parties.length)[0] ?? -1]?.label ?? 'someone',
  );
  return `${by} transferred ${who} to ${to}`;
}
