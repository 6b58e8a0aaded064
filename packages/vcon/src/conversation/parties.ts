import { isObject, type JsonObject } from '../json.ts';
import { detailsOf } from './details.ts';
import { labelOf, lineOf } from './fields.ts';
import type { Party, Turn } from './model.ts';

const ADDRESS_MEMBERS = ['mailto', 'email', 'sip', 'did', 'id', 'uuid'];

export const withoutScheme = (address: string) => address.replace(/^(?:mailto|sips?|tel):/i, '');

export function readParty(party: JsonObject): Party {
  const tel = withoutScheme(lineOf(party.tel) ?? '') || null;
  const addresses = ADDRESS_MEMBERS.map((member) => withoutScheme(lineOf(party[member]) ?? ''));
  return {
    name: lineOf(party.name, party.sip_display_name),
    role: lineOf(party.role, isObject(party.meta) ? party.meta.role : null, party.type),
    tel,
    addresses: [...new Set(addresses)].filter((address) => address && address !== tel),
    details: detailsOf(party),
  };
}

/** The shortest way to tell a reader who a party is. */
export const partyLabel = (party: Party | undefined, index: number) =>
  labelOf(party?.name, party?.tel, party?.addresses[0], party?.role) ?? `Party ${index + 1}`;

/** Ties the speakers of turns to the parties of their vCon. */
export class Cast {
  readonly labels: string[];
  /** Null for a name or role that several parties share. */
  readonly #byName = new Map<string, number | null>();

  constructor(parties: Party[]) {
    this.labels = parties.map(partyLabel);
    for (const [index, { name, role }] of parties.entries()) {
      for (const known of new Set([name?.toLowerCase(), role?.toLowerCase()])) {
        if (known) this.#byName.set(known, this.#byName.has(known) ? null : index);
      }
    }
  }

  readonly isSpeaker = (label: string) =>
    this.#byName.has(label.toLowerCase()) || /^(?:agent|customer|caller|speaker \d+)$/i.test(label);

  /** Fills in the speaker from the party, or the party from the speaker. A turn with neither is the sender's. */
  attribute(said: Turn, sender: number | null = null): Turn {
    const party = said.party ?? (said.speaker ? (this.#byName.get(said.speaker.toLowerCase()) ?? null) : sender);
    const speaker = said.speaker ?? (party === null ? null : (this.labels[party] ?? null));
    return { speaker, party, offset: said.offset, text: said.text };
  }
}
