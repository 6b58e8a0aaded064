import type { Context } from '../context.ts';
import { inSnapshot } from '../db/driver.ts';
import { newId } from '../ids.ts';
import { Lease } from '../maintenance/leases.ts';
import type { Storage } from '../objects/parts.ts';

/** The store at one instant, bodies included: while the lease is held, nothing is removed from the bucket. */
export async function whileFrozen<T>({ driver, objects }: Context, read: (frozen: Storage) => Promise<T>): Promise<T> {
  const lease = new Lease(driver, `snapshot ${newId()}`, 'reader');
  // Without a bucket it writes nothing, so that it works on a full disk.
  if (objects.bucket) await lease.take();
  try {
    return await inSnapshot(driver, (sql) =>
      read({ sql, objects: { blobStore: (location) => objects.blobStore(location, sql) } }),
    );
  } finally {
    if (objects.bucket) await lease.release();
  }
}
