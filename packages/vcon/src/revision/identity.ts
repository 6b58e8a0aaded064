import { parseMoment } from '../conversation/fields.ts';
import { Cast } from '../conversation/parties.ts';
import { type JsonObject, objectsOf } from '../json.ts';
import { contactsOfParty } from '../search/contacts.ts';
import { digestOf } from './digest.ts';

/** What tells one conversation from another. Each list is empty if the vCon does not say. */
export interface Identity {
  /** When each dialog began, in seconds since 1970. */
  starts: number[];
  created: number[];
  /** The parties' phone numbers and addresses. */
  addresses: string[];
  names: string[];
  /** A digest of each dialog's words, recording or link. */
  contents: string[];
}

export function identityOf(vcon: JsonObject): Identity {
  const dialogs = objectsOf(vcon.dialog ?? vcon.dialogs);
  const { parties } = new Cast(objectsOf(vcon.parties));
  const seconds = (times: (number | undefined)[]) =>
    times.flatMap((time) => (time === undefined ? [] : Math.floor(time / 1000)));
  return {
    starts: seconds([...dialogs, ...objectsOf(vcon.sessions)].map(({ start }) => parseMoment(start))),
    created: seconds([parseMoment(vcon.created_at ?? vcon.created)]),
    addresses: parties.map(contactsOfParty).flatMap(({ numbers, addresses }) => {
      return numbers.length > 0 ? numbers.map(({ ending }) => ending) : addresses;
    }),
    names: parties.flatMap(({ name }) => name?.toLowerCase() ?? []),
    contents: dialogs.flatMap(({ body, content_hash, url }) => {
      const content = body || content_hash || url;
      return content ? digestOf(content) : [];
    }),
  };
}

type Evidence = 'same' | 'different' | 'unknown';

/** A later version may add to a list, or drop from it. Two lists differ when each has something that the other lacks. */
function compare<Item>(a: Item[], b: Item[]): Evidence {
  if (a.length === 0 || b.length === 0) return 'unknown';
  const all = new Set([...a, ...b]).size;
  return all === new Set(a).size || all === new Set(b).size ? 'same' : 'different';
}

const earliest = (times: number[]) => times.reduce((a, b) => Math.min(a, b));

/** How far a producer may move the start, in seconds: to correct its time zone, or from ringing to answer. */
const DRIFT: Record<Evidence, number> = { same: 15 * 3600, unknown: 120, different: -1 };

/**
 * Whether one vCon may be a version of the other. Of the time, the parties and the content, a producer may correct
 * any one. In doubt two vCons are kept apart, since that takes neither out of a search.
 */
export function isSameConversation(a: Identity, b: Identity): boolean {
  const content = compare(a.contents, b.contents);
  const byAddress = compare(a.addresses, b.addresses);
  const parties = byAddress === 'unknown' ? compare(a.names, b.names) : byAddress;
  const byStart = compare(a.starts, b.starts);
  // Some producers write a new `created_at` each time, so alone it proves nothing.
  const time = byStart === 'unknown' && content === 'different' ? compare(a.created, b.created) : byStart;

  if (parties === 'different') return [time, content].includes('same') && ![time, content].includes('different');
  if (time !== 'different') return true;
  return byStart === 'different' && Math.abs(earliest(a.starts) - earliest(b.starts)) <= DRIFT[content];
}
