import type { VconForm } from '../open.ts';

/** What a vCon says, in one shape whoever produced it. Times are RFC 3339 in UTC, and indexes count from 0. */
export interface Conversation {
  form: VconForm;
  subject: string | null;
  /** When the first dialog started; failing that, when the file was made. */
  time: string | null;
  parties: Party[];
  summary: string | null;
  /** Each is `key:value`, or a bare word. */
  tags: string[];
  /** In the order in which they happened. */
  dialogs: Dialog[];
  /** Transcripts passed over for a fuller one of the same dialog. */
  others: Transcript[];
  /** How long the dialogs lasted, with time that several of them record counted once. */
  seconds: number;
  /** The parts that may hold words which could not be read. */
  unread: Unread[];
}

export interface Unread {
  source: string;
  reason: 'encrypted' | 'linked' | 'binary' | 'undecodable' | 'untranscribed';
}

/** A value as the vCon has it, under its dotted path, such as `meta.uri`. The path leaves out positions in lists. */
export interface Detail {
  field: string;
  value: string;
}

export interface Party {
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
  /** Such as `analysis[2] (diarized, by openai)`. */
  source: string;
  dialogs: number[];
  turns: Turn[];
}

export const turn = (text: string, { speaker = null, party = null, offset = null }: Partial<Turn> = {}): Turn => ({
  speaker,
  party,
  offset,
  text,
});
