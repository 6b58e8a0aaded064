import { Admin } from './admin/admin.ts';
import { Authenticator, type Caller } from './admin/authenticator.ts';
import { describeTenant, type TenantInfo } from './admin/tenants.ts';
import { AuditLog } from './audit/log.ts';
import type { Context } from './context.ts';
import { unknownTenant } from './crypto/keyring.ts';
import type { Migration } from './db/migrate.ts';
import { SERVER } from './ids.ts';
import { openContext, type StoreOptions } from './open.ts';
import { TenantStore } from './tenant-store.ts';
import { type Sweep, sweep } from './upkeep/sweep.ts';

/**
 * Opens a store, setting up or migrating its database. Any number of processes may have one open at once.
 *
 * @example
 * const store = await openStore({ database: { directory: 'data' }, masterKey });
 * const { id, tenant } = await store.authenticate(token);
 * if (tenant) await store.tenant(tenant, id).create({ ...checkVcon(bytes, limits), bytes });
 */
export async function openStore(options: StoreOptions): Promise<Store> {
  const { context, migration } = await openContext(options);
  return new Store(context, migration);
}

/** An `actor` is what the audit log calls whoever acts: a key's id, or `cli`. */
export class Store {
  /** The schema versions before and after opening. */
  readonly migration: Migration;
  readonly #context: Context;
  readonly #authenticator: Authenticator;
  readonly #closing = new AbortController();
  #sweeping: Promise<unknown> | undefined;

  constructor(context: Context, migration: Migration) {
    this.migration = migration;
    this.#context = context;
    this.#authenticator = new Authenticator(context);
  }

  /** Throws `unauthorized` or `key-expired`, having counted the failure in the right log. */
  authenticate(token: string | undefined): Promise<Caller> {
    return this.#authenticator.authenticate(token);
  }

  /** Cheap enough to call for each request. Its operations throw `unknown-tenant` if there is no such tenant. */
  tenant(id: string, actor: string): TenantStore {
    if (id === SERVER) throw unknownTenant();
    return new TenantStore({ context: this.#context, tenant: id, actor });
  }

  admin(actor: string): Admin {
    return new Admin({ context: this.#context, tenant: SERVER, actor });
  }

  /** A tenant's log, or with null the admin log: `store.log(caller.tenant, caller.id)` is the caller's own. */
  log(tenant: string | null, actor: string): AuditLog {
    if (tenant === SERVER) throw unknownTenant();
    return new AuditLog({ context: this.#context, tenant: tenant ?? SERVER, actor });
  }

  /** A tenant's settings. This leaves no record. */
  async describeTenant(id: string): Promise<TenantInfo> {
    if (id === SERVER) throw unknownTenant();
    return describeTenant(await this.#context.keyring.find(this.#context.driver, id));
  }

  /** Resolves while the database answers and opens with this process's master key. */
  async ping(): Promise<void> {
    await this.#context.keyring.find(this.#context.driver, SERVER);
  }

  /** Shared commits since opening, and the operations that they carried. */
  get totals(): { commits: number; jobs: number } {
    return { ...this.#context.group.totals };
  }

  /** One purge sweep, unless another is running anywhere. `close` stops it early. */
  sweep(): Promise<Sweep> {
    const sweeping = sweep(this.#context, this.#closing.signal);
    this.#sweeping = Promise.allSettled([this.#sweeping, sweeping]).then(() => {});
    return sweeping;
  }

  /** Commits what is queued, then disconnects. */
  async close(): Promise<void> {
    this.#closing.abort();
    await this.#sweeping;
    await this.#context.group.idle();
    await this.#context.driver.close();
  }
}
