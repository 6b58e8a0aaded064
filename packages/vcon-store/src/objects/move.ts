import { activeTenants } from '../admin/tenants.ts';
import type { Lookups } from '../commit/lookups.ts';
import type { Context } from '../context.ts';
import type { Tenant } from '../crypto/tenant.ts';
import * as tables from '../db/tables.ts';
import { SetupError, StoreError } from '../errors.ts';
import type { LongJob } from '../maintenance/pace.ts';
import { packExtents, sealedChunks } from '../vcons/body.ts';
import { withKeys } from '../vcons/scan.ts';
import { BODY_COLUMNS, type BodyRow, WITH_KEY } from '../vcons/version.ts';
import { collectObjects } from './collect.ts';
import type { StoredObject } from './objects.ts';

export interface Moved {
  /** Versions whose body was not in the database to be moved. `check` names them. */
  missing: number;
  moved: number;
  tenant: string;
}

const SLICE = 8;

const setPlace = tables.versions.update('place', 'extents', 'body');

/** Gives what to count it as, or nothing if the version was purged, or moved by another run, in the meantime. */
async function moveVersion(context: Context, tenant: Tenant, row: BodyRow): Promise<'moved' | 'missing' | undefined> {
  const { objects, group } = context;
  const object: StoredObject = { tenant: tenant.id, version: row.id, place: 's3' };
  const job = {
    tenant: tenant.id,
    subject: row.uuid,
    changes: true,
    async load(lookups: Lookups) {
      const text = 'SELECT 1 FROM versions WHERE tenant = $1 AND seq = $2 AND place = $3';
      const [unmoved, upload] = await Promise.all([
        lookups.query(text, row.seq, row.place),
        objects.looseState(lookups, object),
      ]);
      return { unmoved: unmoved.length > 0, upload };
    },
  };

  const chunks = await sealedChunks(tenant.id, row, objects);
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

  const bucket = objects.shelf('s3');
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
      tenantTx.defer(setPlace, {
        tenant: tenant.number,
        seq: row.seq,
        place: 's3',
        extents: packExtents(chunks),
        body: null,
      });
      if (row.place === 'chunks') objects.release(tenantTx, { ...object, place: 'chunks' });
      return 'moved';
    },
  });
}

/** Moves the bodies in the database to the bucket. Each is read back and compared before its row lets go of it. */
export async function moveObjects(context: Context, { signal, onProgress }: LongJob): Promise<Moved[]> {
  if (context.objects.place !== 's3') {
    throw new SetupError('bad-bucket', 'Objects can be moved only once storage.objects is "s3".');
  }
  const tenants = await activeTenants(context.driver);
  const total = tenants.reduce((sum, { log_seq }) => sum + log_seq, 0);
  const results: Moved[] = [];
  let done = 0;
  for (const { id, log_seq } of tenants) {
    const result = { missing: 0, moved: 0, tenant: id };
    await collectObjects(context, id);
    for (let after: number | undefined = 0; after !== undefined; ) {
      signal?.throwIfAborted();
      onProgress?.(done + Math.min(after, log_seq), total);
      const { tenant, rows }: { tenant: Tenant; rows: BodyRow[] } = await withKeys(
        { ...context, tenant: id },
        `SELECT ${BODY_COLUMNS} FROM versions v ${WITH_KEY}
         WHERE v.tenant = $1 AND v.seq > $2 AND v.place <> 's3' ORDER BY v.seq LIMIT $3`,
        [after, SLICE],
      );
      for (const outcome of await Promise.all(rows.map((row) => moveVersion(context, tenant, row)))) {
        if (outcome) result[outcome] += 1;
      }
      if (rows.some((row) => row.place === 'chunks')) await collectObjects(context, id);
      after = rows[SLICE - 1]?.seq;
    }
    results.push(result);
    done += log_seq;
  }
  onProgress?.(total, total);
  return results;
}
