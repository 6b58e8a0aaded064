import { Admin } from './admin/admin.ts';
import { Authenticator, type Caller } from './admin/authenticator.ts';
import { describeTenant, type TenantInfo } from './admin/tenants.ts';
import { AuditLog } from './audit/log.ts';
import { Recovery } from './backup/recovery.ts';
import { transact } from './commit/transaction.ts';
import type { Context } from './context.ts';
import { unknownTenant } from './crypto/keyring.ts';
import type { Migration } from './db/migrate.ts';
import { newId, SERVER } from './ids.ts';
import { type Backlog, rotationBacklog } from './maintenance/backlog.ts';
import { type CheckOptions, type CheckReport, check } from './maintenance/check.ts';
import { Lease } from './maintenance/leases.ts';
import type { LongJob } from './maintenance/pace.ts';
import { type Sweep, type SweepOptions, sweep } from './maintenance/sweep.ts';
import type { RequestScope } from './memory/budget.ts';
import { type Moved, moveObjects } from './objects/move.ts';
import { openContext, type StoreOptions } from './open.ts';
import { adoptDefault, defaultRetention } from './retention/changes.ts';
import { findAllWaiting, type TenantWaiting } from './retention/waiting.ts';
import { type Indexing, updateIndexes } from './search/indexer.ts';
import { TenantStore } from './tenant-store.ts';

/**
 * Opens a store, setting up or migrating its database. Any number of processes may have one open at once.
 *
 * @example
 * const store = await openStore({ database: { directory: 'data' }, masterKey });
 * const { id, tenant } = await store.authenticate(token);
 * if (tenant) await store.tenant(tenant, id).create({ bytes });
 */
export async function openStore(options: StoreOptions): Promise<Store> {
  const { context, migration } = await openContext(options);
  const store = new Store(context, migration);
  try {
    await adoptDefault(context, options.retentionDefault, migration.from !== migration.to);
  } catch (error) {
    await store.close();
    throw error;
  }
  return store;
}

/** An `actor` is what the audit log calls whoever acts: a key's id, or `cli`. */
export class Store {
  /** The schema versions before and after opening. */
  readonly migration: Migration;
  readonly recovery: Recovery;
  readonly #context: Context;
  readonly #authenticator: Authenticator;
  readonly #closing = new AbortController();
  #serverLease: Lease | undefined;
  #backgroundJobs: Promise<unknown> | undefined;

  constructor(context: Context, migration: Migration) {
    this.migration = migration;
    this.recovery = new Recovery(context);
    this.#context = context;
    this.#authenticator = new Authenticator(context);
  }

  /** Throws `unauthorized` or `key-expired`, having counted the failure in the right log. */
  authenticate(token: string | undefined): Promise<Caller> {
    return this.#authenticator.authenticate(token);
  }

  /** Cheap enough to call for each request. Its operations throw `unknown-tenant` if there is no such tenant. */
  tenant(id: string, actor: string, { signal, memory }: RequestScope = {}): TenantStore {
    if (id === SERVER) throw unknownTenant();
    // The spread is last because V8 is slow to add properties after one, and this runs for every request.
    return new TenantStore({ tenant: id, actor, signal, memory, ...this.#context });
  }

  admin(actor: string, { signal }: RequestScope = {}): Admin {
    return new Admin({ ...this.#context, tenant: SERVER, actor, signal });
  }

  /** A tenant's log, or with null the admin log: `store.log(caller.tenant, caller.id)` is the caller's own. */
  log(tenant: string | null, actor: string, { signal }: RequestScope = {}): AuditLog {
    if (tenant === SERVER) throw unknownTenant();
    return new AuditLog({ ...this.#context, tenant: tenant ?? SERVER, actor, signal });
  }

  /** A tenant's settings. This leaves no record. */
  async describeTenant(id: string): Promise<TenantInfo> {
    if (id === SERVER) throw unknownTenant();
    return describeTenant(await this.#context.keyring.find(this.#context.driver, id));
  }

  /**
   * Resolves while the database answers and opens with this process's master key. For a server it must accept a write
   * too.
   */
  async ping(): Promise<void> {
    await this.#context.keyring.find(this.#context.driver, SERVER);
    await this.#serverLease?.take();
  }

  /** Shared commits since opening, and the operations that they carried. */
  get totals(): { commits: number; jobs: number } {
    return { ...this.#context.group.totals };
  }

  /** Brings the tenants' search indexes up to date. No search depends on it but for speed. `close` stops it early. */
  updateSearchIndexes(): Promise<Indexing> {
    return this.#awaitedOnClose(updateIndexes(this.#context, this.#closing.signal));
  }

  #awaitedOnClose<Result>(job: Promise<Result>): Promise<Result> {
    this.#backgroundJobs = Promise.allSettled([this.#backgroundJobs, job]).then(() => {});
    return job;
  }

  /** One purge sweep, unless another is running anywhere. `close` stops it early. */
  sweep(options: SweepOptions = {}): Promise<Sweep> {
    return this.#awaitedOnClose(sweep(this.#context, options, this.#closing.signal));
  }

  /** The tenants in which purges wait. This leaves no record. */
  waiting(): Promise<TenantWaiting[]> {
    return findAllWaiting(this.#context);
  }

  /** Null in a store from before schema 3 that was never given one. This leaves no record. */
  defaultRetention(): Promise<string | null> {
    return defaultRetention(this.#context);
  }

  /** Opens every kept version and reports what is wrong. This leaves no record. */
  check(options: CheckOptions = {}): Promise<CheckReport> {
    return check(this.#context, options);
  }

  /** Moves the bodies that are in the database to the bucket, beside live servers. */
  moveObjects(job: LongJob = {}): Promise<Moved[]> {
    return moveObjects(this.#context, job);
  }

  rotationBacklog(): Promise<Backlog[]> {
    return rotationBacklog(this.#context);
  }

  /** A data directory has one server at a time. Commands need no claim, and nor does PostgreSQL. */
  claimDataDirectory(): void {
    this.#context.driver.claim();
  }

  /** Tells other processes that a server runs here until `close`, so that no rotation retires its master key. */
  async announceServer(): Promise<void> {
    const { driver, keyring } = this.#context;
    const lease = new Lease(driver, `server ${newId()}`, keyring.masterKeyIds.join());
    await lease.take();
    const former = this.#serverLease;
    this.#serverLease = lease;
    await former?.release();
    // Waits for a rotation that is finishing right now, and fails if that one has not counted this server.
    await transact(this.#context, (tx) => tx.lock(SERVER));
  }

  /** Of the master keys that this process has been given. */
  get masterKeyIds(): string[] {
    return this.#context.keyring.masterKeyIds;
  }

  /** Starts to use another master key, as on SIGHUP, and gives its id. One that is not valid changes nothing. */
  async loadMasterKey(masterKey: Uint8Array): Promise<string> {
    const id = await this.#context.keyring.load(this.#context.driver, masterKey);
    if (this.#serverLease) await this.announceServer();
    return id;
  }

  /** Commits what is queued, then disconnects. */
  async close(): Promise<void> {
    this.#closing.abort();
    await this.#backgroundJobs;
    await this.#context.group.idle();
    await this.#serverLease?.release();
    await this.#context.driver.close();
    this.#context.objects.close();
    await this.#context.parser.close();
  }
}
