import type { Driver } from '../db/driver.ts';
import { SetupError, StoreError } from '../errors.ts';
import { newId } from '../ids.ts';
import { Bucket, connectS3, type S3Config } from './s3.ts';

/** A backup leaves this out, so a restored copy cannot purge the objects of the store that it came from. */
async function claimOf(driver: Driver): Promise<string> {
  const [claim] = await driver.transaction(async (session) => {
    await session.query('INSERT INTO bucket_claim VALUES (1, $1) ON CONFLICT DO NOTHING', newId());
    return session.query<{ id: string }>('SELECT id FROM bucket_claim');
  });
  return `${JSON.stringify({ format: 1, store: claim?.id })}\n`;
}

/** Why this store may not use the bucket, if it may not. */
async function claim(bucket: Bucket, driver: Driver, config: S3Config): Promise<string | undefined> {
  const { s3, name: Bucket, prefix: Prefix } = bucket;
  if (!config.allowVersioning && (await s3.getBucketVersioning({ Bucket })).Status) {
    return 'has versioning, which would keep purged bodies. Use another bucket, or set allow_versioning = true';
  }
  const ours = await claimOf(driver);
  const address = { Bucket, Key: `${Prefix}vcon-server.claim` };
  let found = await bucket.read(address);
  if (!found) {
    if ((await driver.query("SELECT 1 FROM versions WHERE place = 's3' LIMIT 1")).length > 0) {
      return "is not where this store's objects are. Check the bucket and the prefix";
    }
    if (!(await s3.listObjectsV2({ Bucket, Prefix, MaxKeys: 1 })).Contents?.length) {
      await s3.putObject({ ...address, Body: ours, IfNoneMatch: '*' }).catch((error) => {
        // A racing starter was first, and reading its claim settles whose it is.
        if (![409, 412].includes(error.$metadata?.httpStatusCode)) throw error;
      });
    }
    found = await bucket.read(address);
  }
  if (!found) return 'holds objects that are not from this store. Choose an empty prefix';
  return Buffer.from(ours).equals(found) ? undefined : 'is claimed by another store. Choose an empty prefix';
}

/** Connects to the bucket, and marks its prefix as this store's on first use. */
export async function openBucket(driver: Driver, config: S3Config): Promise<Bucket> {
  const bucket = new Bucket(await connectS3(config), config);
  let cause: unknown;
  const objection = await claim(bucket, driver, config).catch((error) => {
    if (error instanceof StoreError) throw error;
    cause = error;
    return `cannot be used: ${error.message || error.code || error.name}`;
  });
  if (!objection) return bucket;
  bucket.s3.destroy();
  throw new SetupError('bad-bucket', `s3://${bucket.name}/${bucket.prefix} ${objection}.`, { cause });
}
