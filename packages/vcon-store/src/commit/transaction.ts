import { type Keyring, TenantClosedError, unknownTenant } from '../crypto/keyring.ts';
import { DiskFullError, type Driver, type Session, StatementError } from '../db/driver.ts';
import { StoreError } from '../errors.ts';
import { tenantNumber } from '../ids.ts';
import type { Micros } from '../time.ts';
import { type TenantRow, TenantTransaction } from './tenant-transaction.ts';

export interface Database {
  driver: Driver;
  keyring: Keyring;
  now: () => Micros;
}

/** By tenant id. The error says why that tenant cannot be used. */
type Locked = Map<string, TenantTransaction | StoreError>;

export interface Transaction extends Session {
  /**
   * Locks tenants until the commit. Statements issued after this call, even before it resolves, run under the locks.
   * Only a holder of the server's lock may call it twice, which rules out deadlock.
   */
  lockAll(ids: string[]): Promise<Locked>;
  /**
   * As `lockAll`, but without waiting: a tenant that another transaction holds is left out, and so is an unknown one.
   */
  tryLockAll(ids: string[]): Promise<Locked>;
  lock(id: string): Promise<TenantTransaction>;
}

/** Runs `work` in a transaction of its own. Changes and the audit records of the tenants it locks are one commit. */
export async function transact<T>(database: Database, work: (tx: Transaction) => Promise<T>): Promise<T> {
  const { driver, keyring, now } = database;
  const locked: Locked = new Map();

  async function begin(session: Session, row: TenantRow) {
    const tenant = row.state === 'active' && (await keyring.openIfPossible(session, row.id, row.revision));
    return tenant ? new TenantTransaction(tenant, row, session, now) : new TenantClosedError();
  }

  async function lockAll(session: Session, ids: string[], mode = 'FOR UPDATE') {
    const wanted = new Set(ids.filter((id) => !locked.has(id)));
    const rows = await session.query<TenantRow>(
      `SELECT * FROM tenants WHERE tenant = ANY($1) ORDER BY tenant ${mode}`,
      [...wanted].map(tenantNumber),
    );
    for (const row of rows) if (wanted.has(row.id)) locked.set(row.id, await begin(session, row));
    return locked;
  }

  try {
    return await driver.transaction(async (session) => {
      // The driver may run this again, after a full disk or a wait for a lock.
      locked.clear();
      const result = await work({
        ...session,
        lockAll: (ids) => lockAll(session, ids),
        tryLockAll: (ids) => lockAll(session, ids, 'FOR UPDATE SKIP LOCKED'),
        lock: async (id) => requireLocked(await lockAll(session, [id]), id),
      });
      for (const tenantTx of locked.values()) if (tenantTx instanceof TenantTransaction) tenantTx.close();
      return result;
    });
  } catch (error) {
    if (!(error instanceof StatementError)) throw error;
    const { cause } = error;
    const message =
      cause instanceof DiskFullError ? cause.message : 'The audit record could not be written, so nothing was done.';
    throw new StoreError('audit-failed', message, { cause });
  }
}

export function requireLocked(locked: Locked, id: string): TenantTransaction {
  const tenantTx = locked.get(id);
  if (tenantTx instanceof TenantTransaction) return tenantTx;
  throw tenantTx ?? unknownTenant();
}
