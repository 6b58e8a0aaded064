import { setTimeout as sleep } from 'node:timers/promises';
import { BUCKET_ADVICE, type Store, StoreError } from '@strongroom/vcon-store';
import type { Services } from './context.ts';
import { explain } from './log.ts';

const ANSWER_TIMEOUT_MS = 3000;

const bucketRole = (store: Store) =>
  Promise.race([store.recovery.bucketRole(), sleep(ANSWER_TIMEOUT_MS, 'silent' as const, { ref: false })]);

/** What the operator must do before a restored store can use its bucket. One that is down is left to `serve`. */
export async function bucketWarnings(store: Store): Promise<string[]> {
  try {
    const role = await bucketRole(store);
    return role === 'copy' || role === 'unconfirmed' ? [BUCKET_ADVICE[role]] : [];
  } catch (error) {
    if (error instanceof StoreError) return [];
    return [
      `No server will start yet: ${explain(error)} A store restored from a backup has its bodies in its database. ` +
        'Give it a new prefix and run storage move-objects. Delete the old prefix once no other store uses it.',
    ];
  }
}

/** Stops a start whose bucket is wrongly set up. One that does not answer is only logged, as most requests need none. */
export async function checkBucket({ store, log }: Services): Promise<void> {
  try {
    const role = await bucketRole(store);
    if (role === 'copy') log.warn('bucket read-only', { advice: BUCKET_ADVICE.copy });
    if (role === 'unconfirmed') log.warn('bucket has no owner', { advice: BUCKET_ADVICE.unconfirmed });
    if (role === 'silent') log.warn('bucket unavailable', { error: 'It has not answered yet.' });
  } catch (error) {
    if (!(error instanceof StoreError)) throw error;
    log.warn('bucket unavailable', { error: explain(error) });
  }
}
