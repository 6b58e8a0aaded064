import type { Conversation } from '../conversation/model.ts';
import { numbersIn } from './numbers.ts';
import { comparePhones, type Likeness, type Phone } from './phone.ts';
import { hasWords, type PartyQuery, type Query, type Reading } from './query.ts';
import { type Gap, gapIn, passagesOf, searchableParties, tagNamesOf } from './searchable.ts';
import { snippetAt } from './snippet.ts';
import type { Passage } from './words.ts';

export interface Match {
  /** The words around what was found; of a search without words, the start of the summary or the conversation. */
  snippet: string;
  /** A number matched only because it, or the one asked for, leaves out a country or area code. */
  partialNumber: boolean;
}

/**
 * The one judge of what a search finds.
 *
 * @example
 * const found = matchConversation(conversation, parseQuery({ query: '"charged twice" refund', party: '555-0100' }));
 */
export function matchConversation(conversation: Conversation, query: Query): Match | undefined {
  const likeness = matchFilters(conversation, query);
  if (!likeness) return undefined;
  const match = hasWords(query) ? matchWords(passagesOf(conversation), query) : opening(conversation);
  return match && likeness === 'partial' ? { ...match, partialNumber: true } : match;
}

/** Of a conversation that did not match: why it might have, had all of it been readable. */
export function gapFor(conversation: Conversation, query: Query): Gap | undefined {
  const gap = gapIn(conversation);
  return gap === 'encrypted' || (gap && matchFilters(conversation, query)) ? gap : undefined;
}

function matchFilters(conversation: Conversation, query: Query): Likeness | undefined {
  const { party, tag } = query;
  if (!isInPeriod(conversation, query)) return undefined;
  if (tag !== undefined && !tagNamesOf(conversation).includes(tag)) return undefined;
  return party ? matchParty(conversation, party) : 'exact';
}

/** Whether the conversation began, or any of its dialogs was going on, in the period. */
function isInPeriod({ time, dialogs }: Conversation, { since, until }: Query): boolean {
  if (since === undefined && until === undefined) return true;
  return [{ start: time, duration: 0 }, ...dialogs].some(({ start, duration }) => {
    const from = Date.parse(start ?? '');
    const isLateEnough = since === undefined || from >= since || from + (duration ?? 0) * 1000 > since;
    return isLateEnough && (until === undefined || from < until);
  });
}

function matchParty(conversation: Conversation, { number, address, phrases }: PartyQuery): Likeness | undefined {
  const parties = searchableParties(conversation);
  if (number) {
    const likenesses = parties.map(({ numbers }) => likenessTo(number, numbers));
    return likenesses.includes('exact') ? 'exact' : likenesses.find(Boolean);
  }
  const isFound = parties.some(({ addresses, identifiers }) =>
    address ? addresses.includes(address) : phrases.every((phrase) => identifiers.some((one) => one.has(phrase))),
  );
  return isFound ? 'exact' : undefined;
}

/** A party's number may be given twice, once in full. Then the full one decides, for or against. */
function likenessTo(wanted: Phone, numbers: Phone[]): Likeness | undefined {
  const alike = numbers.filter(({ ending }) => ending === wanted.ending);
  const full = alike.filter(({ plus }) => plus);
  const likenesses = (wanted.plus && full.length > 0 ? full : alike).map((known) => comparePhones(known, wanted));
  return likenesses.includes('exact') ? 'exact' : likenesses.find(Boolean);
}

function opening({ summary, dialogs }: Conversation): Match {
  const text = summary ?? dialogs.find(({ turns }) => turns[0])?.turns[0]?.text;
  return { snippet: snippetAt(text ?? '', 0), partialNumber: false };
}

function matchWords(passages: Passage[], { readings }: Query): Match | undefined {
  for (const reading of readings) {
    const match = matchReading(passages, reading);
    if (match) return match;
  }
  return undefined;
}

function matchReading(passages: Passage[], { phrases, numbers }: Reading): Match | undefined {
  if (!phrases.every((phrase) => passages.some((passage) => passage.has(phrase)))) return undefined;
  const places = numbers.map((number) => findNumber(passages, number));
  if (places.includes(undefined)) return undefined;
  const { passage, offset } = places[0] ?? bestPlace(passages, phrases);
  const partialNumber = places.some((place) => place?.likeness === 'partial');
  return { snippet: snippetAt(passage.text, offset), partialNumber };
}

/** The first place that has the number in full; failing that, the first that has part of it. */
function findNumber(passages: Passage[], number: Phone) {
  let partial: { passage: Passage; offset: number; likeness: Likeness } | undefined;
  for (const passage of passages) {
    for (const { phone, offset } of numbersIn(passage.folded)) {
      const likeness = comparePhones(phone, number);
      if (likeness === 'exact') return { passage, offset, likeness };
      if (likeness) partial ??= { passage, offset, likeness };
    }
  }
  return partial;
}

/** The longest phrase says the most, and a passage that has the others too says more still. */
function bestPlace(passages: Passage[], phrases: string[][]) {
  const longest = phrases.reduce((a, b) => (b.join().length > a.join().length ? b : a));
  const passage = (passages.find((one) => phrases.every((phrase) => one.has(phrase))) ??
    passages.find((one) => one.has(longest))) as Passage;
  return { passage, offset: passage.offsetOf(longest) };
}
