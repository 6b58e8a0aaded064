import { setTimeout as sleep } from 'node:timers/promises';
import type { Services } from './context.ts';
import { explain } from './log.ts';
import type { Metrics } from './metrics.ts';
import { logWaiting } from './operations/waiting.ts';

const RETRY_SECONDS = 60;

/** Sweeps until the signal aborts, and after each sweep warns of the purges that wait. */
export async function keepSwept(services: Services, metrics: Metrics, signal: AbortSignal): Promise<void> {
  const { config, store, log } = services;
  await warnOfIgnoredDefault(services).catch(() => {});
  while (!signal.aborted) {
    // A sweep that failed, or met the lease of a server that may have died, is tried again soon.
    let seconds = Math.min(config.purge_interval, RETRY_SECONDS);
    try {
      const { swept, purged, failures, clockJump } = await store.sweep({ intervalSeconds: config.purge_interval });
      metrics.purged.inc(purged);
      metrics.sweepFailures.inc(failures.length);
      if (clockJump) log.warn('the clock jumped, or no server was running', { ...clockJump });
      if (swept && !signal.aborted) logWaiting(log, await store.waiting());
      if (swept) log.info('purge sweep', { purged, failed: failures.length });
      if (swept) seconds = config.purge_interval;
      for (const failure of failures) log.error('purge failed', { error: explain(failure) });
    } catch (error) {
      metrics.sweepFailures.inc();
      log.error('purge sweep failed', { error: explain(error) });
    }
    await sleep(seconds * 1000, undefined, { signal }).catch(() => {});
  }
}

async function warnOfIgnoredDefault({ config: { retention_default: file }, store, log }: Services): Promise<void> {
  const kept = file && (await store.defaultRetention());
  if (kept === file) return;
  log.warn('retention_default is ignored, because the store has its own', {
    file,
    store: kept,
    remedy: `vcon-server retention set-default ${file}`,
  });
}
