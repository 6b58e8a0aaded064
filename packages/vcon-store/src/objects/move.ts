import { activeTenants } from '../admin/tenants.ts';
import type { Lookups } from '../commit/lookups.ts';
import type { TenantTransaction } from '../commit/tenant-transaction.ts';
import type { Context } from '../context.ts';
import type { Tenant } from '../crypto/tenant.ts';
import * as tables from '../db/tables.ts';
import { SetupError, StoreError } from '../errors.ts';
import type { LongJob } from '../maintenance/pace.ts';
import { liveStorage } from '../vcons/body.ts';
import { sealedChunks } from '../vcons/chunked-body.ts';
import type { BodyRow } from '../vcons/version.ts';
import { walkVersions } from '../vcons/walk.ts';
import { partName } from './blob.ts';
import { collectObjects } from './collect.ts';
import { packExtents, type StoredObject, unpackExtents } from './objects.ts';
import { partsOfVersion, readPartRow } from './parts.ts';

export interface Moved {
  /** Versions whose body was not in the database to be moved. `check` names them. */
  missing: number;
  moved: number;
  tenant: string;
}

/** Undefined if it was purged, or moved by another run, in the meantime. */
type Outcome = 'moved' | 'missing' | undefined;

/** A small body, or a part of a blob. */
interface Movable {
  name: string;
  /** Undefined if any are missing. */
  chunks: Uint8Array[] | undefined;
  isInChunkTable: boolean;
  /** Gives a row while it is still where it was. */
  find(lookups: Lookups): Promise<unknown[]>;
  relocate(tenantTx: TenantTransaction, chunks: Uint8Array[]): void;
}

const SLICE = 8;

const relocateVersion = tables.versions.update('location', 'extents', 'body');
const relocatePart = tables.blobParts.update('location');

async function moveObject({ objects, group }: Context, tenant: string, movable: Movable): Promise<Outcome> {
  const { name, chunks } = movable;
  const object: StoredObject = { tenant, name, location: 's3' };
  const job = {
    tenant,
    subject: name,
    changes: true,
    async load(lookups: Lookups) {
      const [unmoved, upload] = await Promise.all([movable.find(lookups), objects.looseState(lookups, object)]);
      return { unmoved: unmoved.length > 0, upload };
    },
  };

  // An interrupted run has left its upload open, and this one takes it over.
  const begun = await group.run({
    ...job,
    decide(tenantTx, { unmoved, upload }) {
      if (!unmoved || upload === 'abandoned') return false;
      if (chunks && !upload) objects.begin(tenantTx, object);
      return true;
    },
  });
  if (!begun) return undefined;
  if (!chunks) return 'missing';

  const bucket = objects.requireBucket();
  await bucket.put(object, chunks);
  const lengths = chunks.map((chunk) => chunk.length);
  if (!Buffer.concat(await bucket.get(object, lengths, 0, chunks.length)).equals(Buffer.concat(chunks))) {
    throw new StoreError('unavailable', 'The bucket did not give back what was written to it.');
  }

  return group.run({
    ...job,
    decide(tenantTx, { unmoved, upload }) {
      if (upload !== 'uploading') return undefined;
      if (!unmoved) return void objects.abandon(tenantTx, object);
      objects.adopt(tenantTx, object);
      movable.relocate(tenantTx, chunks);
      if (movable.isInChunkTable) objects.release(tenantTx, { ...object, location: 'chunks' });
      return 'moved';
    },
  });
}

async function moveBody(context: Context, tenant: Tenant, row: BodyRow): Promise<Outcome> {
  const { id, seq, location } = row;
  return moveObject(context, tenant.id, {
    name: id,
    chunks: await sealedChunks(tenant.id, row, context.objects),
    isInChunkTable: location === 'chunks',
    find: (lookups) =>
      lookups.query('SELECT 1 FROM versions WHERE tenant = $1 AND seq = $2 AND location = $3', seq, location),
    relocate: ({ defer }, chunks) =>
      defer(relocateVersion, { tenant: tenant.number, seq, location: 's3', extents: packExtents(chunks), body: null }),
  });
}

/** The manifest stays in the version's row. A blob that several versions share counts for the first of them. */
async function moveBlobs(context: Context, tenant: Tenant, { seq }: BodyRow, signal?: AbortSignal): Promise<Outcome> {
  const outcomes = new Set<Outcome>();
  for (const row of await partsOfVersion(context.driver, tenant.number, seq)) {
    if (row.location === 's3') continue;
    const { blob, part } = row;
    const chunks = await readPartRow(liveStorage(context, signal), tenant.id, row);
    const unmoved = "SELECT 1 FROM blob_parts WHERE tenant = $1 AND blob = $2 AND part = $3 AND location = 'chunks'";
    const outcome = await moveObject(context, tenant.id, {
      name: partName(blob, part),
      chunks: chunks.length === unpackExtents(row.extents).length ? chunks : undefined,
      isInChunkTable: true,
      find: (lookups) => lookups.query(unmoved, blob, part),
      relocate: ({ defer }) => defer(relocatePart, { tenant: tenant.number, blob, part, location: 's3' }),
    });
    outcomes.add(outcome);
  }
  return (['missing', 'moved'] as const).find((outcome) => outcomes.has(outcome));
}

/** Moves the bodies in the database to the bucket. Each is read back and compared before its row lets go of it. */
export async function moveObjects(context: Context, { signal, onProgress }: LongJob): Promise<Moved[]> {
  if (context.objects.location !== 's3') {
    throw new SetupError('bad-bucket', 'Objects can be moved only once storage.objects is "s3".');
  }
  const tenants = await activeTenants(context.driver);
  const total = tenants.reduce((sum, { log_seq }) => sum + log_seq, 0);
  const results: Moved[] = [];
  let done = 0;
  for (const { id, log_seq } of tenants) {
    const result = { missing: 0, moved: 0, tenant: id };
    await collectObjects(context, id);
    const walk = walkVersions(
      { ...context, tenant: id, signal },
      { condition: "v.location <> 's3'", batchSize: SLICE },
    );
    for await (const { tenant, rows, after } of walk) {
      onProgress?.(done + Math.min(after, log_seq), total);
      const bodies = rows.filter(({ location }) => location !== 'blobs');
      const outcomes = await Promise.all(bodies.map((row) => moveBody(context, tenant, row)));
      // One at a time, since they may share blobs.
      for (const row of rows)
        if (row.location === 'blobs') outcomes.push(await moveBlobs(context, tenant, row, signal));
      for (const outcome of outcomes) if (outcome) result[outcome] += 1;
      if (rows.some((row) => row.location !== 'row')) await collectObjects(context, id);
    }
    results.push(result);
    done += log_seq;
  }
  onProgress?.(total, total);
  return results;
}
