import { parseMoment } from '../conversation/fields.ts';
import { withoutScheme } from '../conversation/parties.ts';
import { contactsIn } from './contacts.ts';
import { SCHEME, splitNumbers, wholeNumber } from './numbers.ts';
import type { Phone } from './phone.ts';
import { foldTag } from './tags.ts';
import { fold, wordsOf } from './words.ts';

/** What to look for, as a person types it. Every part that is given must match. */
export interface Criteria {
  query?: string | undefined;
  party?: string | undefined;
  tag?: string | undefined;
  since?: string | undefined;
  until?: string | undefined;
}

/** Words that must follow each other. A single word is the shortest phrase. */
type Phrase = string[];

/** One way to understand the words of a query. */
export interface Reading {
  phrases: Phrase[];
  numbers: Phone[];
}

export interface PartyQuery {
  number?: Phone;
  address?: string;
  phrases: Phrase[];
}

export interface Query {
  /** "555 0152" is a phone number or two words, and a conversation that fits either reading matches. */
  readings: Reading[];
  party: PartyQuery | undefined;
  tag: string | undefined;
  since: number | undefined;
  until: number | undefined;
}

/** Criteria that cannot be searched for. The message never quotes them. */
export class QueryError extends Error {
  override readonly name = 'QueryError';
}

const MAX_LENGTH = 500;
const QUOTE = /["“”„«»「」]/;

export function parseQuery(criteria: Criteria): Query {
  const given = (name: keyof Criteria) => {
    const text = criteria[name]?.trim() || undefined;
    if (text && text.length > MAX_LENGTH) throw new QueryError(`${name} is longer than ${MAX_LENGTH} characters.`);
    return text;
  };
  const bound = (name: 'since' | 'until') => {
    const time = parseMoment(given(name));
    if (time !== undefined || !given(name)) return time;
    throw new QueryError(`${name} must be a date or a time, such as 2026-10-25 or 2026-10-25T12:00:00Z.`);
  };
  const [query, party, tag] = [given('query'), given('party'), given('tag')];
  return {
    readings: query ? readingsOf(fold(query)) : [{ phrases: [], numbers: [] }],
    party: party ? partyQuery(fold(withoutScheme(party))) : undefined,
    tag: tag && foldTag(tag),
    since: bound('since'),
    until: bound('until'),
  };
}

export const hasWords = ({ readings }: Query) => readings.every(({ phrases, numbers }) => phrases[0] ?? numbers[0]);

/** Whatever is written without a space is a phrase too, such as an address, or a word of Japanese. */
function phrasesOf(folded: string): Phrase[] {
  return folded
    .split(QUOTE)
    .flatMap((piece, at) => (at % 2 === 1 ? piece : piece.split(/[\s,、]+/)))
    .map(wordsOf)
    .filter((phrase) => phrase.length > 0);
}

function requirePhrases(folded: string, name: string): Phrase[] {
  const phrases = phrasesOf(folded);
  if (phrases.length === 0) throw new QueryError(`${name} has no letter or digit to look for.`);
  return phrases;
}

function readingsOf(folded: string): Reading[] {
  const literal = { phrases: requirePhrases(folded, 'query'), numbers: [] };
  const pieces = folded.split(QUOTE).map((piece, at) => {
    const split = splitNumbers(piece);
    // A number that is quoted with words must stand where the phrase has it.
    return at % 2 === 1 && wordsOf(split.rest).length > 0 ? { numbers: [], rest: piece } : split;
  });
  const numbers = pieces.flatMap((piece) => piece.numbers);
  const rest = pieces.map((piece) => piece.rest).join('"');
  if (numbers.length === 0) return [literal];
  const asNumbers = { phrases: phrasesOf(rest), numbers };
  // Taken as words, the groups of "+1 202 555 0187" would all be found in another country's number.
  return numbers.some(({ plus }) => plus) ? [asNumbers] : [asNumbers, literal];
}

function partyQuery(folded: string): PartyQuery {
  const phrases = requirePhrases(folded, 'party');
  const { numbers, addresses } = contactsIn([folded]);
  // An international number is the same line at any host, under any display name. Other digits at a host are its own.
  const [address] = addresses;
  const number = wholeNumber(folded.replace(SCHEME, '')) ?? numbers.findLast(({ plus }) => plus);
  if (number && !(address && !number.plus)) return { number, phrases };
  return address ? { address, phrases: [wordsOf(address)] } : { phrases };
}
