import type { GroupCommit } from '../commit/group.ts';
import type { Lookups } from '../commit/lookups.ts';
import type { TenantTransaction } from '../commit/tenant-transaction.ts';
import { asBuffer } from '../crypto/seal.ts';
import type { Sql } from '../db/driver.ts';
import * as tables from '../db/tables.ts';
import { StoreError } from '../errors.ts';
import { tenantNumber } from '../ids.ts';
import { ChunkTable, insertChunks } from './chunk-table.ts';
import type { ClaimedBucket } from './claim.ts';

/** Which blob store an object is in. */
export type ObjectLocation = 'chunks' | 's3';

export interface ObjectName {
  tenant: string;
  /** A version's id, or the name of a part of a blob. The tables call it `version`. */
  name: string;
}

/** Keeps objects, each a list of sealed chunks. */
export interface BlobStore {
  /** The chunks from `first` up to `end`, given the length of every chunk. Fewer, if some are missing. */
  get(name: ObjectName, extents: number[], first: number, end: number, signal?: AbortSignal): Promise<Uint8Array[]>;
  remove(name: ObjectName, signal?: AbortSignal): Promise<void>;
}

export interface StoredObject extends ObjectName {
  location: ObjectLocation;
}

/** The lengths of an object's chunks, as four big-endian bytes each. */
export function packExtents(chunks: Uint8Array[]): Buffer {
  const extents = Buffer.alloc(chunks.length * 4);
  for (const [index, chunk] of chunks.entries()) extents.writeUInt32BE(chunk.length, index * 4);
  return extents;
}

export function unpackExtents(packed: Uint8Array | null): number[] {
  const extents = asBuffer(packed ?? new Uint8Array());
  return Array.from({ length: extents.length >> 2 }, (_, index) => extents.readUInt32BE(index * 4));
}

const abandon = tables.looseObjects.update('since');

const keyOf = ({ tenant, name, location }: StoredObject) => ({
  tenant: tenantNumber(tenant),
  version: name,
  location,
});

/**
 * An object is written before the commit that makes it a version's, and removed after the commit that ends that.
 * Meanwhile `loose_objects` names it, so a crash leaves no row without its object and no object unaccounted for.
 */
export class Objects {
  /** Where new objects go. */
  readonly location: ObjectLocation;
  readonly #sql: Sql;
  readonly #group: GroupCommit;
  readonly bucket: ClaimedBucket | undefined;

  constructor(sql: Sql, group: GroupCommit, bucket: ClaimedBucket | undefined, location: ObjectLocation) {
    this.#sql = sql;
    this.#group = group;
    this.bucket = bucket;
    this.location = location;
  }

  blobStore(location: ObjectLocation, sql = this.#sql): BlobStore {
    return location === 'chunks' ? new ChunkTable(sql, this.#group) : this.requireBucket();
  }

  requireBucket(): ClaimedBucket {
    if (this.bucket) return this.bucket;
    throw new StoreError('unavailable', 'This body is kept in S3, but the server has no [storage.s3] configured.');
  }

  close(): void {
    this.bucket?.close();
  }

  /** An object for the database is written in the commit that notes it, so it must be only a few chunks. */
  async upload(object: StoredObject, chunks: Uint8Array[], signal?: AbortSignal): Promise<void> {
    const inDatabase = object.location === 'chunks' ? chunks : [];
    await this.#group.run({
      tenant: object.tenant,
      weight: inDatabase.reduce((bytes, chunk) => bytes + chunk.length, 0),
      decide: (tenantTx) => {
        this.begin(tenantTx, object);
        insertChunks(tenantTx, object, inDatabase);
      },
    });
    if (object.location === 's3') await this.requireBucket().put(object, chunks, signal);
  }

  begin(tenantTx: TenantTransaction, object: StoredObject): void {
    tenantTx.defer(tables.looseObjects.insert, { ...keyOf(object), since: tenantTx.now() });
  }

  /** Only an upload can be adopted, and the sweep abandons one that takes too long. */
  async looseState(lookups: Lookups, { name, location }: StoredObject) {
    const [loose] = await lookups.query<{ since: number | null }>(
      'SELECT since FROM loose_objects WHERE tenant = $1 AND version = $2 AND location = $3',
      name,
      location,
    );
    return loose && (loose.since === null ? 'abandoned' : 'uploading');
  }

  adopt(tenantTx: TenantTransaction, object: StoredObject): void {
    tenantTx.defer(tables.looseObjects.delete, keyOf(object));
  }

  /** Gives up an upload. */
  abandon(tenantTx: TenantTransaction, object: StoredObject): void {
    tenantTx.defer(abandon, { ...keyOf(object), since: null });
  }

  /** Gives up a version's object. */
  release({ defer }: Pick<TenantTransaction, 'defer'>, object: StoredObject): void {
    defer(tables.looseObjects.insert, { ...keyOf(object), since: null });
  }
}
