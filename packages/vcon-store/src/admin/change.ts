import { type Attempt, recordFailure } from '../audit/record.ts';
import { Ledger } from '../commit/ledger.ts';
import { type Transaction, transact } from '../commit/transaction.ts';
import type { Acting } from '../context.ts';
import { unknownTenant } from '../crypto/keyring.ts';
import { isId, SERVER, tenantNumber } from '../ids.ts';

/** Runs an administrative change. These take the server's lock first, so they happen one at a time. */
export function administer<T>(
  acting: Acting,
  attempt: Attempt,
  change: (tx: Transaction, server: Ledger) => Promise<T>,
): Promise<T> {
  return transact(acting.context, async (tx) => change(tx, await tx.lock(SERVER))).catch((error) =>
    recordRefusal(acting, attempt, error),
  );
}

/** A tenant's administrator is on record in the admin log as well as in the tenant's. */
export async function recordRefusal(acting: Acting, attempt: Attempt, error: unknown): Promise<never> {
  const logs = [...new Set([SERVER, acting.tenant])];
  const outcomes = await Promise.allSettled(logs.map((tenant) => recordFailure({ ...acting, tenant }, attempt, error)));
  throw outcomes.map((outcome) => outcome.status === 'rejected' && outcome.reason).find((e) => e !== error) ?? error;
}

/** A client's text becomes a record's target only if it is an id. */
export const aboutTenant = (action: string, id: string): Attempt => ({ action, target: isId(id) ? id : null });

export async function lockTenant(tx: Transaction, id: string): Promise<Ledger> {
  const active = await tx.query("SELECT 1 FROM tenants WHERE tenant = $1 AND state = 'active'", tenantNumber(id));
  if (id === SERVER || active.length === 0) throw unknownTenant();
  return tx.lock(id);
}

/** Every tenant that opens, for a holder of the server's lock. */
export async function lockEveryTenant(tx: Transaction): Promise<Ledger[]> {
  const active = await tx.query<{ id: string }>("SELECT id FROM tenants WHERE tenant > 0 AND state = 'active'");
  const ledgers = await tx.lockAll(active.map(({ id }) => id));
  return active.map(({ id }) => ledgers.get(id)).filter((ledger) => ledger instanceof Ledger);
}
