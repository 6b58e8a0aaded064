import type { Json } from '../json.ts';
import type { VconForm } from '../open.ts';

/** What a vCon says, in one shape whoever produced it. Times are RFC 3339 in UTC, and indexes count from 0. */
export interface Conversation {
  form: VconForm;
  subject: string | null;
  /** When the first dialog started; failing that, when the file was made. */
  time: string | null;
  /** How long the dialogs lasted. A recording set and its recordings count once. */
  seconds: number;
  parties: Party[];
  summary: string | null;
  /** Each is `key:value`, or a bare word. */
  tags: string[];
  origins: Origin[];
  lawful_bases: LawfulBasis[];
  /** In the order in which they happened. */
  dialogs: Dialog[];
  /** The ids of all its transcripts, shown or not, and `messages` if it has messages too. */
  transcripts: string[];
  /** Transcripts that are not shown, because the same words are. */
  others: Transcript[];
  /** The analyses and attachments that are not transcripts, summaries or tags. */
  entries: Entry[];
  /** The parts that may hold words which could not be read. */
  unread: Unread[];
  /** The values in top-level members that the drafts do not define, such as `meta`. They are in `unshown` too. */
  details(): Detail[];
  /** The text that is nowhere above, such as a dropped quotation. Only a search needs it, so it is found on demand. */
  unshown(): string[];
}

/** An earlier vCon from which this one was made. */
export interface Origin {
  relation: 'redacted' | 'amended' | 'grouped';
  uuid: string | null;
  /** The kind of redaction. */
  type: string | null;
}

export interface LawfulBasis {
  party: number | null;
  /** Such as `consent`. */
  basis: string | null;
  /** As it was written, if it is not a time. */
  expiration: string | null;
  grants: { purpose: string; granted: boolean | null; conditions: string[] }[];
}

export interface Entry {
  /** Such as `attachments[1] (note)`. */
  source: string;
  dialogs: number[];
  party: number | null;
  /** Of a JSON body, its `details` as `field: value` lines. */
  text: string;
  details: Detail[];
}

export interface Unread {
  source: string;
  reason: 'encrypted' | 'linked' | 'binary' | 'undecodable' | 'untranscribed' | 'unsigned';
}

/** A value as the vCon has it, under its dotted path, such as `meta.uri`. The path leaves out positions in lists. */
export interface Detail {
  field: string;
  value: string;
}

export interface Party {
  /** What every view calls this party. It cannot be taken for another party's. */
  label: string;
  name: string | null;
  role: string | null;
  tel: string | null;
  /** Mail and SIP addresses, without their schemes, and other identifiers. */
  addresses: string[];
  details: Detail[];
}

export interface Dialog {
  /** Null for a transcript that does not say which dialog it is of. */
  index: number | null;
  type: string;
  start: string | null;
  /** In seconds. */
  duration: number | null;
  parties: number[];
  /** What became of a transfer or an incomplete call. */
  outcome: string | null;
  /** Where in the vCon the words are from, unless from the dialog itself. */
  source: string | null;
  details: Detail[];
  turns: Turn[];
}

export interface Turn {
  speaker: string | null;
  /** The speaker's index in `parties`, when the file leaves no doubt. */
  party: number | null;
  /** Seconds into the recording. */
  offset: number | null;
  text: string;
}

export interface Transcript {
  /** Such as `analysis[2]`. */
  id: string;
  /** Such as `analysis[2] (diarized, by openai)`. */
  source: string;
  dialogs: number[];
  turns: Turn[];
}

/** What a dialog, an analysis or an attachment holds, out of its encoding and markup. */
export interface Content {
  value: Json | undefined;
  /** Why some or all of it could not be read. */
  unread?: Unread['reason'] | undefined;
  /** Only a mail has these. */
  headers?: Detail[];
  /** Another rendering of the same message. */
  alternative?: string | undefined;
}

/** A word, a cue or a row, before it is joined to its neighbours and tied to a party. */
export interface Segment extends Turn {
  /** Counted from 0. */
  channel: number | null;
}

export const segment = (
  text: string,
  { speaker = null, party = null, offset = null, channel = null }: Partial<Segment> = {},
): Segment => ({ speaker, party, offset, channel, text });
