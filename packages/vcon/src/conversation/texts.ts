import type { Conversation } from './model.ts';

/** What the reader calls a speaker whom the file does not name. Nobody said it, so no search finds it. */
const STAND_IN = /^(?:Speaker|Channel|Party) \d+$/;

/** All the text of a conversation, shown or not, the best source of a snippet first. */
export function textsOf({ subject, summary, tags, parties, dialogs, others }: Conversation): string[] {
  const turns = [...dialogs, ...others].flatMap((source) => source.turns);
  const texts = [
    ...turns.map(({ text }) => text),
    summary,
    subject,
    ...tags,
    ...[...parties, ...dialogs].flatMap(({ details }) => details.map(({ value }) => value)),
    ...turns.flatMap(({ speaker }) => (speaker && !STAND_IN.test(speaker) ? speaker : [])),
  ];
  return [...new Set(texts)].filter((text) => text !== null);
}
