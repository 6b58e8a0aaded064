import type { Tenant } from '../crypto/tenant.ts';
import type { Dialect, Sql } from '../db/driver.ts';
import type { Position } from '../vcons/cursor.ts';
import { indexSql } from './dialects.ts';
import { TermKey } from './term-key.ts';

/** The listing as far as `through`, less the vCons that the index rules out. The last batch has no `through`. */
export interface Batch {
  candidates: Position[];
  through: Position | undefined;
}

interface IndexFilter {
  /** `$2` to `$5` of the index's statements. */
  lists: number[][];
  edition: string;
}

const FIRST_BATCH = 64;
const BATCH = 512;
/** With fewer index matches than this it is quicker to sort them than to walk the listing until enough turn up. */
const FEW_MATCHES = 1000;

const LIVE = "c.tenant = $1 AND c.state = 'live'";
const newestFirst = (first: number) =>
  `(c.first_stored_at, c.uuid) < ($${first}, $${first + 1})
   ORDER BY c.first_stored_at DESC, c.uuid DESC LIMIT $${first + 2}`;
const INDEXED_THROUGH = 'coalesce((SELECT indexed_through FROM search_progress WHERE tenant = $1 AND edition = $6), 0)';

/**
 * The live vCons after a position that could hold one of the lists of terms, newest stored first. Each statement
 * reads the index together with how far it has got, and counts what is not indexed yet as a candidate.
 */
export async function* candidatesAfter(sql: Sql, dialect: Dialect, tenant: Tenant, terms: string[][], start: Position) {
  const filter = indexFilterFor(tenant, terms);
  let batch = await walk(sql, dialect, tenant, filter, start, FIRST_BATCH);
  yield batch;

  // Asked only now, because a common word fills its page from the first batch.
  const matches = filter && batch.through && (await fewIndexMatches(sql, dialect, tenant, filter));
  if (matches && batch.through) {
    const { through } = batch;
    const candidates = matches.filter((match) => compare(match, through) > 0).sort(compare);
    yield { candidates, through: undefined };
    return;
  }
  while (batch.through) {
    batch = await walk(sql, dialect, tenant, filter, batch.through, BATCH);
    yield batch;
  }
}

const compare = (a: Position, b: Position) =>
  b.first_stored_at - a.first_stored_at || Number(b.uuid > a.uuid) - Number(b.uuid < a.uuid);

function indexFilterFor(tenant: Tenant, terms: string[][]): IndexFilter | undefined {
  if (tenant.profile.search !== 'index' || terms.some((list) => list.length === 0)) return undefined;
  const key = new TermKey(tenant);
  const lists = [0, 1, 2].map((at) => terms[at]?.map((term) => key.numberOf(term)) ?? [key.anything]);
  return { lists: [...lists, [key.anything]], edition: key.edition };
}

async function walk(
  sql: Sql,
  dialect: Dialect,
  tenant: Tenant,
  filter: IndexFilter | undefined,
  after: Position,
  length: number,
): Promise<Batch> {
  type Row = Position & { ruled_out?: number };
  const range = [after.first_stored_at, after.uuid, length];
  const rows = filter
    ? await sql.query<Row>(
        `SELECT c.uuid, c.first_stored_at,
           (SELECT CASE WHEN ${indexSql(dialect).holds} THEN 0 ELSE 1 END FROM search_entries e
            WHERE e.tenant = c.tenant AND e.seq = c.seq AND c.seq <= ${INDEXED_THROUGH}) AS ruled_out
         FROM vcons c WHERE ${LIVE} AND ${newestFirst(7)}`,
        ...[tenant.number, ...filter.lists, filter.edition, ...range],
      )
    : await sql.query<Row>(
        `SELECT c.uuid, c.first_stored_at FROM vcons c WHERE ${LIVE} AND ${newestFirst(2)}`,
        ...[tenant.number, ...range],
      );
  return { candidates: rows.filter((row) => !row.ruled_out), through: rows[length - 1] };
}

/** Every live vCon that could match, in no order; undefined if there are many. */
async function fewIndexMatches(
  sql: Sql,
  dialect: Dialect,
  tenant: Tenant,
  filter: IndexFilter,
): Promise<Position[] | undefined> {
  const rows = await sql.query<Position | { uuid: null }>(
    `WITH holders AS MATERIALIZED (${indexSql(dialect).holders} LIMIT $7),
       unindexed AS MATERIALIZED (
         SELECT tenant, seq FROM versions WHERE tenant = $1 AND seq > ${INDEXED_THROUGH} LIMIT $7
       ),
       either AS MATERIALIZED (SELECT * FROM holders UNION SELECT * FROM unindexed)
     SELECT c.uuid, c.first_stored_at FROM either
     LEFT JOIN versions v ON v.tenant = either.tenant
       AND v.seq = CASE WHEN (SELECT count(*) FROM either) < $7 THEN either.seq END
     LEFT JOIN vcons c ON c.tenant = v.tenant AND c.uuid = v.uuid
       AND CASE WHEN ${LIVE} THEN c.seq = v.seq END`,
    ...[tenant.number, ...filter.lists, filter.edition, FEW_MATCHES],
  );
  return rows.length < FEW_MATCHES ? rows.filter((row) => row.uuid !== null) : undefined;
}
