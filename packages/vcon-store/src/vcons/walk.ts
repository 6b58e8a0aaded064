import type { Context } from '../context.ts';
import type { Tenant } from '../crypto/tenant.ts';
import type { RequestScope } from '../memory/budget.ts';
import { withKeys } from './scan.ts';
import { BODY_COLUMNS, type BodyRow, WITH_KEY } from './version.ts';

/** A body in its row has up to 512 KiB, and SQLite fetches them all in one step. */
export const BODIES_PER_QUERY = 16;

/** Selects tenant `$1`'s first `$3` versions after seq `$2`, hidden ones too. `v` is the version and `k` its data key. */
export const versionsAfter = (columns: string, condition = 'TRUE') =>
  `SELECT ${columns} FROM versions v ${WITH_KEY}
   WHERE v.tenant = $1 AND v.seq > $2 AND ${condition} ORDER BY v.seq LIMIT $3`;

interface Walk {
  after?: number;
  /** SQL that a version must meet. */
  condition?: string;
  batchSize?: number;
}

/**
 * A tenant's versions in the order in which they were stored, in batches, with the keys that open them. It takes no
 * lock, and also reaches versions that are stored meanwhile. The last batch may be empty.
 */
export async function* walkVersions(
  context: Context & RequestScope & { tenant: string },
  { after = 0, condition, batchSize = BODIES_PER_QUERY }: Walk = {},
): AsyncGenerator<{ tenant: Tenant; rows: BodyRow[]; after: number }> {
  const text = versionsAfter(BODY_COLUMNS, condition);
  for (;;) {
    context.signal?.throwIfAborted();
    const { tenant, rows } = await withKeys<BodyRow>(context, text, [after, batchSize]);
    yield { tenant, rows, after };
    const last = rows[batchSize - 1];
    if (!last) return;
    after = last.seq;
  }
}
