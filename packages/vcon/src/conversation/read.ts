import { type JsonObject, objectsOf } from '../json.ts';
import type { OpenedVcon } from '../open.ts';
import { readSummary } from './annotations.ts';
import { mediaTypeOf } from './body.ts';
import { detailsOf } from './details.ts';
import { formatMoment, indexesOf, labelOf, lineOf, parseMoment, secondsOf } from './fields.ts';
import type { Conversation, Dialog } from './model.ts';
import { Cast, readParty } from './parties.ts';
import { quoteRemover } from './shapes/mail.ts';
import { readTags } from './tags.ts';
import { findTranscripts, placeTranscripts } from './transcripts.ts';
import { typedTurns } from './turns.ts';

const READ_ELSEWHERE = new Set(
  'type start duration parties originator body encoding mediatype mimetype url'.split(' '),
);

/**
 * Reads who said what out of a vCon of any version. It passes over what it cannot understand, and never throws.
 *
 * @example
 * const { subject, dialogs } = await readConversation(openVcon(bytes));
 */
export async function readConversation({
  form,
  document,
}: Pick<OpenedVcon, 'form' | 'document'>): Promise<Conversation> {
  const vcon = form === 'encrypted' ? {} : document;
  const parties = objectsOf(vcon.parties).map(readParty);
  const cast = new Cast(parties);
  const typed = objectsOf(vcon.dialog ?? vcon.dialogs).map((dialog, index) => readDialog(dialog, index, cast));
  const { dialogs, others } = placeTranscripts(typed, findTranscripts(vcon, typed, cast));
  const ordered = inOrder(dialogs);
  return {
    form,
    subject: lineOf(vcon.subject),
    time: formatMoment(timeOf(vcon, ordered)),
    parties,
    summary: readSummary(vcon),
    tags: readTags(vcon),
    dialogs: withoutQuotes(ordered),
    others,
    seconds: typed.reduce((sum, { duration }) => sum + (duration ?? 0), 0),
    unread: form === 'encrypted' ? [{ source: 'vCon', reason: 'encrypted' }] : [],
  };
}

function readDialog(dialog: JsonObject, index: number, cast: Cast): Dialog {
  const partyCount = cast.labels.length;
  const type = labelOf(dialog.type)?.toLowerCase() ?? 'unknown';
  const start = parseMoment(dialog.start);
  const parties = indexesOf(dialog.parties, partyCount);
  const first = Array.isArray(dialog.parties) ? dialog.parties[0] : dialog.parties;
  const [sender = null] = indexesOf(dialog.originator ?? first, partyCount);
  const isText = type === 'text' || type === 'email' || /^(?:text|multipart)\//i.test(mediaTypeOf(dialog));
  const turns = isText ? typedTurns(dialog, { partyCount, start }, cast.isSpeaker) : [];
  return {
    index,
    type,
    start: formatMoment(start),
    duration: secondsOf(dialog.duration) || null,
    parties,
    outcome: outcomeOf(type, dialog, cast),
    source: null,
    details: detailsOf(dialog, READ_ELSEWHERE),
    turns: turns.map((said) => cast.attribute(said, turns.length === 1 ? sender : null)),
  };
}

function outcomeOf(type: string, dialog: JsonObject, { labels }: Cast): string | null {
  if (type === 'incomplete') return lineOf(dialog.disposition);
  if (type !== 'transfer') return null;
  const [by, who, to] = [dialog.transferor, dialog.transferee, dialog.transfer_target ?? dialog['transfer-target']].map(
    (party) => labels[indexesOf(party, labels.length)[0] ?? -1] ?? 'someone',
  );
  return `${by} transferred ${who} to ${to}`;
}

function timeOf(vcon: JsonObject, ordered: Dialog[]): number | undefined {
  const candidates = [ordered.find(({ start }) => start), ...objectsOf(vcon.sessions)];
  const starts = candidates.flatMap((one) => parseMoment(one?.start) ?? []);
  if (starts.length === 0) return parseMoment(vcon.created_at ?? vcon.created);
  return starts.reduce((earliest, start) => Math.min(earliest, start));
}

/** A dialog without a time stays behind the one that it follows in the file. */
function inOrder(dialogs: Dialog[]): Dialog[] {
  let time = Number.MIN_SAFE_INTEGER;
  const timed = dialogs.map((dialog) => {
    if (dialog.start) time = Date.parse(dialog.start);
    return { dialog, time };
  });
  return timed.sort((a, b) => a.time - b.time).map(({ dialog }) => dialog);
}

function withoutQuotes(dialogs: Dialog[]): Dialog[] {
  if (dialogs.length === 1) return dialogs;
  const unquote = quoteRemover();
  return dialogs.map((dialog) => {
    const [message, another] = dialog.turns;
    if (!message || another || dialog.source) return dialog;
    const text = unquote(message.text) || message.text;
    return text === message.text ? dialog : { ...dialog, turns: [{ ...message, text }] };
  });
}
