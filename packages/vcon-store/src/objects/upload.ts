import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { BlobWriter, ByteSource } from '@strongroom/vcon';
import type { Lookups } from '../commit/lookups.ts';
import type { TenantTransaction } from '../commit/tenant-transaction.ts';
import type { TenantContext } from '../context.ts';
import { KEY_BYTES } from '../crypto/seal.ts';
import * as tables from '../db/tables.ts';
import { newId, random, tenantNumber } from '../ids.ts';
import { MINUTE, type Micros } from '../time.ts';
import { type BlobRef, blobSource, CHUNK_BYTES, CHUNKS_PER_PART, partName, sealChunk } from './blob.ts';
import { tryCollectObjects } from './collect.ts';
import { packExtents, type StoredObject } from './objects.ts';
import { type PartRow, readPartRow, storedParts } from './parts.ts';

const PARTS_IN_FLIGHT = 2;
/** Well within the time after which the sweep takes an upload for dead. */
const RENEW_AFTER = 10 * MINUTE;

/** The most that a streamed upload holds: the parts in flight, one being filled, and the scanner's few chunks. */
export const UPLOAD_MEMORY_BYTES = (PARTS_IN_FLIGHT + 2) * CHUNKS_PER_PART * CHUNK_BYTES;
/** The most that a streamed download holds: the part being sent, and the next. */
export const DOWNLOAD_MEMORY_BYTES = 2 * CHUNKS_PER_PART * CHUNK_BYTES;

/** The objects that one request writes ahead of its commit. `discard` removes those that no version has adopted. */
export class Upload {
  readonly #context: TenantContext;
  readonly #loose = new Set<string>();
  readonly #parts = new Map<string, PartRow[]>();
  readonly #inFlight: Promise<void>[] = [];
  #renewedAt: Micros | undefined;
  #isDiscarded = false;

  constructor(context: TenantContext) {
    this.#context = context;
  }

  /** Starts to write an object, once there is room for it. `flush` waits for the end. */
  async put(name: string, chunks: Uint8Array[]): Promise<void> {
    while (this.#inFlight.length >= PARTS_IN_FLIGHT) {
      const [oldest] = this.#inFlight;
      await oldest;
      if (this.#inFlight[0] === oldest) this.#inFlight.shift();
    }
    // Gzip is read ahead, so a write can come after the failure that ended the upload.
    if (this.#isDiscarded) throw new Error('The upload has ended.');
    this.#loose.add(name);
    const writing = this.#context.objects.upload(this.#object(name), chunks, this.#context.signal);
    writing.catch(() => {});
    this.#inFlight.push(writing);
  }

  async flush(): Promise<void> {
    await Promise.all(this.#inFlight);
  }

  readonly createBlob = (): BlobWriter<BlobRef> => {
    const [id, key] = [newId(), random(KEY_BYTES)];
    const parts: PartRow[] = [];
    const pending = Buffer.allocUnsafeSlow(CHUNK_BYTES);
    let sealed: Buffer[] = [];
    let size = 0;

    const endChunk = async (length: number) => {
      sealed.push(
        await sealChunk(key, id, parts.length * CHUNKS_PER_PART + sealed.length, pending.subarray(0, length)),
      );
      await yieldToEventLoop();
    };
    const endPart = async () => {
      const [part, chunks] = [parts.length, sealed];
      parts.push({ blob: id, part, location: this.#context.objects.location, extents: packExtents(chunks) });
      sealed = [];
      await this.put(partName(id, part), chunks);
    };
    return {
      write: async (bytes) => {
        this.#context.signal?.throwIfAborted();
        await this.#renew();
        for (let at = 0; at < bytes.length; ) {
          const copied = bytes.copy(pending, size % CHUNK_BYTES, at);
          [at, size] = [at + copied, size + copied];
          if (size % CHUNK_BYTES === 0) await endChunk(CHUNK_BYTES);
          if (sealed.length === CHUNKS_PER_PART) await endPart();
        }
      },
      end: async (digest) => {
        if (size % CHUNK_BYTES > 0) await endChunk(size % CHUNK_BYTES);
        if (sealed.length > 0) await endPart();
        this.#parts.set(id, parts);
        return { id, key: key.toString('base64'), size, digest };
      },
    };
  };

  /** Reads a blob that this upload has flushed, or one that is stored already. */
  readonly openBlob = (blob: BlobRef): ByteSource => {
    const { driver: sql, objects, signal, tenant } = this.#context;
    const [storage, parts] = [{ sql, objects, signal }, this.#parts.get(blob.id)];
    if (!parts) return blobSource(blob, storedParts(storage, tenant));
    return blobSource(blob, (_blob, part, first, end) =>
      readPartRow(storage, tenant, parts[part] as PartRow, first, end),
    );
  };

  /** Whether the sweep has given up any of the objects. To be asked under the tenant's lock. */
  async hasExpired(lookups: Lookups): Promise<boolean> {
    if (this.#loose.size === 0) return false;
    const text = 'SELECT 1 FROM loose_objects WHERE tenant = $1 AND version = ANY($2) AND since IS NOT NULL';
    return (await lookups.query(text, [...this.#loose])).length < this.#loose.size;
  }

  /** Hands an object over to the version that this transaction adds, and gives its name for `forget`. */
  adopt(tenantTx: TenantTransaction, name: string): string {
    this.#context.objects.adopt(tenantTx, this.#object(name));
    return name;
  }

  /** Adopts all of a blob's parts, unless it is stored already. */
  adoptBlob(tenantTx: TenantTransaction, blob: string): string[] {
    return (this.#parts.get(blob) ?? []).map((row) => {
      tenantTx.defer(tables.blobParts.insert, { ...row, tenant: tenantTx.tenant.number });
      return this.adopt(tenantTx, partName(blob, row.part));
    });
  }

  /** For the objects whose adoption has been committed. */
  forget(names: string[]): void {
    for (const name of names) this.#loose.delete(name);
  }

  /** It never fails: what is not removed here, the sweep removes. */
  async discard(): Promise<void> {
    this.#isDiscarded = true;
    if (this.#loose.size === 0) return;
    const { group, objects, tenant } = this.#context;
    await Promise.allSettled(this.#inFlight);
    const abandon = (tenantTx: TenantTransaction) => {
      for (const name of this.#loose) objects.abandon(tenantTx, this.#object(name));
    };
    await group
      .run({ tenant, decide: abandon })
      .then(() => tryCollectObjects(this.#context, tenant))
      .catch(() => {});
  }

  #object(name: string): StoredObject {
    return { tenant: this.#context.tenant, name, location: this.#context.objects.location };
  }

  /** Tells the sweep that a slow upload is still going on. */
  async #renew(): Promise<void> {
    const { driver, now, tenant } = this.#context;
    this.#renewedAt ??= now();
    if (now() - this.#renewedAt < RENEW_AFTER) return;
    this.#renewedAt = now();
    await Promise.allSettled(this.#inFlight);
    await driver.transaction((session) =>
      session.query(
        'UPDATE loose_objects SET since = $3 WHERE tenant = $1 AND version = ANY($2) AND since IS NOT NULL',
        ...[tenantNumber(tenant), [...this.#loose], now()],
      ),
    );
  }
}
