import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Await this between a long job's transactions. It sleeps, so that another process polling for SQLite's lock gets it.
 */
export const pause = () => sleep(3);

export interface LongJob {
  /** Stops the job between two slices, with the signal's reason. Running it again finishes it. */
  signal?: AbortSignal | undefined;
  onProgress?: ((done: number, total: number) => void) | undefined;
}
