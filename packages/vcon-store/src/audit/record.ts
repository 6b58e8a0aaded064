import type { Lookup } from '../commit/lookups.ts';
import type { Entry } from '../commit/tenant-transaction.ts';
import type { TenantContext } from '../context.ts';
import { TenantClosedError } from '../crypto/keyring.ts';
import { StoreError } from '../errors.ts';
import { SERVER } from '../ids.ts';
import type { AuditRow } from './chain.ts';

export type AuditEvent = Omit<Entry, 'actor'>;
export type Attempt = Omit<AuditEvent, 'status'>;

const RECENT_COUNTS: Lookup<AuditRow> = {
  text: `SELECT * FROM audit /* INDEXED BY audit_counted */
         WHERE tenant = $1 AND kind = 1 AND actor = ANY($2) AND at = (SELECT open_minute FROM tenants WHERE tenant = $1)`,
  keyOf: (row) => row.actor,
};

export async function record(context: TenantContext, event: AuditEvent): Promise<void> {
  const { tenant, actor } = context;
  const { action, status } = event;
  const isRefusal = (status ?? 0) >= 400;
  try {
    if (isRefusal && !context.refusals.admit(context)) await count(context, { action, status });
    else await context.group.run({ tenant, decide: (tenantTx) => tenantTx.record({ ...event, actor }) });
  } catch (error) {
    // If the tenant's log cannot be opened, a refusal goes to the admin log instead.
    if (!(error instanceof TenantClosedError) || tenant === SERVER || !isRefusal) throw error;
    await record({ ...context, tenant: SERVER }, event);
  }
}

export function count(context: TenantContext, event: AuditEvent, events = 1): Promise<void> {
  const { tenant, actor } = context;
  return context.group.run<void, AuditRow[]>({
    tenant,
    load: (lookups) => lookups.find(RECENT_COUNTS, actor),
    decide: (tenantTx, recent) => tenantTx.count({ ...event, actor }, recent, events),
  });
}

/** Records why an attempt failed, then throws that error, or `audit-failed` if the record could not be written. */
export async function recordFailure(context: TenantContext, attempt: Attempt, error: unknown): Promise<never> {
  if (!(error instanceof StoreError) || error.code === 'audit-failed') throw error;
  const recording = record(context, { ...attempt, status: error.status });
  // Not awaited if the database is unreachable, or the client would wait through a second timeout.
  if (error.code === 'unavailable') recording.catch(() => {});
  else await recording;
  throw error;
}

/** Runs work that changes nothing, and holds back its result until its record is on disk. */
export async function recorded<T>(context: TenantContext, attempt: Attempt, work: () => Promise<T>): Promise<T> {
  const result = await work().catch((error) => recordFailure(context, attempt, error));
  await record(context, { ...attempt, status: 200 });
  return result;
}
