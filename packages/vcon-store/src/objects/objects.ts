import type { GroupCommit } from '../commit/group.ts';
import type { Lookups } from '../commit/lookups.ts';
import type { TenantTransaction } from '../commit/tenant-transaction.ts';
import type { Sql } from '../db/driver.ts';
import * as tables from '../db/tables.ts';
import { StoreError } from '../errors.ts';
import { tenantNumber } from '../ids.ts';
import { ChunkTable } from './chunk-table.ts';
import type { ClaimedBucket } from './claim.ts';

/** Where a sealed body lies when it is not in its version's row. */
export type ObjectPlace = 'chunks' | 's3';

export interface ObjectName {
  tenant: string;
  version: string;
}

/** Keeps sealed bodies, each a list of chunks. */
export interface Shelf {
  put(name: ObjectName, chunks: Uint8Array[]): Promise<void>;
  /** The chunks from `first` up to `end`, given the length of every chunk. Fewer, if some are missing. */
  get(name: ObjectName, extents: number[], first: number, end: number): Promise<Uint8Array[]>;
  remove(name: ObjectName, signal?: AbortSignal): Promise<void>;
}

export interface StoredObject extends ObjectName {
  place: ObjectPlace;
}

const abandon = tables.looseObjects.update('since');

const keyOf = ({ tenant, version, place }: StoredObject) => ({ tenant: tenantNumber(tenant), version, place });

/**
 * An object is written before the commit that makes it a version's, and removed after the commit that ends that.
 * Meanwhile `loose_objects` names it, so a crash leaves no row without its object and no object unaccounted for.
 */
export class Objects {
  /** Where new objects go. */
  readonly place: ObjectPlace;
  readonly #sql: Sql;
  readonly #group: GroupCommit;
  readonly bucket: ClaimedBucket | undefined;

  constructor(sql: Sql, group: GroupCommit, bucket: ClaimedBucket | undefined, place: ObjectPlace) {
    this.#sql = sql;
    this.#group = group;
    this.bucket = bucket;
    this.place = place;
  }

  shelf(place: ObjectPlace, sql = this.#sql): Shelf {
    if (place === 'chunks') return new ChunkTable(sql, this.#group);
    if (this.bucket) return this.bucket;
    throw new StoreError('unavailable', 'This body is kept in S3, but the server has no [storage.s3] configured.');
  }

  close(): void {
    this.bucket?.close();
  }

  async upload(object: StoredObject, chunks: Uint8Array[]): Promise<void> {
    await this.#group.run({ tenant: object.tenant, decide: (tenantTx) => this.begin(tenantTx, object) });
    await this.shelf(object.place).put(object, chunks);
  }

  begin(tenantTx: TenantTransaction, object: StoredObject): void {
    tenantTx.defer(tables.looseObjects.insert, { ...keyOf(object), since: tenantTx.now() });
  }

  /** Only an upload can be adopted, and the sweep abandons one that takes too long. */
  async looseState(lookups: Lookups, { version, place }: StoredObject) {
    const [loose] = await lookups.query<{ since: number | null }>(
      'SELECT since FROM loose_objects WHERE tenant = $1 AND version = $2 AND place = $3',
      version,
      place,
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
