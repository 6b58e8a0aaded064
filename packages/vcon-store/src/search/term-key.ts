import { createHmac, hkdfSync } from 'node:crypto';
import { TERMS_FORMAT } from '@strongroom/vcon';
import { KEY_BYTES } from '../crypto/seal.ts';
import type { Tenant } from '../crypto/tenant.ts';

/** Short numbers keep the index small. Two terms that share one only cost a search some needless decryption. */
const NUMBERS = 1e7;
const MAX_CACHED = 100_000;

/** The version of a tenant's index. Rotating its key, or changing the term format, makes old entries useless. */
export const editionOf = ({ profile }: Tenant) => `${TERMS_FORMAT}.${profile.generation}`;

/** Turns terms into numbers that mean nothing without the tenant's current key. */
export class TermKey {
  readonly edition: string;
  /** Stands in for the terms of a version that could not be indexed, which every search must therefore open. */
  readonly anything: number;
  readonly #key: Buffer;
  readonly #numbers = new Map<string, number>();

  constructor(tenant: Tenant) {
    const tenantKey = Buffer.from(tenant.profile.tenantKey, 'base64');
    this.#key = Buffer.from(hkdfSync('sha256', tenantKey, tenant.id, 'strongroom/1 search index', KEY_BYTES));
    this.edition = editionOf(tenant);
    this.anything = this.numberOf('*');
  }

  numberOf(term: string): number {
    let number = this.#numbers.get(term);
    if (number === undefined) {
      number = createHmac('sha256', this.#key).update(term).digest().readUIntBE(0, 6) % NUMBERS;
      if (this.#numbers.size === MAX_CACHED) this.#numbers.clear();
      // A copy, since a term cut from a conversation would keep all of its text alive.
      this.#numbers.set(Buffer.from(term).toString(), number);
    }
    return number;
  }
}
