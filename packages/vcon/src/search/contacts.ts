import type { Conversation, Detail, Party } from '../conversation/model.ts';
import { isObject, textOf } from '../json.ts';
import { numbersIn, SCHEME, wholeNumber } from './numbers.ts';
import type { Phone } from './phone.ts';
import { fold } from './words.ts';

/** The ways to reach someone that a vCon gives. Addresses are folded, and have no scheme. */
export interface Contacts {
  numbers: Phone[];
  addresses: string[];
}

/** Words that, in the name of a member or a header, say that its value is someone's number or address. */
const CONTACT_WORD =
  /^(?:tel|telephone|phones?|phonenumber|mobile|cell|fax|msisdn|e164|tn|whatsapp|wa|sms|ani|dnis|cli|clid|callerid|caller|callee|called|calling|dialed|dialled|from|to|cc|bcc|sender|recipients?|src|dst|orig|dest|destination|uri|aor|contact|identity|pai|diversion|rpid|remote|mailto|email)$/;
/** And words that say it is something else about them. */
const OTHER_WORD = /^(?:time|timestamp|date|at|ms|duration|tag|ip|port|account|order|ticket|queue)$/;
/** A value that shows by itself what it is, under whatever name. */
const SELF_EVIDENT = /(?:^|<)(?:(?:sips?|tel|mailto|whatsapp|sms):|\+\d[\d ().-]{6,20}(?:$|[>@;]))/i;
/** Attachments and analyses of these kinds tell who took part. Others may mention anyone. */
const SIGNALLING = /sip|cdr|signal|header|stir|shaken|metadata|participant|call.?(?:detail|info|record|log|data)/i;
const SIP_HEADER = /^(?:from|to|f|t|contact|diversion|remote-party-id|p-(?:asserted|preferred)-identity) ?:(.*)/gim;

const ADDRESS = /(?<![^\s<>"(,;:])([^\s<>"(),;:@]{1,128})((?:;[^\s<>;@]{1,128}){0,8})@([^\s<>"(),;?]{1,255})/g;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g;
const LEADING_SCHEME = new RegExp(`^${SCHEME.source} ?`);
/** Room for a long list of recipients. */
const MAX_VALUE = 65_536;
const MAX_NAME = 100;
/** More digits than this may be several numbers: without a plus sign, and with one. */
const ONE_NUMBER = 13;
const E164_DIGITS = 15;

function isContact({ field, value }: Detail): boolean {
  if (value.length > MAX_VALUE) return false;
  if (SELF_EVIDENT.test(value)) return true;
  const words = field.split(/[^A-Za-z\d]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
  if (OTHER_WORD.test(words.at(-1) ?? '')) return false;
  return words.some((word) => CONTACT_WORD.test(word)) || /(?:^|\.|customer_?|agent_?)number$/i.test(field);
}

/** Reads a list of `{name, value}` pairs, such as SIP headers, as if each name were a member. */
function withPairsNamed(details: Detail[]): Detail[] {
  return details.map((detail, at) => {
    if (!detail.field.endsWith('.value')) return detail;
    const list = detail.field.slice(0, -'value'.length);
    const name = [details[at - 1], details[at + 1]].find(
      (one) => one?.field === `${list}name` || one?.field === `${list}key`,
    );
    return name ? { field: list + name.value.slice(0, MAX_NAME), value: detail.value } : detail;
  });
}

/** The numbers and addresses in values such as `whatsapp:+12025550184` or `"Al" <sip:2025550179@pbx>;tag=9`. */
export function contactsIn(values: string[]): Contacts {
  const contacts: Contacts = { numbers: [], addresses: [] };
  const addNumbers = (text: string) => {
    // RFC 3966 lets a local number name the digits that go before it.
    const context = /;phone-context=(\+[\d.-]+)/.exec(text)?.[1];
    const whole = wholeNumber(context && !text.startsWith('+') ? context + text.replace(/^0/, '') : text);
    if (whole) contacts.numbers.push(whole);
    if (whole && whole.digits.length <= (whole.plus ? E164_DIGITS : ONE_NUMBER)) return;
    for (const { phone } of numbersIn(text.replace(/;[\w-]+=[^\s;>]*/g, ' , '))) contacts.numbers.push(phone);
  };
  for (const value of new Set(values)) {
    const folded = fold(value).replaceAll('%2b', '+').replace(UUID, ' ');
    // A host, a port and a tag are figures too, so only the user's part of an address can be a number.
    const rest = folded.replace(ADDRESS, (_, user: string, parameters: string, host: string) => {
      contacts.addresses.push(`${user}@${host}`, `${user}@${host.replace(/:\d+$/, '')}`);
      if (wholeNumber(user)) addNumbers(user + parameters);
      return ' , ';
    });
    if (/\d/.test(rest)) addNumbers(rest.trim().replace(LEADING_SCHEME, ''));
  }
  return contacts;
}

export function contactsOfParty({ name, tel, addresses, details }: Party): Contacts {
  const found = withPairsNamed(details).flatMap((detail) => {
    if (detail.field === 'stir') return callerIn(detail.value);
    return isContact(detail) || /name$/i.test(detail.field) ? detail.value : [];
  });
  return contactsIn([name ?? '', tel ?? '', ...addresses, ...found]);
}

/** The calling number in a STIR PASSporT (RFC 8225), which has its country code and no plus sign. */
function callerIn(passport: string): string {
  try {
    const { orig } = JSON.parse(Buffer.from(passport.split('.')[1] ?? '', 'base64url').toString());
    return isObject(orig) ? textOf(orig.tn ?? orig.uri) : '';
  } catch {
    return '';
  }
}

/** Those given outside `parties`: in the vCon's other members, its dialogs and records of the call's signalling. */
export function contactsBesideParties(conversation: Conversation): Contacts {
  const { dialogs, entries } = conversation;
  // Only the entry's type counts: a vendor may be called SignalWire.
  const records = entries.filter(({ source }) => SIGNALLING.test(source.replace(/\bby .*/, '')));
  const details = [...dialogs, ...records].flatMap(({ details }) => details).concat(conversation.details());
  // A whole SIP message may be a record's body, or one of its members.
  const messages = [...records.map(({ text }) => text), ...details.map(({ value }) => value)];
  return contactsIn([
    ...withPairsNamed(details)
      .filter(isContact)
      .map(({ value }) => value),
    ...messages.flatMap((text) => [...text.matchAll(SIP_HEADER)].map(([, value = '']) => value)),
  ]);
}
