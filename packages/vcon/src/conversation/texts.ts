import type { Conversation, Turn } from './model.ts';
import { isStandIn } from './parties.ts';

/** All the text of a conversation, shown or not, the best source of a snippet first. */
export function textsOf(conversation: Conversation): string[] {
  const { subject, summary, tags, parties, dialogs, others, entries } = conversation;
  const speakers = new Set(
    [...dialogs, ...others].flatMap(({ turns }) =>
      turns.map(({ party, speaker }) => (party === null ? speaker : null)),
    ),
  );
  const texts = [
    ...dialogs.flatMap(({ turns }) => runsOf(turns)),
    summary,
    subject,
    ...tags,
    ...others.flatMap(({ turns }) => runsOf(turns)),
    ...entries.map(({ text }) => text),
    ...[...parties, ...dialogs].flatMap(({ details }) =>
      details.flatMap(({ field, value }) => (isRoleOrFlag(field, value) ? [] : value)),
    ),
    // Nobody said "Speaker 0", so no search finds it.
    ...[...speakers].filter((speaker) => speaker && !isStandIn(speaker)),
    ...conversation.unshown(),
  ];
  return [...new Set(texts)].filter((text): text is string => Boolean(text));
}

/** Nearly every call has these roles. If they were searched, a query for "agent" would match every call. */
const isRoleOrFlag = (field: string, value: string) =>
  /^(?:true|false)$/.test(value) || (/^(?:meta\.)?role$/.test(field) && /^(?:agent|customer)$/i.test(value));

/** What one speaker says without interruption, so that a phrase is whole however the recogniser cut it. */
function runsOf(turns: Turn[]): string[] {
  const runs: string[] = [];
  for (const [at, { speaker, text }] of turns.entries()) {
    runs.push(turns[at - 1]?.speaker === speaker ? `${runs.pop()} ${text}` : text);
  }
  return runs;
}
