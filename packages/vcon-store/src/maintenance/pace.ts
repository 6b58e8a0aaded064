import { setTimeout as sleep } from 'node:timers/promises';

/** Comes between the slices of a long job. A timer, because a process waiting for SQLite's lock has to poll for it. */
export const pause = () => sleep(3);

export interface LongJob {
  /** Stops the job between two slices, with the signal's reason. Running it again finishes it. */
  signal?: AbortSignal | undefined;
  onProgress?: ((done: number, total: number) => void) | undefined;
}
