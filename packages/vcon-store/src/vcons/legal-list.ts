import { recorded } from '../audit/record.ts';
import type { TenantContext } from '../context.ts';
import { tenantNumber } from '../ids.ts';
import { formatPurgeTime, purgeDate } from '../retention/schedule.ts';
import { candidatesOf } from '../retention/waiting.ts';
import { inScanSlot, scanSql } from '../scheduler.ts';
import { parseCriteria } from '../search/criteria.ts';
import { matchScan, SCAN_TIME_LIMIT_MS } from '../search/match-scan.ts';
import { formatOptionalTime, formatTime, type Micros } from '../time.ts';
import { formatCursor, type Position } from './cursor.ts';
import { describeHold, type Hold, type HoldRow } from './holds.ts';
import { type Listing, type ListQuery, pageOf, parseListQuery, ROWS_PER_QUERY } from './list.ts';
import { withKeys } from './scan.ts';
import type { VconState } from './vcon.ts';

export interface LegalQuery extends ListQuery {
  /** Both kinds, if absent. */
  only?: 'deleted' | 'held' | undefined;
  /** Only this vCon, in lower case. */
  uuid?: string | undefined;
  /** Keeps the vCons whose latest kept version has this party. A page may then be short, even empty, and still have `next`. */
  party?: string | undefined;
}

export interface LegalVcon {
  deleted_at: string | null;
  held: boolean;
  /** That of the latest hold that has one. */
  hold_reason: string | null;
  /** Oldest first. */
  holds: Hold[];
  /** When the first of its deleted or replaced versions is purged. Null while it is held, or if that day never comes. */
  next_purge_at: string | null;
  /** When the last is. Null also while the vCon is live. */
  purge_at: string | null;
  state: VconState;
  stored_at: string;
  uuid: string;
  version: string;
}

export interface LegalListing extends Listing<LegalVcon> {
  /** How many vCons might have had the party, but are encrypted or damaged. */
  unreadable: number;
}

interface LegalRow extends Position {
  id: string;
  hidden_at: Micros | null;
  state: VconState;
  held: number;
}

function byUuid<Row extends { uuid: string }>(rows: Row[]): Map<string, Row[]> {
  const groups = new Map<string, Row[]>();
  for (const row of rows) groups.get(row.uuid)?.push(row) ?? groups.set(row.uuid, [row]);
  return groups;
}

/** Loads the holds and hidden versions of a page's vCons, and gives the function that shows one. */
async function presenter(context: TenantContext, page: LegalRow[]) {
  const { driver, now } = context;
  const uuidsOf = (held: number) => page.filter((row) => row.held === held).map((row) => row.uuid);
  const { tenant, rows } = await withKeys<HoldRow>(
    context,
    'SELECT * FROM holds WHERE tenant = $1 AND uuid = ANY($2) AND released_at IS NULL ORDER BY seq',
    [uuidsOf(1)],
  );
  const holdsByUuid = byUuid(rows);
  const hiddenByUuid = byUuid(await candidatesOf(driver, tenant.number, uuidsOf(0)));

  return (row: LegalRow): LegalVcon => {
    const holds = (holdsByUuid.get(row.uuid) ?? []).map((hold) => describeHold(tenant, hold));
    const dates = (hiddenByUuid.get(row.uuid) ?? []).map((version) => purgeDate(version, tenant.profile, now()).at);
    dates.sort((a, b) => a - b);
    return {
      deleted_at: formatOptionalTime(row.hidden_at),
      held: row.held === 1,
      hold_reason: holds.findLast((hold) => hold.reason !== null)?.reason ?? null,
      holds,
      next_purge_at: formatPurgeTime(dates[0]),
      purge_at: formatPurgeTime(dates.at(-1)),
      state: row.state,
      stored_at: formatTime(row.first_stored_at),
      uuid: row.uuid,
      version: row.id,
    };
  };
}

/** The deleted or held vCons that were first stored from `since` up to a position, newest first. */
function legalRows(context: TenantContext, since: Micros, before: Position, limit: number, uuid?: string) {
  return scanSql(context).query<LegalRow>(
    `SELECT c.uuid, c.first_stored_at, c.state, c.held, v.id, v.hidden_at
     FROM vcons c LEFT JOIN versions v ON v.tenant = c.tenant AND v.seq = c.seq
     WHERE c.tenant = $1 AND (c.state = 'deleted' OR c.held = 1)
       AND c.first_stored_at >= $2 AND (c.first_stored_at, c.uuid) < ($3, $4) ${uuid ? 'AND c.uuid = $6' : ''}
     ORDER BY c.first_stored_at DESC, c.uuid DESC LIMIT $5`,
    ...[tenantNumber(context.tenant), since, before.first_stored_at, before.uuid, limit, ...(uuid ? [uuid] : [])],
  );
}

export function listLegal(context: TenantContext, query: LegalQuery): Promise<LegalListing> {
  const { only, party, uuid } = query;

  const isOfKind = (row: LegalRow) =>
    only === 'held' ? row.held === 1 : only !== 'deleted' || row.state === 'deleted';

  return recorded(context, { action: 'legal_list' }, async () => {
    let { limit, since, before } = parseListQuery(query);
    const criteria = party?.trim() ? parseCriteria({ party }) : undefined;
    const deadline = performance.now() + SCAN_TIME_LIMIT_MS;
    const slice = criteria || only ? ROWS_PER_QUERY : Math.min(limit + 1, ROWS_PER_QUERY);
    const found: LegalRow[] = [];
    let unreadable = 0;
    const page = async () => {
      const show = await inScanSlot(context, () => presenter(context, found.slice(0, limit)));
      return { ...pageOf(found, limit, show), unreadable };
    };
    for (;;) {
      const rows = await legalRows(context, since, before, slice, uuid);
      const wanted = rows.filter(isOfKind);
      let stoppedAt: Position | undefined;
      if (!criteria) found.push(...wanted);
      else {
        for await (const { candidate, match, gap } of matchScan(context, wanted, ['live', 'deleted'], criteria)) {
          if (match) found.push(candidate);
          if (gap) unreadable++;
          if (found.length < limit && performance.now() < deadline) continue;
          stoppedAt = candidate;
          break;
        }
      }
      if (stoppedAt) return { ...(await page()), next: formatCursor(stoppedAt) };
      if (found.length > limit || rows.length < slice) return page();
      before = rows[slice - 1] as LegalRow;
    }
  });
}
