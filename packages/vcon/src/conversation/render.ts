import type { Conversation, Dialog, Party, Turn } from './model.ts';
import { partyLabel } from './parties.ts';

const FORM_NOTES = {
  unsigned: null,
  signed: 'This vCon is signed. Only its signed content is shown; the signature has not been verified.',
  encrypted: 'This vCon is encrypted. Its parties and words cannot be read without the key of a recipient.',
};

/** Further lines are indented, so that what somebody wrote cannot pass for a turn or a heading. */
const indented = (text: string) => text.replaceAll('\n', '\n  ');

/** A party on one line, such as `Ana Silva (agent), +351 21 000 0000`. */
export function describeParty({ name, role, tel, addresses }: Party): string {
  const [first = 'unnamed', ...rest] = [...new Set([name, tel, ...addresses])].filter(Boolean);
  return [role ? `${first} (${role})` : first, ...rest].join(', ');
}

/** A conversation as text for a person or a model to read. */
export function renderConversation(conversation: Conversation): string {
  const { form, subject, time, parties, summary, tags, dialogs, others } = conversation;
  if (form === 'encrypted') return FORM_NOTES.encrypted;
  const labels = parties.map(partyLabel);
  const head = [
    subject && `Subject: ${subject}`,
    time && `Time: ${time}`,
    parties.length > 0 && indented(['Parties:', ...parties.map(describeParty)].join('\n')),
    summary && `Summary: ${indented(summary)}`,
    tags.length > 0 && `Tags: ${tags.join(', ')}`,
    FORM_NOTES[form],
  ];
  const foot = [
    dialogs.every(({ turns }) => turns.length === 0) && 'This vCon holds no text and no transcript.',
    others.length > 0 && `Other transcripts, not shown: ${others.map(({ source }) => source).join('; ')}`,
  ];
  const body = dialogs.map((dialog, at) => {
    const lines = dialogLines(dialog, labels);
    const isRunOfMessages = isMessage(dialog) && isMessage(dialogs[at - 1]);
    return isRunOfMessages ? lines : `\n${lines}`;
  });
  return [...head, ...body, foot.some(Boolean) && `\n${foot.filter(Boolean).join('\n')}`]
    .filter(Boolean)
    .join('\n')
    .trim();
}

const isMessage = (dialog: Dialog | undefined) => dialog?.source === null && dialog.turns.length === 1;

function dialogLines(dialog: Dialog, labels: string[]): string {
  const { index, type, start, duration, parties, outcome, source, turns } = dialog;
  if (isMessage(dialog)) return turns.map((said) => turnLine(said, start)).join('');
  const facts = [
    type,
    start,
    duration && `${Math.round(duration * 10) / 10} s`,
    parties.map((party) => labels[party]).join(' + '),
    outcome,
    source && `words from ${source}`,
  ];
  const heading = `${index === null ? 'No dialog named' : `Dialog ${index}`}: ${facts.filter(Boolean).join(', ')}`;
  return [heading, ...turns.map((said) => turnLine(said, said.offset === null ? null : clock(said.offset)))].join('\n');
}

function turnLine({ speaker, text }: Turn, time: string | null): string {
  return `${time ? `[${time}] ` : ''}${speaker ? `${speaker}: ` : time ? '' : '  '}${indented(text)}`;
}

const clock = (seconds: number) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
