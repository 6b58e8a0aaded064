import type { SignatureCheck } from '../signatures.ts';
import { detailLines, members } from './details.ts';
import { lineOf } from './fields.ts';
import type { Conversation, Detail, Dialog, Entry, Party, Turn } from './model.ts';
import { lawfulBasisLine, originLine, signatureLine, unreadLine } from './notes.ts';

const ENCRYPTED = 'This vCon is encrypted. Its parties and words cannot be read without the key of a recipient.';
/** The members of a party that its line has already, or that mean nothing to a reader. */
const NOT_SHOWN = members('name sip_display_name role meta.role tel mailto email sip did id uuid stir');
/** The members of a dialog that the text shows. The JSON has them all. */
const DIALOG_DETAILS = members('campaign interaction_type interaction_id skill application mail.from mail.to mail.cc');

/** Further lines are indented, so that what somebody wrote cannot pass for a turn or a heading. */
const indented = (text: string) => text.replaceAll('\n', '\n  ');

export const furtherDetails = ({ details, role }: Party) =>
  details.filter(({ field, value }) => !NOT_SHOWN.has(field) && value !== role);

export const shownDetails = ({ details }: Dialog) => details.filter(({ field }) => DIALOG_DETAILS.has(field));

const detailsLine = (details: Detail[]) => lineOf(detailLines(details).join('; '));

/** A party on one line, such as `Ana Silva (agent), +351 21 000 0000`. */
export function describeParty({ label, name, role, tel, addresses }: Party): string {
  const rest = [tel, ...addresses].filter((known) => known && known !== label && known !== name);
  const hasRole = !role || role === label || label.endsWith(`, ${role})`);
  return [hasRole ? label : `${label} (${role})`, ...rest].join(', ');
}

/** A conversation as text for a person or a model to read. */
export function renderConversation(conversation: Conversation, signatures: SignatureCheck[] = []): string {
  const { form, subject, time, parties, summary, tags, origins, lawful_bases, dialogs, others, entries, unread } =
    conversation;
  if (form === 'encrypted') return ENCRYPTED;
  const labels = parties.map(({ label }) => label);
  const head = [
    subject && `Subject: ${subject}`,
    time && `Time: ${time}`,
    parties.length > 0 && indented(['Parties:', ...parties.map(partyLine)].join('\n')),
    summary && `Summary: ${indented(summary)}`,
    tags.length > 0 && `Tags: ${tags.join(', ')}`,
    ...origins.map(originLine),
    ...lawful_bases.map((basis) => lawfulBasisLine(basis, labels)),
    form === 'signed' && 'This vCon is signed. Only its signed content is shown.',
    ...signatures.map(signatureLine),
    ...unread.map(unreadLine),
    others.length > 0 && `Other transcripts, not shown: ${others.map(({ source }) => source).join('; ')}`,
    others.length > 0 && `  To read one, give its id as transcript, such as "${others[0]?.id}".`,
  ];

  let lastDetails: string | null = null;
  const body = dialogs.map((dialog, at) => {
    const details = detailsLine(shownDetails(dialog));
    const note = details && details !== lastDetails ? `Details: ${details}` : null;
    lastDetails = details;
    const lines = dialogLines(dialog, labels, note);
    return isMessage(dialog) && isMessage(dialogs[at - 1]) && !note ? lines : `\n${lines}`;
  });

  const mayHaveWords = dialogs.some(({ turns }) => turns[0]) || unread.some(({ reason }) => reason !== 'untranscribed');
  const nothing =
    summary || entries.length > 0 ? 'has no messages and no transcript' : 'holds no text and no transcript';
  const foot = [!mayHaveWords && `\nThis vCon ${nothing}.`, ...entries.map((entry) => entryLines(entry, labels))];
  return [...head, ...body, ...foot].filter(Boolean).join('\n').trim();
}

const partyLine = (party: Party) =>
  [describeParty(party), detailsLine(furtherDetails(party))].filter(Boolean).join('; ');

function entryLines({ source, dialogs, party, text }: Entry, labels: string[]): string {
  const facts = [source, dialogs.length > 0 && `dialog ${dialogs.join(', ')}`, party !== null && labels[party]];
  return `\n${indented(`${facts.filter(Boolean).join(', ')}\n${text}`)}`;
}

const isMessage = (dialog: Dialog | undefined) => dialog?.source === null && dialog.turns.length === 1;

function dialogLines(dialog: Dialog, labels: string[], note: string | null): string {
  const { index, type, start, duration, parties, outcome, source, turns } = dialog;
  const notes = note ? [note] : [];
  if (isMessage(dialog)) return [...notes, ...turns.map((said) => turnLine(said, start, 'Unknown sender'))].join('\n');
  const facts = [
    type,
    start,
    duration && `${Math.round(duration * 10) / 10} s`,
    parties.map((party) => labels[party]).join(' + '),
    outcome,
    source && (turns.length > 0 ? `words from ${source}` : `words shown under ${source}`),
  ];
  const heading = `${index === null ? 'No dialog named' : `Dialog ${index}`}: ${facts.filter(Boolean).join(', ')}`;
  const hasSpeakers = turns.some(({ speaker }) => speaker);
  const lines = turns.map((said) => {
    const time = said.offset === null ? null : clock(said.offset);
    // Unlabelled, these words would read as the last speaker's, or bring a label of their own.
    const needsLabel = hasSpeakers || (time !== null && /^.{0,80}?[:：](?!\d)/.test(said.text));
    return turnLine(said, time, needsLabel ? 'Unknown speaker' : null);
  });
  return [heading, ...notes, ...lines].join('\n');
}

function turnLine({ speaker, text }: Turn, time: string | null, unknown: string | null): string {
  const label = speaker ?? unknown;
  return `${time ? `[${time}] ` : ''}${label ? `${label}: ` : time ? '' : '  '}${indented(text)}`;
}

const clock = (seconds: number) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
