import type { Conversation } from '../conversation/model.ts';
import { numberEnding, numbersIn } from './numbers.ts';
import type { PartyQuery, Query } from './query.ts';
import { passagesOf, searchableParty, tagNamesOf } from './searchable.ts';
import { isUnspaced, wordsOf } from './words.ts';

/** Raise this when a conversation would yield other terms than before: indexes are then built again. */
export const TERMS_FORMAT = 1;

/** Single characters of an unspaced script are too common to narrow a search, so each pair of them is a term too. */
function wordTerms(words: string[]): string[] {
  const terms = [...words];
  for (let at = 1; at < words.length; at++) {
    const [first = '', second = ''] = [words[at - 1], words[at]];
    if (isUnspaced(first) && isUnspaced(second)) terms.push(first + second);
  }
  return terms;
}

const numberTerm = (digits: string) => `number:${numberEnding(digits)}`;
const partyTerm = (term: string) => `party:${term}`;
const tagTerm = (name: string) => `tag:${name}`;

/** What an index keeps of a conversation. */
export function conversationTerms(conversation: Conversation): Set<string> {
  const terms = new Set(tagNamesOf(conversation).map(tagTerm));
  for (const { folded } of passagesOf(conversation)) {
    for (const term of wordTerms(wordsOf(folded))) terms.add(term);
    for (const { digits } of numbersIn(folded)) terms.add(numberTerm(digits));
  }
  for (const { identifiers, numbers } of conversation.parties.map(searchableParty)) {
    const words = identifiers.flatMap(({ folded }) => wordTerms(wordsOf(folded)));
    for (const term of [...words, ...numbers.map(numberTerm)]) terms.add(partyTerm(term));
  }
  return terms;
}

/** Lists of terms. A conversation that matches has all the terms of at least one list; having them proves nothing. */
export function queryTerms({ readings, party, tag }: Query): string[][] {
  const always = [...(party ? partyTerms(party) : []), ...(tag === undefined ? [] : [tagTerm(tag)])];
  return readings.map(({ phrases, numbers }) => [
    ...new Set([...always, ...phrases.flatMap(wordTerms), ...numbers.map(numberTerm)]),
  ]);
}

function partyTerms({ number, phrases }: PartyQuery): string[] {
  return (number ? [numberTerm(number)] : phrases.flatMap(wordTerms)).map(partyTerm);
}
