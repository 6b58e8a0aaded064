import { hkdfSync, randomBytes } from 'node:crypto';
import { tenantNumber } from '../ids.ts';
import type { Brake, Rewind } from '../retention/schedule.ts';
import type { Micros } from '../time.ts';
import { asBuffer, damaged, KEY_BYTES, seal, unseal } from './seal.ts';

/** How much of a vCon a Parquet export shows. */
export type MetadataLevel = 'none' | 'counts' | 'full';
export type SearchMode = 'scan' | 'index';

export interface Settings {
  name: string;
  /** Null for the store's default. */
  retention: string | null;
  metadata: MetadataLevel;
  search: SearchMode;
}

export interface Erasures {
  count: number;
  oldest: Micros | null;
}

export const NO_ERASURES: Erasures = { count: 0, oldest: null };

/** What is kept of a tenant under the root key. Keys are in base64. */
export interface Profile extends Settings {
  /** Never rotated. The MAC keys and the journal's key are derived from it, and none of them protects content. */
  lastingKey: string;
  generation: number;
  tenantKey: string;
  /** The previous generation's key, while a rotation is under way. */
  formerKey: string | null;
  /** Purges after which the tenant key has been rotated, but the master key has not. */
  awaitingMaster: Erasures;
  /** A copy of the store's default period. */
  defaultRetention?: string | null;
  brakes?: Brake[];
  rewind?: Rewind;
}

const GENERATION_BYTES = 4;

const generationOf = (wrapped: Uint8Array) =>
  wrapped.length < GENERATION_BYTES ? 0 : asBuffer(wrapped).readUInt32BE();

export const newKey = () => randomBytes(KEY_BYTES).toString('base64');

export const newProfile = (name: string, retention: string | null): Profile => ({
  name,
  retention,
  metadata: 'none',
  search: 'scan',
  lastingKey: newKey(),
  generation: 1,
  tenantKey: newKey(),
  formerKey: null,
  awaitingMaster: NO_ERASURES,
});

/** A tenant's settings and keys, opened. It never changes: a new profile is a new `Tenant`. */
export class Tenant {
  readonly id: string;
  readonly number: number;
  readonly profile: Profile;
  readonly rootKey: Buffer;
  readonly chainKey: Buffer;
  readonly tokenKey: Buffer;
  readonly fingerprintKey: Buffer;
  readonly #keys = new Map<number, Buffer>();

  constructor(id: string, profile: Profile, rootKey: Buffer) {
    const derive = (use: string) =>
      Buffer.from(hkdfSync('sha256', Buffer.from(profile.lastingKey, 'base64'), id, `strongroom/1 ${use}`, KEY_BYTES));
    this.id = id;
    this.number = tenantNumber(id);
    this.profile = profile;
    this.rootKey = rootKey;
    this.chainKey = derive('audit chain');
    this.tokenKey = derive('tokens');
    this.fingerprintKey = derive('fingerprints');
    this.#keys.set(profile.generation, Buffer.from(profile.tenantKey, 'base64'));
    if (profile.formerKey) this.#keys.set(profile.generation - 1, Buffer.from(profile.formerKey, 'base64'));
  }

  static open(id: string, sealedProfile: Uint8Array, rootKey: Buffer): Tenant {
    return new Tenant(id, JSON.parse(unseal(rootKey, sealedProfile, `profile ${id}`).toString()), rootKey);
  }

  sealProfile(): Buffer {
    return seal(this.rootKey, Buffer.from(JSON.stringify(this.profile)), `profile ${this.id}`);
  }

  /** Encrypts under the tenant key, prefixed with that key's generation number. */
  wrap(plain: Uint8Array, purpose: string): Buffer {
    const generation = Buffer.allocUnsafe(GENERATION_BYTES);
    generation.writeUInt32BE(this.profile.generation);
    return Buffer.concat([generation, seal(this.#keyOf(generation), plain, `${this.id} ${purpose}`)]);
  }

  unwrap(wrapped: Uint8Array, purpose: string): Buffer {
    return unseal(this.#keyOf(wrapped), wrapped.subarray(GENERATION_BYTES), `${this.id} ${purpose}`);
  }

  isCurrent(wrapped: Uint8Array): boolean {
    return generationOf(wrapped) === this.profile.generation;
  }

  /** As JSON, which keeps any string exactly, even one with half a surrogate pair. */
  wrapText(text: string, purpose: string): Buffer {
    return this.wrap(Buffer.from(JSON.stringify(text)), purpose);
  }

  unwrapText(wrapped: Uint8Array, purpose: string): string {
    return JSON.parse(this.unwrap(wrapped, purpose).toString());
  }

  #keyOf(wrapped: Uint8Array): Buffer {
    const key = this.#keys.get(generationOf(wrapped));
    if (!key) throw damaged();
    return key;
  }
}
