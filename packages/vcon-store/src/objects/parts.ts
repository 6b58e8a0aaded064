import type { Session, Sql } from '../db/driver.ts';
import * as tables from '../db/tables.ts';
import { tenantNumber } from '../ids.ts';
import { partName, type ReadPart } from './blob.ts';
import { type ObjectLocation, type Objects, unpackExtents } from './objects.ts';

/** Where sealed bytes are read from: the live store, or a snapshot of it. */
export interface Storage {
  sql: Sql;
  objects: Pick<Objects, 'blobStore'>;
  signal?: AbortSignal | undefined;
}

export interface PartRow {
  blob: string;
  part: number;
  location: ObjectLocation;
  extents: Uint8Array;
}

/** By default, all of the part. Fewer chunks than were asked for, if some are missing. */
export function readPartRow({ objects, signal }: Storage, tenant: string, row: PartRow, first = 0, end?: number) {
  signal?.throwIfAborted();
  const extents = unpackExtents(row.extents);
  const name = { tenant, name: partName(row.blob, row.part) };
  return objects.blobStore(row.location).get(name, extents, first, end ?? extents.length, signal);
}

/** Reads the parts of a tenant's stored blobs, following one that is moved to the bucket meanwhile. */
export function storedParts(storage: Storage, tenant: string): ReadPart {
  return async (blob, part, first, end) => {
    for (let tried: ObjectLocation | undefined; ; ) {
      const [row] = await storage.sql.query<PartRow>(
        'SELECT blob, part, location, extents FROM blob_parts WHERE tenant = $1 AND blob = $2 AND part = $3',
        ...[tenantNumber(tenant), blob, part],
      );
      if (!row || row.location === tried) return [];
      const chunks = await readPartRow(storage, tenant, row, first, end);
      if (chunks.length === end - first) return chunks;
      tried = row.location;
    }
  };
}

/** The parts of all the blobs that a version uses. */
export const partsOfVersion = (sql: Sql, tenant: number, seq: number) =>
  sql.query<PartRow>(
    `SELECT blob, part, location, extents FROM blob_parts
     WHERE tenant = $1 AND blob IN (SELECT blob FROM blob_refs WHERE tenant = $1 AND seq = $2) ORDER BY blob, part`,
    tenant,
    seq,
  );

/** Drops these versions' references, and gives up the blobs that no other version uses. The tenant must be locked. */
export async function releaseBlobs(
  objects: Objects,
  session: Pick<Session, 'query' | 'defer'>,
  tenant: { id: string; number: number },
  seqs: number[],
): Promise<void> {
  const unused = await session.query<Omit<PartRow, 'extents'>>(
    `SELECT blob, part, location FROM blob_parts WHERE tenant = $1 AND blob IN (
       SELECT own.blob FROM blob_refs own WHERE own.tenant = $1 AND own.seq = ANY($2) AND NOT EXISTS (
         SELECT 1 FROM blob_refs other /* INDEXED BY blob_refs_by_blob */
         WHERE other.tenant = $1 AND other.blob = own.blob AND NOT (other.seq = ANY($2))))`,
    tenant.number,
    seqs,
  );
  await session.query('DELETE FROM blob_refs WHERE tenant = $1 AND seq = ANY($2)', tenant.number, seqs);
  for (const { blob, part, location } of unused) {
    session.defer(tables.blobParts.delete, { tenant: tenant.number, blob, part });
    objects.release(session, { tenant: tenant.id, name: partName(blob, part), location });
  }
}
