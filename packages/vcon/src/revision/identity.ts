import { kindsOf } from '../conversation/annotations.ts';
import { parseMoment } from '../conversation/fields.ts';
import { Roster } from '../conversation/parties.ts';
import { dialogsOf } from '../conversation/recordings.ts';
import { isTranscriptKind } from '../conversation/transcripts.ts';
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
  /** A digest of each transcript. These stand for the content when the dialogs have none. */
  transcripts: string[];
}

export function identityOf(vcon: JsonObject): Identity {
  const dialogs = dialogsOf(vcon);
  const entries = [...objectsOf(vcon.analysis), ...objectsOf(vcon.attachments)];
  const { parties } = new Roster(objectsOf(vcon.parties));
  const seconds = (times: (number | undefined)[]) =>
    times.flatMap((time) => (time === undefined ? [] : Math.floor(time / 1000)));
  return {
    starts: seconds([...dialogs, ...objectsOf(vcon.sessions)].map(({ start }) => parseMoment(start))),
    created: seconds([parseMoment(vcon.created_at ?? vcon.created)]),
    addresses: parties.map(contactsOfParty).flatMap(({ numbers, addresses }) => {
      return numbers.length > 0 ? numbers.map(({ ending }) => ending) : addresses;
    }),
    names: parties.flatMap(({ name }) => name?.toLowerCase() ?? []),
    contents: dialogs.flatMap(contentDigest),
    transcripts: entries.filter((entry) => kindsOf(entry).some(isTranscriptKind)).flatMap(contentDigest),
  };
}

function contentDigest({ body, content_hash, url }: JsonObject): string | [] {
  const content = body || content_hash || url;
  return content ? digestOf(content) : [];
}

type Evidence = 'same' | 'different' | 'unknown';

/** A later version may add to a list, or drop from it. Two lists differ when each has something that the other lacks. */
function compare<Item>(a: Item[], b: Item[]): Evidence {
  if (a.length === 0 || b.length === 0) return 'unknown';
  const all = new Set([...a, ...b]).size;
  return all === new Set(a).size || all === new Set(b).size ? 'same' : 'different';
}

const earliest = (times: number[]) => times.reduce((a, b) => Math.min(a, b));

/** In seconds: how long a call may ring before it is answered, and the step and range of time zones. */
const RINGING = 120;
const ZONE_STEP = 15 * 60;
const ZONE_RANGE = 15 * 3600;

/** Whether a start that moved by so many seconds is a correction: from ringing to answer, or of its time zone. */
function isCorrection(moved: number, content: Evidence): boolean {
  if (content === 'different') return false;
  return moved <= RINGING || (content === 'same' && moved <= ZONE_RANGE && moved % ZONE_STEP === 0);
}

/**
 * Whether one vCon may be a version of the other. Of the time, the parties and the content, a producer may correct
 * any one. In doubt two vCons are kept apart, since that takes neither out of a search.
 */
export function isSameConversation(a: Identity, b: Identity): boolean {
  const byDialog = compare(a.contents, b.contents);
  const content = byDialog === 'unknown' ? compare(a.transcripts, b.transcripts) : byDialog;
  const byAddress = compare(a.addresses, b.addresses);
  const parties = byAddress === 'unknown' ? compare(a.names, b.names) : byAddress;
  const byStart = compare(a.starts, b.starts);
  // Some producers write a new `created_at` each time, so alone it proves nothing.
  const time = byStart === 'unknown' && content === 'different' ? compare(a.created, b.created) : byStart;

  if (parties === 'different') return [time, content].includes('same') && ![time, content].includes('different');
  if (time !== 'different') return content !== 'different' || time === 'same';
  return byStart === 'different' && isCorrection(Math.abs(earliest(a.starts) - earliest(b.starts)), content);
}
