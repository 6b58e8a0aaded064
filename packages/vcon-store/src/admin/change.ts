import type { AuditAction } from '../audit/actions.ts';
import { type Attempt, recordFailure } from '../audit/record.ts';
import { TenantTransaction } from '../commit/tenant-transaction.ts';
import { type Transaction, transact } from '../commit/transaction.ts';
import type { TenantContext } from '../context.ts';
import { unknownTenant } from '../crypto/keyring.ts';
import { isId, SERVER, tenantNumber } from '../ids.ts';

/** Runs an administrative change. These take the server's lock first, so they happen one at a time. */
export function administer<T>(
  context: TenantContext,
  attempt: Attempt,
  change: (tx: Transaction, server: TenantTransaction) => Promise<T>,
): Promise<T> {
  return transact(context, async (tx) => change(tx, await tx.lock(SERVER))).catch((error) =>
    recordRefusal(context, attempt, error),
  );
}

/** Records a refusal in the admin log, and also in the tenant's log if its own administrator was refused. */
export async function recordRefusal(context: TenantContext, attempt: Attempt, error: unknown): Promise<never> {
  const logs = [...new Set([SERVER, context.tenant])];
  const outcomes = await Promise.allSettled(
    logs.map((tenant) => recordFailure({ ...context, tenant }, attempt, error)),
  );
  throw outcomes.map((outcome) => outcome.status === 'rejected' && outcome.reason).find((e) => e !== error) ?? error;
}

/** The id is recorded only if it is well formed, so that a client cannot put its own text in the log. */
export const aboutTenant = (action: AuditAction, id: string): Attempt => ({ action, target: isId(id) ? id : null });

export async function lockTenant(tx: Transaction, id: string): Promise<TenantTransaction> {
  const active = await tx.query("SELECT 1 FROM tenants WHERE tenant = $1 AND state = 'active'", tenantNumber(id));
  if (id === SERVER || active.length === 0) throw unknownTenant();
  return tx.lock(id);
}

/** Locks every tenant whose keys can be opened. The caller must hold the server's lock. */
export async function lockEveryTenant(tx: Transaction): Promise<TenantTransaction[]> {
  const active = await tx.query<{ id: string }>("SELECT id FROM tenants WHERE tenant > 0 AND state = 'active'");
  const locked = await tx.lockAll(active.map(({ id }) => id));
  return active.map(({ id }) => locked.get(id)).filter((tenantTx) => tenantTx instanceof TenantTransaction);
}
