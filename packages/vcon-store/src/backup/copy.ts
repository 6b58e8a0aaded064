import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Columns, RowOf, Session, Sql, Write } from '../db/driver.ts';
import * as tables from '../db/tables.ts';
import { insertEntry } from '../journal/entry.ts';
import type { LongJob } from '../maintenance/pace.ts';
import { partName } from '../objects/blob.ts';
import { type PartRow, readPartRow, type Storage } from '../objects/parts.ts';
import { sealedChunks } from '../vcons/chunked-body.ts';
import type { BodyRow } from '../vcons/version.ts';

/** Takes one slice of rows, and resolves when they have left memory. */
export type Sink = (write: (session: Session) => void) => Promise<void>;

/** Leases, loose objects, the bucket's claim and the search index belong to one running store, and are not copied. */
const SMALL_ROWS = [
  tables.masters,
  tables.tenants,
  tables.profiles,
  tables.apiKeys,
  tables.audit,
  tables.vcons,
  tables.holds,
  tables.dataKeys,
  tables.blobRefs,
  { insert: insertEntry },
];
const SMALL_SLICE = 1000;
const BODY_SLICE = 32;
const LARGE_BYTES = 1024 * 1024;

async function* slicesOf<Row extends object>(sql: Sql, { table, columns, key }: Write, size: number) {
  const text = `SELECT ${Object.keys(columns)} FROM ${table}
                WHERE (${key}) > (${key.map((_, index) => `$${index + 1}`)}) ORDER BY ${key} LIMIT ${size}`;
  for (let last: Partial<RowOf<Columns>> | undefined = {}; last; await nextTurn()) {
    const after = key.map((column) => last?.[column] ?? (columns[column] === 'int' ? -1 : ''));
    const rows: Row[] = await sql.query<Row>(text, ...after);
    if (rows.length > 0) yield rows;
    last = rows[size - 1];
  }
}

type VersionCopy = RowOf<typeof tables.versions.insert.columns> & Omit<BodyRow, 'wrapped'> & { tenant: number };

/** Copies a store row for row, still sealed. Bodies in a bucket are fetched, so that the copy stands alone. */
export async function copyStore({ sql, objects }: Storage, sink: Sink, { signal, onProgress }: LongJob) {
  const tenants = await sql.query<{ tenant: number; id: string; state: string }>(
    'SELECT tenant, id, state FROM tenants',
  );
  const ids = new Map(tenants.map(({ tenant, id }) => [tenant, id]));
  const [{ total }] = (await sql.query('SELECT count(*) AS total FROM data_keys')) as [{ total: number }];
  const copied = {
    tenants: tenants.filter(({ tenant, state }) => tenant > 0 && state === 'active').length,
    versions: 0,
  };

  const write = async (insert: Write, rows: RowOf<Columns>[]) => {
    signal?.throwIfAborted();
    await sink(({ defer }) => {
      for (const row of rows) defer(insert, row);
    });
  };

  for (const { insert } of SMALL_ROWS) {
    for await (const rows of slicesOf<RowOf<Columns>>(sql, insert, SMALL_SLICE)) await write(insert, rows);
  }

  const writeChunks = (tenant: number, version: string, chunks: Uint8Array[]) =>
    write(
      tables.chunks.insert,
      chunks.map((sealed, chunk) => ({ tenant, version, chunk, sealed })),
    );

  for await (const parts of slicesOf<PartRow & { tenant: number }>(sql, tables.blobParts.insert, SMALL_SLICE)) {
    for (const row of parts) {
      const chunks = await readPartRow({ sql, objects, signal }, ids.get(row.tenant) ?? '', row);
      await writeChunks(row.tenant, partName(row.blob, row.part), chunks);
    }
    await write(
      tables.blobParts.insert,
      parts.map((row) => ({ ...row, location: 'chunks' })),
    );
  }

  for await (const slice of slicesOf<VersionCopy>(sql, tables.versions.insert, BODY_SLICE)) {
    for (const rows of inBoundedGroups(slice.filter(({ location }) => location !== 'blobs'))) {
      const bodies = await Promise.all(rows.map((row) => sealedChunks(ids.get(row.tenant) ?? '', row, objects)));
      for (const [index, row] of rows.entries()) {
        const [first, ...others] = bodies[index] ?? [];
        if (!first || others.length === 0) {
          Object.assign(row, { location: 'row', extents: null, body: first ?? null });
        } else {
          row.location = 'chunks';
          await writeChunks(row.tenant, row.id, [first, ...others]);
        }
      }
    }
    await write(tables.versions.insert, slice);
    copied.versions += slice.length;
    onProgress?.(copied.versions, total);
  }
  onProgress?.(total, total);
  return copied;
}

/** Small bodies are fetched together, and large ones alone. */
function inBoundedGroups(rows: VersionCopy[]): VersionCopy[][] {
  const isLarge = (row: VersionCopy) => (row.inflated_size ?? row.size) > LARGE_BYTES;
  return [rows.filter((row) => !isLarge(row)), ...rows.filter(isLarge).map((row) => [row])];
}
