import { once } from 'node:events';
import type { Driver } from '../db/driver.ts';
import { SetupError, StoreError } from '../errors.ts';
import { newId } from '../ids.ts';
import type { BlobStore, ObjectName } from './objects.ts';
import { Bucket, connectS3, type S3Config, unreachable } from './s3.ts';

const FORMAT = 2;
/** How long a store goes on uploading after another has taken the bucket over. */
const UPLOAD_RECHECK_MS = 5000;

/** `vcon-server.claim`. Every copy of a database has the same `store`, and `owner` names one of them. */
interface Claim {
  format: number;
  store: string;
  /** Absent in format 1. */
  owner?: string;
}

/**
 * What this database may do in the bucket. A `copy` may only read. A format 1 claim names no owner, so a database
 * under one is `unconfirmed`: it goes on storing, but deletes nothing, in case it is a copy.
 */
export type BucketRole = 'owner' | 'copy' | 'unconfirmed';

export const BUCKET_ADVICE = {
  copy: 'This database is a copy, and may only read the bucket. If it has replaced the original, run vcon-server storage claim.',
  unconfirmed:
    'The bucket has no recorded owner, so nothing is deleted from it. If this database is the real one and no copy, run vcon-server storage claim.',
};

/** A backup leaves this out, so a store restored from one has no claim on the objects of the store that it came from. */
async function storeClaimId(driver: Driver): Promise<string> {
  const [claim] = await driver.query<{ id: string }>('SELECT id FROM bucket_claim');
  if (claim) return claim.id;
  await driver.transaction((session) =>
    session.query('INSERT INTO bucket_claim VALUES (1, $1) ON CONFLICT DO NOTHING', newId()),
  );
  return storeClaimId(driver);
}

function parseClaim(bytes: Uint8Array): Partial<Claim> {
  try {
    return { ...JSON.parse(Buffer.from(bytes).toString()) };
  } catch {
    return {};
  }
}

const isRefusal = (status = 0) => status >= 300 && status < 500 && status !== 408 && status !== 429;

/** A bucket that only its owner changes. Its claim is read at first use, so a store opens while S3 is down. */
export class ClaimedBucket implements BlobStore {
  readonly #bucket: Bucket;
  readonly #driver: Driver;
  readonly #closing = new AbortController();
  #mayHaveVersioning: boolean;
  #cached: { role: BucketRole; at: number } | undefined;
  #reading: Promise<BucketRole> | undefined;

  constructor(bucket: Bucket, driver: Driver, allowVersioning = false) {
    this.#bucket = bucket;
    this.#driver = driver;
    this.#mayHaveVersioning = !allowVersioning;
  }

  async get(
    name: ObjectName,
    extents: number[],
    first: number,
    end: number,
    signal?: AbortSignal,
  ): Promise<Uint8Array[]> {
    // The claim is checked first, so that a wrong bucket is reported as that, and not as lost bodies.
    await this.#cachedRole(Infinity);
    return this.#bucket.get(name, extents, first, end, signal);
  }

  async put(name: ObjectName, chunks: Uint8Array[], signal?: AbortSignal): Promise<void> {
    if ((await this.#cachedRole(UPLOAD_RECHECK_MS)) === 'copy') throw new StoreError('unavailable', BUCKET_ADVICE.copy);
    await this.#bucket.put(name, chunks, signal);
  }

  async remove(name: ObjectName, signal?: AbortSignal): Promise<void> {
    const owned = this.#requireOwner();
    await (signal ? Promise.race([owned, once(signal, 'abort')]) : owned);
    signal?.throwIfAborted();
    await this.#bucket.remove(name, signal);
  }

  /** Claims an empty prefix. Throws `bad-bucket` if the bucket is unfit or not this store's, or else `unavailable`. */
  role(): Promise<BucketRole> {
    this.#reading ??= this.#refreshRole(false).finally(() => {
      this.#reading = undefined;
    });
    return this.#reading;
  }

  /** Makes this copy of the store the owner, and so the former owner a copy. */
  async takeOver(): Promise<void> {
    await this.#refreshRole(true);
  }

  close(): void {
    this.#closing.abort();
    this.#bucket.s3.destroy();
  }

  async #cachedRole(maxAgeMs: number): Promise<BucketRole> {
    if (this.#cached && performance.now() - this.#cached.at < maxAgeMs) return this.#cached.role;
    return this.role().catch((cause) => {
      throw cause instanceof SetupError
        ? new StoreError('unavailable', 'The bucket cannot be used.', { cause })
        : cause;
    });
  }

  async #requireOwner(): Promise<void> {
    const role = await this.#cachedRole(0);
    if (role !== 'owner') throw new StoreError('unavailable', BUCKET_ADVICE[role]);
  }

  async #refreshRole(takeOver: boolean): Promise<BucketRole> {
    const role = await this.#readClaim(takeOver).catch((error) => {
      if (error instanceof StoreError || error instanceof SetupError) throw error;
      if (!isRefusal(error.$metadata?.httpStatusCode)) return unreachable(error);
      throw this.#badBucket(`cannot be used: ${error.message || error.name}`, error);
    });
    this.#cached = { role, at: performance.now() };
    return role;
  }

  #badBucket(reason: string, cause?: unknown): SetupError {
    return new SetupError('bad-bucket', `s3://${this.#bucket.name}/${this.#bucket.prefix} ${reason}.`, { cause });
  }

  async #readClaim(takeOver: boolean): Promise<BucketRole> {
    const { s3, name: Bucket, prefix: Prefix } = this.#bucket;
    const options = { abortSignal: this.#closing.signal };
    if (this.#mayHaveVersioning && (await s3.getBucketVersioning({ Bucket }, options)).Status) {
      throw this.#badBucket(
        'has versioning, which would keep purged bodies. Use another bucket, or set allow_versioning = true',
      );
    }
    this.#mayHaveVersioning = false;

    const ours: Claim = {
      format: FORMAT,
      store: await storeClaimId(this.#driver),
      owner: await this.#driver.instance(),
    };
    const address = { Bucket, Key: `${Prefix}vcon-server.claim` };
    const write = (IfNoneMatch?: '*') =>
      s3.putObject({ ...address, Body: `${JSON.stringify(ours)}\n`, IfNoneMatch }, options);
    let bytes = await this.#bucket.read(address, options.abortSignal);
    if (!bytes) {
      const inBucket = ['versions', 'blob_parts'].map((table) => `SELECT 1 FROM ${table} WHERE location = 's3'`);
      if ((await this.#driver.query(`${inBucket.join(' UNION ALL ')} LIMIT 1`)).length > 0) {
        throw this.#badBucket("is not where this store's objects are. Check the bucket and the prefix");
      }
      if (!(await s3.listObjectsV2({ Bucket, Prefix, MaxKeys: 1 }, options)).Contents?.length) {
        await write('*').catch((error) => {
          // Another process claimed it first. The read below shows whether that was this store.
          if (![409, 412].includes(error.$metadata?.httpStatusCode)) throw error;
        });
      }
      bytes = await this.#bucket.read(address, options.abortSignal);
    }
    if (!bytes) throw this.#badBucket('holds objects that are not from this store. Choose an empty prefix');

    const found = parseClaim(bytes);
    if (found.store !== ours.store)
      throw this.#badBucket(
        'is claimed by another store, or by the one that this was restored from. Choose an empty prefix',
      );
    if (found.owner === ours.owner) return 'owner';
    if (!takeOver) return found.owner === undefined ? 'unconfirmed' : 'copy';
    await write();
    return 'owner';
  }
}

export const openBucket = async (driver: Driver, config: S3Config) =>
  new ClaimedBucket(new Bucket(await connectS3(config), config), driver, config.allowVersioning);
