import { setTimeout as sleep } from 'node:timers/promises';
import type { Services } from './context.ts';
import { explain } from './log.ts';

const INTERVAL_MS = 1000;
const RETRY_MS = 30_000;

/** Follows the writes and settings of every process on the database, until the signal. */
export async function keepIndexed({ store, log }: Services, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const { failures } = await store.updateSearchIndexes().catch((error: unknown) => ({ failures: [error] }));
    for (const failure of failures) log.warn('indexing failed', { error: explain(failure) });
    await sleep(failures.length > 0 ? RETRY_MS : INTERVAL_MS, undefined, { signal }).catch(() => {});
  }
}
