import { setTimeout as sleep } from 'node:timers/promises';
import type { Services } from './context.ts';
import { explain } from './log.ts';

const DAY_MS = 86_400_000;

/** Warns at the start, and then daily, while something purged long ago can still be read from an old copy. */
export async function keepWarningOfRotation({ config, store, log }: Services, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    try {
      const threshold = Date.now() - config.rotation_warn * 1000;
      const overdue = (await store.rotationBacklog()).filter(({ oldest }) => oldest && Date.parse(oldest) < threshold);
      if (overdue.length > 0) {
        log.warn('rotation overdue', {
          tenants: overdue.filter(({ tenant }) => tenant !== null).length,
          removed_tenants: overdue.find(({ tenant }) => tenant === null)?.count ?? 0,
          advice: 'run check to see which, then rekey tenant for each, then rekey master',
        });
      }
    } catch (error) {
      if (!signal.aborted) log.error('cannot look for overdue rotations', { error: explain(error) });
    }
    await sleep(DAY_MS, undefined, { signal }).catch(() => {});
  }
}
