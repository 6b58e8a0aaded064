import type { TenantContext } from './context.ts';
import type { Sql } from './db/driver.ts';

/** A small request needs about ten turns of the event loop, and waits for one slice in each. */
const SLICE_MS = 0.5;

type Job = Pick<TenantContext, 'signal'> & { tenant: string };

// The event loop belongs to the process, so this state does too.
let sliceEnds = 0;
/** In round-robin order: a tenant that is served moves to the end. */
const sleepers = new Map<string, (() => void)[]>();

function startSlice(): void {
  const [tenant, queue] = sleepers.entries().next().value as [string, (() => void)[]];
  sleepers.delete(tenant);
  queue.shift()?.();
  if (queue.length > 0) sleepers.set(tenant, queue);
  if (sleepers.size > 0) setImmediate(startSlice);
  sliceEnds = performance.now() + SLICE_MS;
}

/**
 * Await this between the steps of long work. All such work in the process shares one short time slice per turn of the
 * event loop, and tenants take the slices in rotation. Throws the signal's reason once the client has left.
 */
export async function yieldIfDue({ tenant, signal }: Job): Promise<void> {
  signal?.throwIfAborted();
  if (performance.now() < sliceEnds) return;
  await new Promise<void>((wake) => {
    if (sleepers.size === 0) setImmediate(startSlice);
    sleepers.get(tenant)?.push(wake) ?? sleepers.set(tenant, [wake]);
  });
  signal?.throwIfAborted();
}

/**
 * Waits until a search, listing or audit read may run its next query, and resolves to the function that gives the slot
 * back. The slots are few, so that these leave database connections and memory for other requests.
 */
export async function acquireScanSlot(context: TenantContext): Promise<() => void> {
  const release = await context.scanSlots.acquire(context.tenant, 1, context.signal);
  await yieldIfDue(context).catch((error) => {
    release();
    throw error;
  });
  return release;
}

/** Runs one query of a scan in a slot. */
export async function inScanSlot<T>(context: TenantContext, query: () => Promise<T>): Promise<T> {
  const release = await acquireScanSlot(context);
  try {
    return await query();
  } finally {
    release();
  }
}

/** The database for a scan: each query waits for a slot. */
export const scanSql = (context: TenantContext): Sql => ({
  query: (text, ...parameters) => inScanSlot(context, () => context.driver.query(text, ...parameters)),
});

/** For long work on a connection of its own: each query waits for a time slice, and stops if the client has left. */
export const pacedSql = (job: Job, sql: Sql): Sql => ({
  query: (text, ...parameters) => yieldIfDue(job).then(() => sql.query(text, ...parameters)),
});
