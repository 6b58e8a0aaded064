import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Acting } from '../context.ts';
import { unknownTenant } from '../crypto/keyring.ts';
import { StoreError } from '../errors.ts';
import { tenantNumber } from '../ids.ts';
import { formatTime, parseRange, type TimeRange } from '../time.ts';
import type { AuditRow } from './chain.ts';

/** Its members are in the order in which they are printed. */
export interface AuditRecord {
  action: string;
  actor: string;
  at: string;
  count: number;
  seq: number;
  status: number | null;
  target: string | null;
  version: string | null;
}

export interface AuditFilter extends TimeRange {
  /** Only records with a higher seq. */
  after?: number | undefined;
  action?: string | undefined;
  actor?: string | undefined;
  target?: string | undefined;
}

type Found = Omit<AuditRecord, 'at'> & Pick<AuditRow, 'at'>;

// Filters have no index, which every request would pay for. They run over this many seqs at a time.
const WINDOW = 10_000;
const ROWS_PER_SLICE = 1000;

/** The matching records, oldest first, in slices. A log has no gaps and commits in order, so none is ever passed over. */
export async function* auditSlices({ context, tenant }: Acting, filter: AuditFilter, limit = Infinity) {
  const { action = null, actor = null, target = null } = filter;
  const { since, until } = parseRange(filter);
  let after = filter.after ?? 0;
  if (!Number.isInteger(after) || after < 0) throw new StoreError('bad-query', 'after must be a seq, or 0.');
  if (`${action}${actor}${target}`.includes('\0')) throw new StoreError('bad-query', 'A filter cannot hold NUL.');

  const [head] = await context.driver.query<{ id: string; log_seq: number }>(
    "SELECT id, log_seq FROM tenants WHERE tenant = $1 AND state = 'active'",
    tenantNumber(tenant),
  );
  if (head?.id !== tenant) throw unknownTenant();

  for (let left = limit; left > 0 && after < head.log_seq; await nextTurn()) {
    const [end, wanted] = [Math.min(after + WINDOW, head.log_seq), Math.min(left, ROWS_PER_SLICE)];
    const rows = await context.driver.query<Found>(
      `SELECT action, actor, at, count, seq, status, target, version FROM audit
       WHERE tenant = $1 AND seq > $2 AND seq <= $3 AND at >= $4 AND at < $5
         AND action = coalesce($6, action) AND actor = coalesce($7, actor) AND (CAST($8 AS TEXT) IS NULL OR target = $8)
       ORDER BY seq LIMIT $9`,
      ...[tenantNumber(tenant), after, end, since, until, action, actor, target, wanted],
    );
    yield rows.map((row): AuditRecord => ({ ...row, at: formatTime(row.at) }));
    after = rows[wanted - 1]?.seq ?? end;
    left -= rows.length;
  }
}
