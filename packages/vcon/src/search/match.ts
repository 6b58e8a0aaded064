import type { Conversation, Party } from '../conversation/model.ts';
import { isSameNumber, numbersIn } from './numbers.ts';
import type { PartyQuery, Query, Reading } from './query.ts';
import { passagesOf, searchableParty, tagNamesOf } from './searchable.ts';
import { snippetAt } from './snippet.ts';
import type { Passage } from './words.ts';

export interface Match {
  /** The words around what was found; of a search without words, the start of the summary or the conversation. */
  snippet: string;
}

/**
 * The one judge of what a search finds.
 *
 * @example
 * const found = matchConversation(conversation, parseQuery({ query: '"charged twice" refund', party: '555-0100' }));
 */
export function matchConversation(conversation: Conversation, query: Query): Match | undefined {
  const { party, tag } = query;
  if (!isInPeriod(conversation, query)) return undefined;
  if (tag !== undefined && !tagNamesOf(conversation).includes(tag)) return undefined;
  if (party && !conversation.parties.some((one) => isParty(one, party))) return undefined;
  if (query.readings.some(({ phrases, numbers }) => phrases.length + numbers.length === 0)) {
    const opening = conversation.summary ?? conversation.dialogs.find(({ turns }) => turns[0])?.turns[0]?.text;
    return { snippet: snippetAt(opening ?? '', 0) };
  }
  const passages = passagesOf(conversation);
  for (const reading of query.readings) {
    const match = matchReading(passages, reading);
    if (match) return match;
  }
  return undefined;
}

function isInPeriod({ time }: Conversation, { since, until }: Query): boolean {
  const at = Date.parse(time ?? '');
  return (since === undefined || at >= since) && (until === undefined || at < until);
}

function isParty(party: Party, { number, address, phrases }: PartyQuery): boolean {
  const { identifiers, numbers } = searchableParty(party);
  if (number) return numbers.some((known) => isSameNumber(known, number));
  // A SIP address may go on with a port or parameters.
  if (address) return identifiers.some(({ folded }) => folded === address || folded.split(/[:;]/, 1)[0] === address);
  return phrases.every((phrase) => identifiers.some((identifier) => identifier.has(phrase)));
}

function matchReading(passages: Passage[], { phrases, numbers }: Reading): Match | undefined {
  if (!phrases.every((phrase) => passages.some((passage) => passage.has(phrase)))) return undefined;
  const places = numbers.map((number) => findNumber(passages, number));
  if (places.includes(undefined)) return undefined;
  const { passage, offset } = places[0] ?? bestPlace(passages, phrases);
  return { snippet: snippetAt(passage.text, offset) };
}

function findNumber(passages: Passage[], number: string) {
  for (const passage of passages) {
    for (const { digits, offset } of numbersIn(passage.folded)) {
      if (isSameNumber(digits, number)) return { passage, offset };
    }
  }
  return undefined;
}

/** The longest phrase says the most, and a passage that has the others too says more still. */
function bestPlace(passages: Passage[], phrases: string[][]) {
  const longest = phrases.reduce((a, b) => (b.join().length > a.join().length ? b : a));
  const passage = (passages.find((one) => phrases.every((phrase) => one.has(phrase))) ??
    passages.find((one) => one.has(longest))) as Passage;
  return { passage, offset: passage.offsetOf(longest) };
}
