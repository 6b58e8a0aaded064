import { recorded } from '../audit/record.ts';
import type { TenantContext } from '../context.ts';
import { tenantNumber } from '../ids.ts';
import { scanSql } from '../scheduler.ts';
import { formatTime, type Micros, parseRange, type TimeRange } from '../time.ts';
import { checkLimit, formatCursor, type Position, parseCursor } from './cursor.ts';

export interface ListQuery extends TimeRange {
  /** 1 to 1000; 100 if absent. */
  limit?: number | undefined;
  cursor?: string | undefined;
}

export interface Listing<Row> {
  vcons: Row[];
  /** Null when no row follows. */
  next: string | null;
  /** The cursor that continues after `vcons[index]`, for a caller that cuts the page short. */
  cursorAfter(index: number): string;
}

export interface ListedVcon {
  stored_at: string;
  updated_at: string;
  uuid: string;
  version: string;
}

/** A long page is read in several queries, so that other requests run in between. A default page takes one. */
export const ROWS_PER_QUERY = 128;

/** Where a page starts and stops. `until` folds into the position, so that one index range serves both. */
export function parseListQuery(query: ListQuery) {
  const limit = checkLimit(query.limit ?? 100, 1000);
  const { since, until } = parseRange(query);
  const cursor = parseCursor(query.cursor);
  return { limit, since, before: cursor.first_stored_at < until ? cursor : { first_stored_at: until, uuid: '' } };
}

/** Makes a page of up to `limit` rows. One more than that tells that the listing goes on. */
export function pageOf<Row extends Position, Shown>(rows: Row[], limit: number, show: (row: Row) => Shown) {
  const cursorAfter = (index: number) => formatCursor(rows[index] as Row);
  const next = rows.length > limit ? cursorAfter(limit - 1) : null;
  return { vcons: rows.slice(0, limit).map(show), next, cursorAfter } satisfies Listing<Shown>;
}

export function listVcons(context: TenantContext, query: ListQuery): Promise<Listing<ListedVcon>> {
  return recorded(context, { action: 'list' }, async () => {
    let { limit, since, before } = parseListQuery(query);
    const found: (Position & { listed: ListedVcon })[] = [];
    for (;;) {
      const wanted = Math.min(ROWS_PER_QUERY, limit + 1 - found.length);
      const rows = await scanSql(context).query<Position & { id: string; stored_at: Micros }>(
        `SELECT c.uuid, c.first_stored_at, v.id, v.stored_at
         FROM vcons c LEFT JOIN versions v ON v.tenant = c.tenant AND v.seq = c.seq
         WHERE c.tenant = $1 AND c.state = 'live' AND c.first_stored_at >= $2 AND (c.first_stored_at, c.uuid) < ($3, $4)
         ORDER BY c.first_stored_at DESC, c.uuid DESC LIMIT $5`,
        ...[tenantNumber(context.tenant), since, before.first_stored_at, before.uuid, wanted],
      );
      for (const { uuid, first_stored_at, id, stored_at } of rows) {
        const listed = { stored_at: formatTime(first_stored_at), updated_at: formatTime(stored_at), uuid, version: id };
        found.push({ uuid, first_stored_at, listed });
      }
      const last = rows[wanted - 1];
      if (!last || found.length > limit) return pageOf(found, limit, (row) => row.listed);
      before = last;
    }
  });
}
