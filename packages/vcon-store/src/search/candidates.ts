import type { Tenant } from '../crypto/tenant.ts';
import type { Driver } from '../db/driver.ts';
import type { Position } from '../vcons/cursor.ts';
import { indexSql } from './dialects.ts';
import { TermKey } from './term-key.ts';

/** A run of the listing, as far as `through`, less the vCons that the index rules out. The last has no `through`. */
export interface Stretch {
  candidates: Position[];
  through: Position | undefined;
}

interface Narrowing {
  /** `$2` to `$5` of the index's statements. */
  lists: number[][];
  edition: string;
}

const FIRST_STRETCH = 64;
const STRETCH = 512;
/** With fewer holders than this it is quicker to sort them than to walk the listing until enough turn up. */
const FEW_HOLDERS = 1000;

const LIVE = "c.tenant = $1 AND c.state = 'live'";
const newestFirst = (first: number) =>
  `(c.first_stored_at, c.uuid) < ($${first}, $${first + 1})
   ORDER BY c.first_stored_at DESC, c.uuid DESC LIMIT $${first + 2}`;
const INDEXED_THROUGH = 'coalesce((SELECT indexed_through FROM search_progress WHERE tenant = $1 AND edition = $6), 0)';

/**
 * The live vCons after a position that could hold one of the lists of terms, newest stored first. Each statement
 * reads the index together with how far it has got, and takes all that it has not reached for candidates.
 */
export async function* candidatesAfter(driver: Driver, tenant: Tenant, terms: string[][], start: Position) {
  const narrowing = narrowingFor(tenant, terms);
  let stretch = await walk(driver, tenant, narrowing, start, FIRST_STRETCH);
  yield stretch;

  // A common word has filled its page by now, and is spared the question.
  const holders = narrowing && stretch.through && (await fewHolders(driver, tenant, narrowing));
  if (holders && stretch.through) {
    const { through } = stretch;
    const candidates = holders.filter((holder) => compare(holder, through) > 0).sort(compare);
    yield { candidates, through: undefined };
    return;
  }
  while (stretch.through) {
    stretch = await walk(driver, tenant, narrowing, stretch.through, STRETCH);
    yield stretch;
  }
}

const compare = (a: Position, b: Position) =>
  b.first_stored_at - a.first_stored_at || Number(b.uuid > a.uuid) - Number(b.uuid < a.uuid);

function narrowingFor(tenant: Tenant, terms: string[][]): Narrowing | undefined {
  if (tenant.profile.search !== 'index' || terms.some((list) => list.length === 0)) return undefined;
  const key = new TermKey(tenant);
  const lists = [0, 1, 2].map((at) => terms[at]?.map((term) => key.numberOf(term)) ?? [key.anything]);
  return { lists: [...lists, [key.anything]], edition: key.edition };
}

async function walk(
  driver: Driver,
  tenant: Tenant,
  narrowing: Narrowing | undefined,
  after: Position,
  length: number,
): Promise<Stretch> {
  type Row = Position & { ruled_out?: number };
  const range = [after.first_stored_at, after.uuid, length];
  const rows = narrowing
    ? await driver.query<Row>(
        `SELECT c.uuid, c.first_stored_at,
           (SELECT CASE WHEN ${indexSql(driver.dialect).holds} THEN 0 ELSE 1 END FROM search_entries e
            WHERE e.tenant = c.tenant AND e.seq = c.seq AND c.seq <= ${INDEXED_THROUGH}) AS ruled_out
         FROM vcons c WHERE ${LIVE} AND ${newestFirst(7)}`,
        ...[tenant.number, ...narrowing.lists, narrowing.edition, ...range],
      )
    : await driver.query<Row>(
        `SELECT c.uuid, c.first_stored_at FROM vcons c WHERE ${LIVE} AND ${newestFirst(2)}`,
        ...[tenant.number, ...range],
      );
  return { candidates: rows.filter((row) => !row.ruled_out), through: rows[length - 1] };
}

/** Every live vCon that could match, in no order; undefined if there are many. */
async function fewHolders(driver: Driver, tenant: Tenant, narrowing: Narrowing): Promise<Position[] | undefined> {
  const rows = await driver.query<Position | { uuid: null }>(
    `WITH holders AS MATERIALIZED (${indexSql(driver.dialect).holders} LIMIT $7),
       unindexed AS MATERIALIZED (
         SELECT tenant, seq FROM versions WHERE tenant = $1 AND seq > ${INDEXED_THROUGH} LIMIT $7
       ),
       either AS MATERIALIZED (SELECT * FROM holders UNION SELECT * FROM unindexed)
     SELECT c.uuid, c.first_stored_at FROM either
     LEFT JOIN versions v ON v.tenant = either.tenant
       AND v.seq = CASE WHEN (SELECT count(*) FROM either) < $7 THEN either.seq END
     LEFT JOIN vcons c ON c.tenant = v.tenant AND c.uuid = v.uuid
       AND CASE WHEN ${LIVE} THEN c.seq = v.seq END`,
    ...[tenant.number, ...narrowing.lists, narrowing.edition, FEW_HOLDERS],
  );
  return rows.length < FEW_HOLDERS ? rows.filter((row) => row.uuid !== null) : undefined;
}
