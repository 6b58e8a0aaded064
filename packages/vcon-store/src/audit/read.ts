import type { TenantContext } from '../context.ts';
import { unknownTenant } from '../crypto/keyring.ts';
import { StoreError } from '../errors.ts';
import { tenantNumber } from '../ids.ts';
import { scanSql } from '../scheduler.ts';
import { formatTime, parseRange, type TimeRange } from '../time.ts';
import { type AuditRow, type Detail, parseDetail } from './chain.ts';

/** Its members are in the order in which they are printed. */
export interface AuditRecord {
  action: string;
  actor: string;
  at: string;
  count: number;
  detail?: Detail;
  seq: number;
  status: number | null;
  target: string | null;
  version: string | null;
}

export interface AuditFilter extends TimeRange {
  /** Only records with a higher seq. */
  after?: number | undefined;
  /** Only records with a lower seq. */
  before?: number | undefined;
  newestFirst?: boolean | undefined;
  action?: string | undefined;
  actor?: string | undefined;
  target?: string | undefined;
}

type Found = Omit<AuditRecord, 'at' | 'detail'> & Pick<AuditRow, 'at' | 'detail'>;

function show({ action, actor, at, count, detail, ...rest }: Found): AuditRecord {
  return { action, actor, at: formatTime(at), count, ...(detail !== null && { detail: readable(detail) }), ...rest };
}

/** A log that was tampered with must still be readable. `verify` names the record. */
function readable(detail: string): Detail {
  try {
    return parseDetail(detail) ?? {};
  } catch {
    return { damaged: detail };
  }
}

// An index for filters would slow every request's write, so a filter scans the log, this many seqs per query.
export const WINDOW = 2500;
const ROWS_PER_SLICE = 250;

/** Parameters: the tenant's number, the seq range (exclusive, inclusive), then `matching` from `parseFilter`. */
export const MATCHING = `tenant = $1 AND seq > $2 AND seq <= $3 AND at >= $4 AND at < $5
  AND action = coalesce($6, action) AND actor = coalesce($7, actor) AND (CAST($8 AS TEXT) IS NULL OR target = $8)`;

export function parseFilter(filter: AuditFilter) {
  const { action = null, actor = null, target = null } = filter;
  const { since, until } = parseRange(filter);
  if (`${action}${actor}${target}`.includes('\0')) throw new StoreError('bad-query', 'A filter cannot hold NUL.');
  return { since, until, matching: [since, until, action, actor, target] };
}

export async function lastSeqOf(context: TenantContext): Promise<number> {
  const { tenant } = context;
  const [head] = await scanSql(context).query<{ id: string; log_seq: number }>(
    "SELECT id, log_seq FROM tenants WHERE tenant = $1 AND state = 'active'",
    tenantNumber(tenant),
  );
  if (head?.id !== tenant) throw unknownTenant();
  return head.log_seq;
}

/** The matching records, in slices. A log has no gaps and commits in order, so paging by seq skips none. */
export async function* auditSlices(context: TenantContext, filter: AuditFilter, limit = Infinity) {
  const { matching } = parseFilter(filter);
  let after = filter.after ?? 0;
  const { before = Number.MAX_SAFE_INTEGER, newestFirst = false } = filter;
  if (![after, before].every((seq) => Number.isInteger(seq) && seq >= 0)) {
    throw new StoreError('bad-query', 'after and before must each be a seq, or 0.');
  }
  const lastSeq = await lastSeqOf(context);

  for (let left = limit, last = Math.min(lastSeq, before - 1); left > 0 && after < last; ) {
    const [low, high] = newestFirst ? [Math.max(after, last - WINDOW), last] : [after, Math.min(after + WINDOW, last)];
    const wanted = Math.min(left, ROWS_PER_SLICE);
    const rows = await scanSql(context).query<Found>(
      `SELECT action, actor, at, count, detail, seq, status, target, version FROM audit
       WHERE ${MATCHING} ORDER BY seq ${newestFirst ? 'DESC' : 'ASC'} LIMIT $9`,
      ...[tenantNumber(context.tenant), low, high, ...matching, wanted],
    );
    yield rows.map(show);
    const stoppedAt = rows[wanted - 1]?.seq;
    if (newestFirst) last = stoppedAt === undefined ? low : stoppedAt - 1;
    else after = stoppedAt ?? high;
    left -= rows.length;
  }
}
