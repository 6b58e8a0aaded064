import type { Entry } from '../commit/ledger.ts';
import type { Lookup } from '../commit/lookups.ts';
import type { Acting } from '../context.ts';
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

export async function record(acting: Acting, event: AuditEvent): Promise<void> {
  const { context, tenant, actor } = acting;
  const { action, status } = event;
  const isRefusal = (status ?? 0) >= 400;
  try {
    if (isRefusal && !context.refusals.admit(acting)) await count(acting, { action, status });
    else await context.group.run({ tenant, decide: (ledger) => ledger.record({ ...event, actor }) });
  } catch (error) {
    // A refusal is not lost for want of its own log.
    if (!(error instanceof TenantClosedError) || tenant === SERVER || !isRefusal) throw error;
    await record({ ...acting, tenant: SERVER }, event);
  }
}

export function count({ context, tenant, actor }: Acting, event: AuditEvent, events = 1): Promise<void> {
  return context.group.run<void, AuditRow[]>({
    tenant,
    load: (lookups) => lookups.find(RECENT_COUNTS, actor),
    decide: (ledger, recent) => ledger.count({ ...event, actor }, recent, events),
  });
}

/** Records why an attempt failed, then throws that error, or `audit-failed` if the record could not be written. */
export async function recordFailure(acting: Acting, attempt: Attempt, error: unknown): Promise<never> {
  if (!(error instanceof StoreError) || error.code === 'audit-failed') throw error;
  const recording = record(acting, { ...attempt, status: error.status });
  // An unreachable database is its own explanation, and the client need not wait for it to time out twice.
  if (error.code === 'unavailable') recording.catch(() => {});
  else await recording;
  throw error;
}

/** Runs work that changes nothing, and holds back its result until its record is on disk. */
export async function recorded<T>(acting: Acting, attempt: Attempt, work: () => Promise<T>): Promise<T> {
  const result = await work().catch((error) => recordFailure(acting, attempt, error));
  await record(acting, { ...attempt, status: 200 });
  return result;
}
