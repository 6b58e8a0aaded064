import { setTimeout as sleep } from 'node:timers/promises';
import { NOT_THE_OWNER, StoreError } from '@strongroom/vcon-store';
import type { Services } from './context.ts';
import { explain } from './log.ts';

const ANSWER_TIMEOUT_MS = 3000;

/** Stops a start whose bucket is wrongly set up. One that does not answer is only logged, as most requests need none. */
export async function checkBucket({ store, log }: Services): Promise<void> {
  const timeout = sleep(ANSWER_TIMEOUT_MS, 'silent' as const, { ref: false });
  try {
    const standing = await Promise.race([store.recovery.bucketStanding(), timeout]);
    if (standing === 'copy') log.warn('bucket read-only', { advice: NOT_THE_OWNER });
    if (standing === 'silent') log.warn('bucket unavailable', { error: 'It has not answered yet.' });
  } catch (error) {
    if (!(error instanceof StoreError)) throw error;
    log.warn('bucket unavailable', { error: explain(error) });
  }
}
