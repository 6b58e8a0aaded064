import type { Conversation } from '../conversation/model.ts';
import { numbersIn } from './numbers.ts';
import type { Phone } from './phone.ts';
import { hasWords, type PartyQuery, type Query } from './query.ts';
import { gapIn, passagesOf, searchableParties, tagNamesOf } from './searchable.ts';
import { isUnspaced, wordsOf } from './words.ts';

/** Raise this when a conversation would yield other terms than before: indexes are then built again. */
export const TERMS_FORMAT = 3;

/** Single characters of an unspaced script are too common to narrow a search, so each pair of them is a term too. */
function wordTerms(words: string[]): string[] {
  const terms = [...words];
  for (let at = 1; at < words.length; at++) {
    const [first = '', second = ''] = [words[at - 1], words[at]];
    if (isUnspaced(first) && isUnspaced(second)) terms.push(first + second);
  }
  return terms;
}

const numberTerm = ({ ending }: Phone) => `number:${ending}`;
const partyTerm = (term: string) => `party:${term}`;
const tagTerm = (name: string) => `tag:${name}`;
/** Stands for the words that could not be read. A search for any words must open the conversation, to count it. */
const GAP_TERM = 'gap:';

/** What an index keeps of a conversation. */
export function conversationTerms(conversation: Conversation): Set<string> {
  const terms = new Set(tagNamesOf(conversation).map(tagTerm));
  if (gapIn(conversation)) terms.add(GAP_TERM);
  for (const { folded } of passagesOf(conversation)) {
    for (const term of wordTerms(wordsOf(folded))) terms.add(term);
    for (const { phone } of numbersIn(folded)) terms.add(numberTerm(phone));
  }
  for (const { identifiers, numbers } of searchableParties(conversation)) {
    const words = identifiers.flatMap(({ folded }) => wordTerms(wordsOf(folded)));
    for (const term of [...words, ...numbers.map(numberTerm)]) terms.add(partyTerm(term));
  }
  return terms;
}

/**
 * One to three lists of terms. A conversation that matches, or that might if all of it were readable, has all the terms
 * of at least one list; having them proves nothing. Of an encrypted one nothing is known.
 */
export function queryTerms(query: Query): string[][] {
  const { readings, party, tag } = query;
  const always = [...(party ? partyTerms(party) : []), ...(tag === undefined ? [] : [tagTerm(tag)])];
  const lists = readings.map(({ phrases, numbers }) => [...phrases.flatMap(wordTerms), ...numbers.map(numberTerm)]);
  return [...lists, ...(hasWords(query) ? [[GAP_TERM]] : [])].map((list) => [...new Set([...always, ...list])]);
}

function partyTerms({ number, phrases }: PartyQuery): string[] {
  return (number ? [numberTerm(number)] : phrases.flatMap(wordTerms)).map(partyTerm);
}
