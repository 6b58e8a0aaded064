import { type BackgroundLoop, startLoop } from '../background-loop.ts';
import { WAIT_CAUSES } from '../retention/schedule.ts';
import type { Waiting } from '../retention/waiting.ts';
import type { Store } from '../store.ts';

const SWEEP_RETRY_MS = 60_000;
const INDEX_INTERVAL_MS = 1000;
const INDEX_RETRY_MS = 30_000;
const DAY_MS = 86_400_000;

type Log = Record<
  'info' | 'warn' | 'error',
  (message: string, fields: Record<string, string | number | Error | null | undefined>) => void
>;

export interface MaintenanceOptions {
  /** No line names a tenant. */
  log: Log;
  purgeIntervalSeconds: number;
  /** How long an erasure may await key rotation before it is warned of. */
  rotationWarnSeconds: number;
  onSweep(purged: number, failures: number): void;
}

const asError = (error: unknown) => (error instanceof Error ? error : String(error));

/** What a server does in the background: it purges, keeps the search indexes current, and warns of overdue rotations. */
export function startMaintenance(store: Store, options: MaintenanceOptions): BackgroundLoop {
  const loops = [sweepLoop, rotationLoop, indexLoop].map((start) => start(store, options));
  return { stop: async () => void (await Promise.all(loops.map((loop) => loop.stop()))) };
}

function sweepLoop(store: Store, { log, purgeIntervalSeconds, onSweep }: MaintenanceOptions): BackgroundLoop {
  const intervalMs = purgeIntervalSeconds * 1000;
  async function step(signal: AbortSignal) {
    const { swept, purged, failures, clockJump } = await store.sweep({ intervalSeconds: purgeIntervalSeconds });
    onSweep(purged, failures.length);
    if (clockJump) log.warn('the clock jumped, or no server was running', { ...clockJump });
    if (swept && !signal.aborted) logWaiting(log, await store.waiting());
    if (swept) log.info('purge sweep', { purged, failed: failures.length });
    for (const failure of failures) log.error('purge failed', { error: asError(failure) });
    return swept ? intervalMs : undefined;
  }
  return startLoop(step, {
    // A sweep that failed, or met the lease of a server that may have died, is tried again soon.
    intervalMs: Math.min(intervalMs, SWEEP_RETRY_MS),
    onError(error) {
      onSweep(0, 1);
      log.error('purge sweep failed', { error: asError(error) });
    },
  });
}

/** Follows the writes and settings of every process on the database. */
function indexLoop(store: Store, { log }: MaintenanceOptions): BackgroundLoop {
  const onError = (error: unknown) => log.warn('indexing failed', { error: asError(error) });
  async function step() {
    const { failures } = await store.updateSearchIndexes();
    for (const failure of failures) onError(failure);
    return failures.length > 0 ? INDEX_RETRY_MS : INDEX_INTERVAL_MS;
  }
  return startLoop(step, { intervalMs: INDEX_RETRY_MS, onError });
}

/** Warns at the start, and then daily, while something purged long ago can still be read from an old copy. */
function rotationLoop(store: Store, { log, rotationWarnSeconds }: MaintenanceOptions): BackgroundLoop {
  async function step() {
    const threshold = Date.now() - rotationWarnSeconds * 1000;
    const overdue = (await store.rotationBacklog()).filter(({ oldest }) => oldest && Date.parse(oldest) < threshold);
    if (overdue.length === 0) return;
    log.warn('rotation overdue', {
      tenants: overdue.filter(({ tenant }) => tenant !== null).length,
      removed_tenants: overdue.find(({ tenant }) => tenant === null)?.count ?? 0,
      advice: 'run check to see which, then rekey tenant for each, then rekey master',
    });
  }
  const onError = (error: unknown) => log.error('cannot look for overdue rotations', { error: asError(error) });
  return startLoop(step, { intervalMs: DAY_MS, onError });
}

/** One line for all tenants. */
export function logWaiting(log: Log, found: Waiting[]): void {
  if (found.length > 0) log.warn('purges wait', { ...totalWaiting(found), advice: 'run purge list to see where' });
}

export const totalWaiting = (found: Waiting[]) => ({
  versions: found.reduce((sum, { versions }) => sum + versions, 0),
  causes: WAIT_CAUSES.filter((cause) => found.some(({ causes }) => causes.includes(cause))).join(),
  first_purge_at: found.map((waiting) => waiting.first_purge_at).sort()[0],
});
