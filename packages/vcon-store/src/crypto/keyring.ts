import { createHash } from 'node:crypto';
import type { Sql } from '../db/driver.ts';
import { hasCode, SetupError, StoreError } from '../errors.ts';
import { tenantNumber } from '../ids.ts';
import { KEY_BYTES, seal, unseal } from './seal.ts';
import { Tenant } from './tenant.ts';

/** A master key's public name: the first 16 hex digits of its SHA-256. */
export function masterKeyId(key: Uint8Array): string {
  if (key.length === KEY_BYTES) return createHash('sha256').update(key).digest('hex').slice(0, 16);
  throw new SetupError('bad-master-key', `A master key is exactly ${KEY_BYTES} raw bytes; this one has ${key.length}.`);
}

/** A row of `masters`. */
export function wrapRootKey(masterKey: Uint8Array, rootKey: Uint8Array) {
  const id = masterKeyId(masterKey);
  return { id, sealed: seal(masterKey, rootKey, `root ${id}`) };
}

export class TenantClosedError extends StoreError {
  constructor(cause?: unknown) {
    super('unavailable', "The tenant is being removed, or does not open with this server's master key.", { cause });
  }
}

export const unknownTenant = () => new StoreError('unknown-tenant', 'No tenant has this id.');

interface SealedProfile {
  revision: number;
  profile: Uint8Array;
  master_id: string;
  root: Uint8Array;
}

/** The master keys that this process holds, and the tenants it has opened with them. */
export class Keyring {
  readonly #masterKeys = new Map<string, Uint8Array>();
  readonly #opened = new Map<string, { revision: number; tenant: Tenant }>();

  /** Adds a master key, if the database has a root key wrapped under it. */
  async load(sql: Sql, masterKey: Uint8Array): Promise<string> {
    const id = masterKeyId(masterKey);
    const valid = (await sql.query<{ id: string }>('SELECT id FROM masters ORDER BY id')).map((row) => row.id);
    if (!valid.includes(id)) {
      throw new SetupError(
        'wrong-master-key',
        `This is master key ${id}, but the data is sealed under master key ${valid.join(' or ')}. Nothing was changed.`,
      );
    }
    this.add(masterKey);
    return id;
  }

  add(masterKey: Uint8Array): void {
    this.#masterKeys.set(masterKeyId(masterKey), masterKey);
  }

  get masterKeyIds(): string[] {
    return [...this.#masterKeys.keys()];
  }

  /** Cached by the revision in the tenant's row, which changes whenever its profile does. */
  async open(sql: Sql, id: string, revision: number): Promise<Tenant> {
    const known = this.#opened.get(id);
    if (known?.revision === revision) return known.tenant;
    const [row] = await sql.query<SealedProfile>(
      `SELECT t.revision, p.sealed AS profile, m.id AS master_id, m.sealed AS root
       FROM tenants t JOIN profiles p ON p.tenant = t.tenant JOIN masters m ON m.id = ANY($2)
       WHERE t.tenant = $1`,
      tenantNumber(id),
      this.masterKeyIds,
    );
    const masterKey = row && this.#masterKeys.get(row.master_id);
    if (!masterKey) throw new TenantClosedError();
    try {
      const tenant = Tenant.open(id, row.profile, unseal(masterKey, row.root, `root ${row.master_id}`));
      this.#opened.set(id, { revision: row.revision, tenant });
      return tenant;
    } catch (error) {
      throw hasCode(error, 'damaged') ? new TenantClosedError(error) : error;
    }
  }

  async openIfPossible(sql: Sql, id: string, revision: number): Promise<Tenant | undefined> {
    try {
      return await this.open(sql, id, revision);
    } catch (error) {
      if (error instanceof TenantClosedError) return undefined;
      throw error;
    }
  }

  /** The current tenant, read without its lock. It is the same object for as long as its profile is unchanged. */
  async find(sql: Sql, id: string): Promise<Tenant> {
    const [row] = await sql.query<{ id: string; revision: number }>(
      "SELECT id, revision FROM tenants WHERE tenant = $1 AND state = 'active'",
      tenantNumber(id),
    );
    if (row?.id === id) return this.open(sql, id, row.revision);
    this.#opened.delete(id);
    throw unknownTenant();
  }

  /** Forgets the keys of tenants that are gone, whichever process removed them. */
  keepOnly(ids: string[]): void {
    const kept = new Set(ids);
    for (const id of this.#opened.keys()) if (!kept.has(id)) this.#opened.delete(id);
  }
}
