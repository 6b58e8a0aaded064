import { type Conversation, describeParty, type VconForm } from '@strongroom/vcon';
import { formatTime } from '../time.ts';
import type { VconRow } from '../vcons/vcon.ts';

export interface Found {
  row: VconRow;
  conversation: Conversation;
  snippet: string;
}

interface Identity {
  stored_at: string;
  /** The conversation's own. */
  time: string | null;
  uuid: string;
  version: string;
}

export interface Hit extends Identity {
  parties: string[];
  snippet: string;
  subject: string | null;
}

/** The shape of a conversation, with no text that its producer wrote. */
export interface MaskedHit extends Identity {
  dialog_count: number;
  form: VconForm;
  party_count: number;
  seconds: number;
  types: string[];
}

const DIALOG_TYPES = ['recording', 'text', 'transfer', 'incomplete'];
// These keep a hit small beside a page, whatever its vCon holds.
const MAX_PARTIES = 10;
const MAX_LINE = 200;

const shortened = (line: string) =>
  line.length > MAX_LINE ? `${line.slice(0, MAX_LINE).replace(/\p{Surrogate}/gu, '')}…` : line;

const identityOf = ({ row, conversation }: Found): Identity => ({
  stored_at: formatTime(row.first_stored_at),
  time: conversation.time,
  uuid: row.uuid,
  version: row.id,
});

export function hitOf(found: Found): Hit {
  const { parties, subject } = found.conversation;
  const more = parties.length > MAX_PARTIES ? [`and ${parties.length - MAX_PARTIES} more`] : [];
  return {
    ...identityOf(found),
    subject: subject && shortened(subject),
    parties: [...parties.slice(0, MAX_PARTIES).map(describeParty).map(shortened), ...more],
    snippet: found.snippet,
  };
}

export function maskedHitOf(found: Found): MaskedHit {
  const { form, parties } = found.conversation;
  const dialogs = found.conversation.dialogs.filter(({ index }) => index !== null);
  return {
    ...identityOf(found),
    form,
    party_count: parties.length,
    dialog_count: dialogs.length,
    types: [...new Set(dialogs.map(({ type }) => (DIALOG_TYPES.includes(type) ? type : 'other')))],
    seconds: dialogs.reduce((sum, { duration }) => sum + (duration ?? 0), 0),
  };
}
