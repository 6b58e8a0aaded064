import type { Conversation, Party } from '../conversation/model.ts';
import { phoneNumber } from './numbers.ts';
import { foldTag } from './query.ts';
import { Passage } from './words.ts';

// The matcher and the index both see a conversation through these functions, so they cannot disagree about it.

/** What the reader calls a speaker whom the file does not name. Nobody said it, so no search finds it. */
const STAND_IN = /^(?:Speaker|Channel|Party) \d+$/;

const passages = (texts: (string | null)[]) =>
  [...new Set(texts)].filter((text) => text !== null).map((text) => new Passage(text));

const identifiersOf = ({ name, tel, addresses }: Party) => [name, tel, ...addresses];

/** All that a query's words are looked for in, the best source of a snippet first. */
export function passagesOf({ subject, summary, tags, parties, dialogs, others }: Conversation): Passage[] {
  const turns = [...dialogs, ...others].flatMap((source) => source.turns);
  return passages([
    ...turns.map(({ text }) => text),
    summary,
    subject,
    ...tags,
    ...parties.flatMap(identifiersOf),
    ...turns.flatMap(({ speaker }) => (speaker && !STAND_IN.test(speaker) ? speaker : [])),
  ]);
}

export function searchableParty(party: Party): { identifiers: Passage[]; numbers: string[] } {
  const identifiers = passages(identifiersOf(party));
  return { identifiers, numbers: identifiers.flatMap(({ folded }) => phoneNumber(folded) ?? []) };
}

/** A tag is found whole, or by its key. */
export function tagNamesOf({ tags }: Conversation): string[] {
  return tags.map(foldTag).flatMap((tag) => [tag, ...tag.split(':', 1)]);
}
