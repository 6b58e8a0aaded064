import { isObject, type Json, type JsonObject, listOf, objectsOf } from '../json.ts';
import type { OpenedVcon } from '../open.ts';
import { isSummary, readAnnotations, readEntry, readLawfulBases, readSummary } from './annotations.ts';
import { MESSAGES } from './chat.ts';
import { Omissions } from './content.ts';
import { detailsOf, members } from './details.ts';
import { readDialogs } from './dialogs.ts';
import { formatMoment, lineOf, parseMoment } from './fields.ts';
import type { Conversation, Dialog } from './model.ts';
import { originsOf } from './origins.ts';
import { Roster } from './parties.ts';
import { quoteCutter } from './quotes.ts';
import { dialogsOf, secondsIn } from './recordings.ts';
import { placeTranscripts } from './rivals.ts';
import { readTags } from './tags.ts';
import { isTranscript, readTranscripts } from './transcripts.ts';

/** The top-level members that are read by name, or hold no words. Text in any other is still searched. */
const KNOWN_MEMBERS = members(`
  vcon uuid created_at updated_at created updated subject parties dialog dialogs analysis attachments tags extensions
  critical must_support redacted redacted_from amended amended_from appended group sessions payload signatures _id`);
const SESSION_SHAPE = members('start duration parties dialog originator');

/**
 * Reads who said what out of a vCon of any version. It lists what it cannot read under `unread`, and never throws.
 * `transcript` is the id of one to show in place of its rivals, such as `analysis[2]`.
 *
 * @example
 * const { subject, dialogs } = await readConversation(openVcon(bytes));
 */
export async function readConversation(
  { form, document, envelope }: Pick<OpenedVcon, 'form' | 'document' | 'envelope'>,
  transcript?: string,
): Promise<Conversation> {
  const vcon = form === 'encrypted' ? {} : document;
  const omissions = new Omissions();
  if (form === 'encrypted') omissions.unread.push({ source: 'vCon', reason: 'encrypted' });
  // vcon-lib keeps a plain copy beside the signed payload, and later tools append to that copy.
  for (const source of envelope ? ['dialog', 'analysis', 'attachments'] : []) {
    if (listOf(envelope?.[source]).length > listOf(vcon[source]).length)
      omissions.unread.push({ source, reason: 'unsigned' });
  }
  omissions.keep(() => strayText(vcon));

  const roster = new Roster(objectsOf(vcon.parties));
  const written = dialogsOf(vcon);
  const typed = await readDialogs(written, roster, omissions);
  const annotations = await readAnnotations(vcon, omissions);
  const candidates = readTranscripts(annotations.filter(isTranscript), { written, dialogs: typed, roster, omissions });
  const { dialogs, others } = placeTranscripts(typed, candidates, transcript);
  const hasMessages = candidates.length > 0 && typed.some(({ turns }) => turns[0]);
  const ordered = inOrder(dialogs);
  const rest = annotations.filter((one) => !isTranscript(one));
  return {
    form,
    subject: lineOf(vcon.subject),
    time: timeOf(vcon, ordered),
    seconds: secondsIn(vcon),
    parties: roster.parties,
    summary: readSummary(rest.filter(isSummary), omissions),
    tags: readTags(vcon),
    origins: originsOf(vcon),
    lawful_bases: rest.flatMap(readLawfulBases),
    dialogs: withoutQuotes(ordered, omissions),
    transcripts: [...candidates.map(({ id }) => id), ...(hasMessages ? [MESSAGES] : [])],
    others,
    entries: rest.flatMap((one) => (isSummary(one) ? [] : readEntry(one, omissions))),
    unread: omissions.unread,
    details: () => detailsOf(vcon, KNOWN_MEMBERS),
    unshown: omissions.unshown,
  };
}

/** The text in members that the drafts do not define, or that are not of the type that they give. */
function strayText(vcon: JsonObject): string[] {
  const nonObjects = (list: Json | undefined) => (Array.isArray(list) ? list.filter((item) => !isObject(item)) : list);
  const details = [
    ...detailsOf(vcon, KNOWN_MEMBERS),
    ...objectsOf(vcon.sessions).flatMap((session) => detailsOf(session, SESSION_SHAPE)),
    ...[nonObjects(vcon.parties), nonObjects(vcon.dialog), vcon.subject].flatMap((value) => detailsOf(value)),
  ];
  return details.map(({ value }) => value);
}

function timeOf(vcon: JsonObject, ordered: Dialog[]): string | null {
  const first = ordered.find(({ start }) => start)?.start;
  if (first && !vcon.sessions) return first;
  const starts = [first, ...objectsOf(vcon.sessions).map(({ start }) => start)].flatMap(
    (start) => parseMoment(start) ?? [],
  );
  if (starts.length === 0) return formatMoment(parseMoment(vcon.created_at ?? vcon.created));
  return formatMoment(starts.reduce((earliest, start) => Math.min(earliest, start)));
}

/** A dialog without a time stays behind the one that it follows in the file. */
function inOrder(dialogs: Dialog[]): Dialog[] {
  if (dialogs.length < 2) return dialogs;
  let time = Number.MIN_SAFE_INTEGER;
  const timed = dialogs.map((dialog) => {
    if (dialog.start) time = Date.parse(dialog.start);
    return { dialog, time };
  });
  return timed.sort((a, b) => a.time - b.time).map(({ dialog }) => dialog);
}

function withoutQuotes(dialogs: Dialog[], omissions: Omissions): Dialog[] {
  if (dialogs.length === 1) return dialogs;
  const cut = quoteCutter();
  return dialogs.map((dialog) => {
    const [message, another] = dialog.turns;
    if (!message || another || dialog.source) return dialog;
    const text = cut(message.text);
    if (text === message.text) return dialog;
    omissions.keep(() => [message.text.slice(text.length)]);
    return { ...dialog, turns: [{ ...message, text }] };
  });
}
