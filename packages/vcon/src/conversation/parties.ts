import { isObject, type Json, type JsonObject, listOf } from '../json.ts';
import { detailsOf } from './details.ts';
import { labelOf, lineOf } from './fields.ts';
import type { Party, Turn } from './model.ts';
import { addTo } from './multimap.ts';
import { isRole } from './shapes/script.ts';

const ADDRESS_MEMBERS = ['mailto', 'email', 'sip', 'did', 'id', 'uuid'];
/** The labels given to speakers whom the file does not name, such as `Speaker 0`. */
const STAND_IN =
  /^(?:(?:Speaker|Channel|Party) (?:\d+|[A-Z])|Speaker)(?: of (?:analysis|attachments|dialog|channel)\[\d+\])?$/;
/** The words with which the transcript's own lines and labels begin. */
const RESERVED =
  /^(?:(?:party|dialog|speaker|channel|analysis|attachments) \d|(?:unknown (?:speaker|sender)|lawful basis|not read|no dialog|other transcripts|this vcon)\b|(?:subject|time|parties|summary|tags|signature|redacted|amended|grouped|details)$)/;
/** Colons and their lookalikes, brackets, and characters that cannot be seen or that reorder a line. */
const MISLEADING = /[:：﹕꞉∶˸։׃[\]\u200b\u202a-\u202e\u2060-\u2069\ufeff]/g;
/** The most parties to search when several share a name and the dialog's own list must decide. */
const MAX_NARROWED = 64;

export const withoutScheme = (address: string) => address.replace(/^(?:mailto|sips?|tel):/i, '');

export const isStandIn = (speaker: string) => STAND_IN.test(speaker);

/** A name without case, accents, punctuation or invisible characters, so that lookalikes compare as equal. */
const skeletonOf = (name: string) =>
  /^[a-z\d]+(?: [a-z\d]+){0,9}$/i.test(name)
    ? name.toLowerCase()
    : name
        .normalize('NFKD')
        .replace(/[\p{M}\p{Default_Ignorable_Code_Point}]/gu, '')
        .replace(/[^\p{L}\p{N}]+/gu, ' ')
        .trim()
        .toLowerCase();

/** An address less its channel (`whatsapp:`), port and parameters. Of a SIP header, its display name. */
function plainAddress(address: string | null | undefined): string | undefined {
  const [, displayName, uri = address] = /^"?([^"<]{0,200})"? ?<([^>]+)>/.exec(address ?? '') ?? [];
  return displayName?.trim() || uri?.replace(/^(?!did:)[a-z]+:/i, '').replace(/:\d+(?:;.*)?$|;.*/, '');
}

/** The values of one property of a party's jCard (RFC 7095), in which each is `[name, parameters, type, value]`. */
function cardValues(party: JsonObject, property: string): (Json | undefined)[] {
  const card = party.jCard ?? party.jcard;
  if (!card) return [];
  const properties = listOf(listOf(card)[1]).map(listOf);
  return properties.filter(([name]) => name === property).map((one) => one[3]);
}

function readParty(party: JsonObject, index: number): Party {
  const numbers = cardValues(party, 'tel');
  const tel = withoutScheme(lineOf(party.tel, numbers[0]) ?? '') || null;
  const written = [...ADDRESS_MEMBERS.map((member) => party[member]), ...cardValues(party, 'email'), ...numbers]
    .filter((value) => value !== undefined)
    .map((value) => withoutScheme(lineOf(value) ?? ''));
  const addresses = [...new Set(written)].filter((address) => address && address !== tel);
  const name = lineOf(party.name, party.sip_display_name, cardValues(party, 'fn')[0]);
  const role = lineOf(party.role, isObject(party.meta) ? party.meta.role : null, party.type);
  const label = labelOf(name) ?? labelOf(plainAddress(tel), plainAddress(addresses[0]), role) ?? `Party ${index + 1}`;
  return { label, name, role, tel, addresses, details: detailsOf(party) };
}

/** The parties of a vCon. It gives each speaker one label, which cannot be taken for anybody else's. */
export class Roster {
  readonly parties: Party[];
  /** Parties by the skeletons of their roles, of their labels, and of their first names, numbers and addresses. */
  readonly #roles = new Map<string, number[]>();
  readonly #labels = new Map<string, number[]>();
  readonly #identifiers = new Map<string, number[]>();
  readonly #nonPartyLabels = new Map<string, string>();
  readonly #skeletons = new Map<string, string>();

  constructor(written: JsonObject[]) {
    this.parties = written.map(readParty);
    for (const [index, { label, role }] of this.parties.entries()) {
      this.#index(this.#labels, label, index);
      if (role) this.#index(this.#roles, role, index);
    }
    for (const [index, party] of this.parties.entries()) {
      if (party.label !== `Party ${index + 1}` && this.#misleads(party.label, index)) {
        const told = [...new Set([party.label, labelOf(party.role)])].filter(Boolean).join(', ');
        party.label = `Party ${index + 1} (${sanitized(told)})`;
      }
    }
  }

  readonly knows = (speaker: string) => this.#candidates(speaker).length > 0;

  /** Ties a turn to a party if it can, looking `among` those of its dialog when several share the name or role. */
  attribute({ speaker, party, offset, text }: Turn, among: number[]): Turn {
    const index = party ?? (speaker === null ? null : this.#partyOf(speaker, among));
    const label = index === null ? speaker && this.#nonPartyLabel(speaker) : (this.parties[index]?.label ?? null);
    return { speaker: label, party: index, offset, text };
  }

  #skeleton(name: string): string {
    const known = this.#skeletons.get(name);
    if (known !== undefined) return known;
    const skeleton = skeletonOf(name) || name;
    this.#skeletons.set(name, skeleton);
    return skeleton;
  }

  #index(map: Map<string, number[]>, name: string, index: number): void {
    const key = this.#skeleton(name);
    if (map.get(key)?.at(-1) !== index) addTo(map, key, index);
  }

  /** A role comes first: the producer sets it, while a party may call itself anything. */
  #candidates(speaker: string): number[] {
    if (isStandIn(speaker)) return [];
    const key = this.#skeleton(speaker);
    const named = this.#roles.get(key) ?? this.#labels.get(key);
    if (named) return named;
    if (this.#identifiers.size === 0) {
      for (const [index, { name, tel, addresses }] of this.parties.entries()) {
        const firstName = name?.split(' ', 1)[0] ?? '';
        // "Agent Sarah" is not the only one whom a transcript may call "Agent".
        for (const known of [isRole(firstName) ? '' : firstName, tel ?? '', ...addresses])
          this.#index(this.#identifiers, known, index);
      }
    }
    return (key && this.#identifiers.get(key)) || [];
  }

  #partyOf(speaker: string, among: number[]): number | null {
    // "Ana (agent)" is Ana, unless the brackets name somebody else.
    const [, name, note] = /^(.+) \((.+)\)$/.exec(speaker) ?? [];
    const whole = this.#candidates(speaker);
    const found = whole.length > 0 || !name ? whole : this.#candidates(name);
    const present =
      found.length > 1 && found.length + among.length <= MAX_NARROWED
        ? found.filter((index) => among.includes(index))
        : found;
    const [index] = present;
    if (index === undefined || present.length > 1) return null;
    return whole.length === 0 && note && this.knows(note) && !this.#candidates(note).includes(index) ? null : index;
  }

  #nonPartyLabel(speaker: string): string {
    if (isStandIn(speaker) && !speaker.startsWith('Party')) return speaker;
    const key = this.#skeleton(speaker);
    const label =
      this.#nonPartyLabels.get(key) ?? (this.#misleads(speaker) ? `Speaker (${sanitized(speaker)})` : speaker);
    this.#nonPartyLabels.set(key, label);
    return label;
  }

  /** Whether a name could pass for a line of the transcript, or for any party but its `own`. */
  #misleads(name: string, own?: number): boolean {
    const skeleton = this.#skeleton(name);
    if (name.search(MISLEADING) !== -1 || RESERVED.test(skeleton)) return true;
    if (/[a-z]/.test(skeleton) && /[\p{Script=Cyrillic}\p{Script=Greek}]/u.test(skeleton)) return true;
    const role = own === undefined ? undefined : this.parties[own]?.role;
    const isOwnRole = own === undefined || (role && this.#skeleton(role) === skeleton);
    if (!isOwnRole && this.#roles.has(skeleton)) return true;
    // "Ivo Brandt, support" begins as Ivo Brandt's label does.
    for (let end = skeleton.length; end > 0; end = skeleton.lastIndexOf(' ', end - 1)) {
      if (this.#labels.get(skeleton.slice(0, end))?.some((index) => index !== own)) return true;
    }
    return false;
  }
}

const sanitized = (name: string) => name.replace(MISLEADING, ' ').replace(/[()]/g, '').replace(/ +/g, ' ').trim();
