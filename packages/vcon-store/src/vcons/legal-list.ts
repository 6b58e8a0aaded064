import { recorded } from '../audit/record.ts';
import { type Acting, periodOf } from '../context.ts';
import type { Tenant } from '../crypto/tenant.ts';
import { dueAt } from '../retention.ts';
import { parseCriteria } from '../search/criteria.ts';
import { BODIES_PER_QUERY, PATIENCE_MS, turnTaker } from '../search/pace.ts';
import type { Findings } from '../search/search.ts';
import { formatOptionalTime, formatTime } from '../time.ts';
import { formatCursor, type Position } from './cursor.ts';
import { reasonPurpose } from './life-cycle.ts';
import { type ListQuery, pageOf, parseListQuery } from './list.ts';
import { withKeys } from './scan.ts';
import type { VconState } from './vcon.ts';
import { BODY_COLUMNS, type BodyRow, VERSION_COLUMNS, WITH_KEY } from './version.ts';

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
  hold_reason: string | null;
  /** When the last version is due. Null while the vCon is live or held, and for a period that never ends. */
  purge_at: string | null;
  state: VconState;
  stored_at: string;
  uuid: string;
  version: string;
}

interface LegalRow extends BodyRow, Position {
  state: VconState;
  held: number;
  hold_reason: Uint8Array | null;
}

const ROWS_PER_SLICE = 1000;

export function listLegal(acting: Acting, query: LegalQuery): Promise<Findings<LegalVcon>> {
  const { context } = acting;
  const { only, party, uuid } = query;

  const isOfKind = (row: LegalRow) =>
    only === 'held' ? row.held === 1 : only !== 'deleted' || row.state === 'deleted';

  function show({ tenant, ...row }: LegalRow & { tenant: Tenant }): LegalVcon {
    const willBePurged = row.state === 'deleted' && !row.held;
    return {
      deleted_at: formatOptionalTime(row.hidden_at),
      held: row.held === 1,
      hold_reason: row.hold_reason && tenant.unwrapText(row.hold_reason, reasonPurpose(row.uuid)),
      purge_at: formatOptionalTime(willBePurged ? dueAt(row.stored_at, periodOf(context, tenant)) : null),
      state: row.state,
      stored_at: formatTime(row.first_stored_at),
      uuid: row.uuid,
      version: row.id,
    };
  }

  return recorded(acting, { action: 'legal_list' }, async () => {
    let { limit, since, before } = parseListQuery(query);
    const given = party?.trim() ? parseCriteria({ party }) : undefined;
    const deadline = performance.now() + PATIENCE_MS;
    const takeTurns = turnTaker();
    const slice = given ? BODIES_PER_QUERY : only ? ROWS_PER_SLICE : limit + 1;
    const found: (LegalRow & { tenant: Tenant })[] = [];
    let unreadable = 0;
    const page = () => ({ ...pageOf(found, limit, show), unreadable });
    for (;;) {
      const { tenant, rows } = await withKeys<LegalRow>(
        acting,
        `SELECT c.first_stored_at, c.state, c.held, c.hold_reason, ${given ? BODY_COLUMNS : VERSION_COLUMNS}
         FROM vcons c LEFT JOIN versions v ON v.tenant = c.tenant AND v.seq = c.seq ${WITH_KEY}
         WHERE c.tenant = $1 AND (c.state = 'deleted' OR c.held = 1)
           AND c.first_stored_at >= $2 AND (c.first_stored_at, c.uuid) < ($3, $4) ${uuid ? 'AND c.uuid = $6' : ''}
         ORDER BY c.first_stored_at DESC, c.uuid DESC LIMIT $5`,
        [since, before.first_stored_at, before.uuid, slice, ...(uuid ? [uuid] : [])],
      );
      for (const row of rows) {
        const match = isOfKind(row) && (!given || (await context.reader.scan(tenant, row, 'match', given)));
        if (match) found.push({ ...row, body: null, tenant });
        if (match === undefined) unreadable++;
        if (found.length > limit) return page();
        if (!given) continue;
        if (found.length === limit || performance.now() > deadline) return { ...page(), next: formatCursor(row) };
        await takeTurns();
      }
      if (rows.length < slice) return page();
      before = rows[slice - 1] as LegalRow;
    }
  });
}
