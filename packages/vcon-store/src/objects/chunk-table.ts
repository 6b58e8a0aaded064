import { setImmediate as nextTurn } from 'node:timers/promises';
import type { GroupCommit } from '../commit/group.ts';
import type { TenantTransaction } from '../commit/tenant-transaction.ts';
import type { Sql } from '../db/driver.ts';
import * as tables from '../db/tables.ts';
import { tenantNumber } from '../ids.ts';
import type { BlobStore, ObjectName } from './objects.ts';

/** Chunks read in one step, so that other requests get their turn during a large body. */
const SLICE = 8;

export function insertChunks(tenantTx: TenantTransaction, { name: version }: ObjectName, chunks: Uint8Array[]): void {
  for (const [chunk, sealed] of chunks.entries()) {
    tenantTx.defer(tables.chunks.insert, { tenant: tenantTx.tenant.number, version, chunk, sealed });
  }
}

/** Large bodies in the database itself. */
export class ChunkTable implements BlobStore {
  readonly #sql: Sql;
  readonly #group: GroupCommit;

  constructor(sql: Sql, group: GroupCommit) {
    this.#sql = sql;
    this.#group = group;
  }

  async get(
    { tenant, name: version }: ObjectName,
    _extents: number[],
    first: number,
    end: number,
  ): Promise<Uint8Array[]> {
    const chunks: Uint8Array[] = [];
    for (let from = first; from < end; from += SLICE) {
      if (from > first) await nextTurn();
      const rows = await this.#sql.query<{ sealed: Uint8Array }>(
        'SELECT sealed FROM chunks WHERE tenant = $1 AND version = $2 AND chunk >= $3 AND chunk < $4 ORDER BY chunk',
        tenantNumber(tenant),
        version,
        from,
        Math.min(from + SLICE, end),
      );
      chunks.push(...rows.map((row) => row.sealed));
    }
    return chunks;
  }

  async remove({ tenant, name: version }: ObjectName): Promise<void> {
    const removeSlice = () =>
      this.#group.database.driver.transaction((session) =>
        session.query(
          `DELETE FROM chunks WHERE tenant = $1 AND version = $2 AND chunk IN
             (SELECT chunk FROM chunks WHERE tenant = $1 AND version = $2 LIMIT 32) RETURNING chunk`,
          tenantNumber(tenant),
          version,
        ),
      );
    while ((await removeSlice()).length > 0) await nextTurn();
  }
}
