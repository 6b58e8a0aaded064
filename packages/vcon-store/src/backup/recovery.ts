import { record } from '../audit/record.ts';
import type { Context } from '../context.ts';
import { SetupError } from '../errors.ts';
import { SERVER } from '../ids.ts';
import { type Replayed, type ReplayOptions, replayJournal } from '../journal/replay.ts';
import type { BucketRole } from '../objects/claim.ts';
import { storeIdOf } from './identity.ts';

/** For when a database has been copied, moved or put back. */
export class Recovery {
  readonly #context: Context;

  constructor(context: Context) {
    this.#context = context;
  }

  storeId(): Promise<string> {
    return storeIdOf(this.#context.driver, this.#context.keyring);
  }

  /** How many versions were stored after a time, which is RFC 3339. This reads every version's row. */
  async countStoredAfter(time: string): Promise<number> {
    const text = 'SELECT count(*) AS versions FROM versions WHERE stored_at > $1';
    const [row] = await this.#context.driver.query<{ versions: number }>(text, (Date.parse(time) + 1) * 1000);
    return row?.versions ?? 0;
  }

  /** Undefined without a bucket. Throws `bad-bucket` if it is unfit or not this store's, or else `unavailable`. */
  async bucketRole(): Promise<BucketRole | undefined> {
    return this.#context.objects.bucket?.role();
  }

  /** From now on this database alone may write to the bucket and delete from it. */
  async claimBucket(actor: string): Promise<void> {
    const context = this.#context;
    if (!context.objects.bucket) throw new SetupError('bad-bucket', 'There is no [storage.s3] to claim.');
    await context.objects.bucket.takeOver();
    await record({ ...context, tenant: SERVER, actor }, { action: 'bucket_claim', status: 200 });
  }

  /** For a database that was restored with other tools than ours. */
  finishRestore(options: ReplayOptions): Promise<Replayed> {
    return replayJournal(this.#context, options);
  }
}
