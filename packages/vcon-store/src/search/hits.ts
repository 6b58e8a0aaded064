import { type Conversation, DIALOG_TYPES, describeParty, type Match, type VconForm } from '@strongroom/vcon';
import { formatTime } from '../time.ts';
import type { Position } from '../vcons/cursor.ts';

interface Identity {
  /** Present when a number matched only without its country or area code. */
  partial_number?: true;
  stored_at: string;
  /** The conversation's own. */
  time: string | null;
  uuid: string;
  version: string;
}

interface Content {
  parties: string[];
  snippet: string;
  subject: string | null;
}

/** The shape of a conversation, with no text that its producer wrote. */
interface Shape {
  dialog_count: number;
  form: VconForm;
  party_count: number;
  seconds: number;
  types: string[];
}

export interface Hit extends Identity, Content {}
export interface MaskedHit extends Identity, Shape {}

/** All that a search may show of a conversation that matched. */
export interface Found {
  time: string | null;
  partialNumber: boolean;
  content: Content;
  shape: Shape;
}

// These keep a hit small beside a page, whatever its vCon holds.
const MAX_PARTIES = 10;
const MAX_LINE = 200;

const shortened = (line: string) =>
  line.length > MAX_LINE ? `${line.slice(0, MAX_LINE).replace(/\p{Surrogate}/gu, '')}…` : line;

export function foundIn(conversation: Conversation, { snippet, partialNumber }: Match): Found {
  const { form, parties, subject, time } = conversation;
  const more = parties.length > MAX_PARTIES ? [`and ${parties.length - MAX_PARTIES} more`] : [];
  const dialogs = conversation.dialogs.filter(({ index }) => index !== null);
  return {
    time,
    partialNumber,
    content: {
      subject: subject && shortened(subject),
      parties: [...parties.slice(0, MAX_PARTIES).map(describeParty).map(shortened), ...more],
      snippet,
    },
    shape: {
      form,
      party_count: parties.length,
      dialog_count: dialogs.length,
      types: [...new Set(dialogs.map(({ type }) => (DIALOG_TYPES.has(type) ? type : 'other')))],
      seconds: conversation.seconds,
    },
  };
}

/** A vCon that matched. */
export interface Matched {
  position: Position;
  version: string;
  found: Found;
}

const identityOf = ({ position, version, found }: Matched): Identity => ({
  ...(found.partialNumber && { partial_number: true }),
  stored_at: formatTime(position.first_stored_at),
  time: found.time,
  uuid: position.uuid,
  version,
});

export const hitOf = (match: Matched): Hit => ({ ...identityOf(match), ...match.found.content });
export const maskedHitOf = (match: Matched): MaskedHit => ({ ...identityOf(match), ...match.found.shape });
