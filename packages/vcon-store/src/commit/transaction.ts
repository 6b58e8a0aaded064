import { type Keyring, TenantClosedError, unknownTenant } from '../crypto/keyring.ts';
import { type Driver, type Session, StatementError } from '../db/driver.ts';
import { StoreError } from '../errors.ts';
import { tenantNumber } from '../ids.ts';
import type { Micros } from '../time.ts';
import { type TenantRow, TenantTransaction } from './tenant-transaction.ts';

export interface Database {
  driver: Driver;
  keyring: Keyring;
  now: () => Micros;
}

export interface Transaction extends Session {
  /**
   * Locks tenants until the commit. Statements issued after this call, even before it resolves, run under the locks.
   * Only a holder of the server's lock may call it twice, which rules out deadlock.
   */
  lockAll(ids: string[]): Promise<Map<string, TenantTransaction | StoreError>>;
  lock(id: string): Promise<TenantTransaction>;
}

/** Runs `work` in a transaction of its own. Changes and the audit records of the tenants it locks are one commit. */
export async function transact<T>(database: Database, work: (tx: Transaction) => Promise<T>): Promise<T> {
  const { driver, keyring, now } = database;
  const locked = new Map<string, TenantTransaction | StoreError>();

  async function begin(session: Session, id: string, row: TenantRow | undefined) {
    if (!row) return unknownTenant();
    const tenant = row.state === 'active' && (await keyring.openIfPossible(session, id, row.revision));
    return tenant ? new TenantTransaction(tenant, row, session, now) : new TenantClosedError();
  }

  async function lockAll(session: Session, ids: string[]) {
    const wanted = new Set(ids.filter((id) => !locked.has(id)));
    const rows = await session.query<TenantRow>(
      'SELECT * FROM tenants WHERE tenant = ANY($1) ORDER BY tenant FOR UPDATE',
      [...wanted].map(tenantNumber),
    );
    const byId = new Map(rows.map((row) => [row.id, row]));
    for (const id of wanted) locked.set(id, await begin(session, id, byId.get(id)));
    return locked;
  }

  try {
    return await driver.transaction(async (session) => {
      // The driver may run this again, after a full disk.
      locked.clear();
      const result = await work({
        ...session,
        lockAll: (ids) => lockAll(session, ids),
        lock: async (id) => requireLocked(await lockAll(session, [id]), id),
      });
      for (const tenantTx of locked.values()) if (tenantTx instanceof TenantTransaction) tenantTx.close();
      return result;
    });
  } catch (error) {
    if (!(error instanceof StatementError)) throw error;
    const message = 'The audit record could not be written, so nothing was done.';
    throw new StoreError('audit-failed', message, { cause: error.cause });
  }
}

export function requireLocked(locked: Map<string, TenantTransaction | StoreError>, id: string): TenantTransaction {
  const tenantTx = locked.get(id);
  if (tenantTx instanceof TenantTransaction) return tenantTx;
  throw tenantTx ?? unknownTenant();
}
