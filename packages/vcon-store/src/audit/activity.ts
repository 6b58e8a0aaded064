import type { TenantContext } from '../context.ts';
import { tenantNumber } from '../ids.ts';
import { scanSql } from '../scheduler.ts';
import { DAY, floorTo, formatTime, MINUTE, type Micros, SECOND } from '../time.ts';
import { type AuditFilter, lastSeqOf, MATCHING, parseFilter, WINDOW } from './read.ts';

export type ActivityFilter = Pick<AuditFilter, 'since' | 'until' | 'action' | 'actor' | 'target'>;

/** A histogram of a log's events over time. */
export interface Activity {
  /** Oldest first, empty ones included. `actions` counts what succeeded, and `refused` the rest. */
  buckets: { actions: Record<string, number>; at: string; refused: number }[];
  /** The width of a bucket, in seconds. */
  step: number;
}

const HOUR = 60 * MINUTE;
const STEPS = [MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 3 * HOUR, 12 * HOUR, DAY, 7 * DAY];
const MAX_STEPS = 64;
/** How far a record's time may be out of order, as with counted minutes and servers whose clocks disagree. */
const MAX_TIME_SKEW = HOUR;

/** The database does the counting, and only over the part of the log that the period covers. */
export async function countActivity(context: TenantContext, filter: ActivityFilter): Promise<Activity> {
  const sql = scanSql(context);
  const tenant = tenantNumber(context.tenant);
  const { since, until, matching } = parseFilter(filter);
  const lastSeq = await lastSeqOf(context);
  const now = context.now();

  async function timeOf(seq: number): Promise<Micros> {
    const text = 'SELECT at FROM audit WHERE tenant = $1 AND seq >= $2 ORDER BY seq LIMIT 1';
    const [row] = await sql.query<{ at: Micros }>(text, tenant, seq);
    return row?.at ?? now;
  }
  async function lastSeqBefore(time: Micros): Promise<number> {
    let [low, high] = [0, lastSeq];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((await timeOf(middle)) < time) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  const end = Math.min(until - 1, now);
  const start = Math.max(0, Math.min(filter.since ? since : await timeOf(1), end));
  const least = (end - start) / MAX_STEPS;
  const step = STEPS.find((length) => length >= least) ?? Math.ceil(least / DAY) * DAY;

  const buckets = new Map<Micros, Activity['buckets'][number]>();
  for (let at = floorTo(step, start); at <= end; at += step) {
    buckets.set(at, { actions: {}, at: formatTime(at), refused: 0 });
  }
  const last = await lastSeqBefore(end + MAX_TIME_SKEW);
  for (let after = await lastSeqBefore(start - MAX_TIME_SKEW); after < last; after += WINDOW) {
    const rows = await sql.query<{ bucket: Micros; action: string; status: number | null; events: number }>(
      `SELECT at - at % $9 AS bucket, action, status, CAST(sum(count) AS BIGINT) AS events FROM audit
       WHERE ${MATCHING} GROUP BY 1, 2, 3`,
      ...[tenant, after, Math.min(after + WINDOW, last), ...matching, step],
    );
    for (const { bucket: at, action, status, events } of rows) {
      const bucket = buckets.get(at);
      if (!bucket) continue;
      if ((status ?? 0) >= 400) bucket.refused += events;
      else bucket.actions[action] = (bucket.actions[action] ?? 0) + events;
    }
  }
  return { buckets: [...buckets.values()], step: step / SECOND };
}
