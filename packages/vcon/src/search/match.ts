import type { Conversation } from '../conversation/model.ts';
import { numbersIn } from './numbers.ts';
import { comparePhones, type MatchQuality, type Phone } from './phone.ts';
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
 * Whether a conversation matches a query. Scans and indexed searches both end here.
 *
 * @example
 * const found = matchConversation(conversation, parseQuery({ query: '"charged twice" refund', party: '555-0100' }));
 */
export function matchConversation(conversation: Conversation, query: Query): Match | undefined {
  const quality = matchFilters(conversation, query);
  if (!quality) return undefined;
  const match = hasWords(query) ? matchWords(passagesOf(conversation), query) : opening(conversation);
  return match && quality === 'partial' ? { ...match, partialNumber: true } : match;
}

/** Of a conversation that did not match: why it might have, had all of it been readable. */
export function gapFor(conversation: Conversation, query: Query): Gap | undefined {
  const gap = gapIn(conversation);
  return gap === 'encrypted' || (gap && matchFilters(conversation, query)) ? gap : undefined;
}

function matchFilters(conversation: Conversation, query: Query): MatchQuality | undefined {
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

function matchParty(conversation: Conversation, { number, address, phrases }: PartyQuery): MatchQuality | undefined {
  const parties = searchableParties(conversation);
  if (number) {
    const qualities = parties.map(({ numbers }) => bestMatch(number, numbers));
    return qualities.includes('exact') ? 'exact' : qualities.find(Boolean);
  }
  const isFound = parties.some(({ addresses, identifiers }) =>
    address ? addresses.includes(address) : phrases.every((phrase) => identifiers.some((one) => one.has(phrase))),
  );
  return isFound ? 'exact' : undefined;
}

/** If a party's number is given both with and without its country code, only the full one is compared. */
function bestMatch(wanted: Phone, numbers: Phone[]): MatchQuality | undefined {
  const alike = numbers.filter(({ ending }) => ending === wanted.ending);
  const full = alike.filter(({ plus }) => plus);
  const qualities = (wanted.plus && full.length > 0 ? full : alike).map((known) => comparePhones(known, wanted));
  return qualities.includes('exact') ? 'exact' : qualities.find(Boolean);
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
  const partialNumber = places.some((place) => place?.quality === 'partial');
  return { snippet: snippetAt(passage.text, offset), partialNumber };
}

/** The first place that has the number in full; failing that, the first that has part of it. */
function findNumber(passages: Passage[], number: Phone) {
  let partial: { passage: Passage; offset: number; quality: MatchQuality } | undefined;
  for (const passage of passages) {
    for (const { phone, offset } of numbersIn(passage.folded)) {
      const quality = comparePhones(phone, number);
      if (quality === 'exact') return { passage, offset, quality };
      if (quality) partial ??= { passage, offset, quality };
    }
  }
  return partial;
}

/** Where to take the snippet from: the longest phrase, preferably in a passage that has all the others too. */
function bestPlace(passages: Passage[], phrases: string[][]) {
  const longest = phrases.reduce((a, b) => (b.join().length > a.join().length ? b : a));
  const passage = (passages.find((one) => phrases.every((phrase) => one.has(phrase))) ??
    passages.find((one) => one.has(longest))) as Passage;
  return { passage, offset: passage.offsetOf(longest) };
}
