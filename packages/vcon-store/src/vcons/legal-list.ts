import { recorded } from '../audit/record.ts';
import { type Acting, periodOf } from '../context.ts';
import type { Tenant } from '../crypto/tenant.ts';
import { hasCode } from '../errors.ts';
import { dueAt } from '../retention.ts';
import { partyTest } from '../search/criteria.ts';
import { formatOptionalTime, formatTime } from '../time.ts';
import { BodyReader } from './body.ts';
import { formatCursor, type Position } from './cursor.ts';
import { reasonPurpose } from './life-cycle.ts';
import { type Listing, type ListQuery, pageOf, parseListQuery } from './list.ts';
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
const BODIES_PER_SLICE = 32;
const MAX_BODIES_OPENED = 4096;

export function listLegal(acting: Acting, query: LegalQuery): Promise<Listing<LegalVcon>> {
  const { context } = acting;
  const { only, party, uuid } = query;

  async function isWanted(tenant: Tenant, row: LegalRow, matches?: (bytes: Buffer) => boolean): Promise<boolean> {
    if (only === 'held' ? !row.held : only === 'deleted' && row.state !== 'deleted') return false;
    try {
      return !matches || matches(await new BodyReader(tenant, row, context.objects).bytes());
    } catch (error) {
      if (hasCode(error, 'damaged')) return false;
      throw error;
    }
  }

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
    const matches = party ? partyTest(party) : undefined;
    const slice = matches ? BODIES_PER_SLICE : only ? ROWS_PER_SLICE : limit + 1;
    const found = [];
    for (let seen = slice; ; seen += slice) {
      const { tenant, rows } = await withKeys<LegalRow>(
        acting,
        `SELECT c.first_stored_at, c.state, c.held, c.hold_reason, ${matches ? BODY_COLUMNS : VERSION_COLUMNS}
         FROM vcons c LEFT JOIN versions v ON v.tenant = c.tenant AND v.seq = c.seq ${WITH_KEY}
         WHERE c.tenant = $1 AND (c.state = 'deleted' OR c.held = 1)
           AND c.first_stored_at >= $2 AND (c.first_stored_at, c.uuid) < ($3, $4) ${uuid ? 'AND c.uuid = $6' : ''}
         ORDER BY c.first_stored_at DESC, c.uuid DESC LIMIT $5`,
        [since, before.first_stored_at, before.uuid, slice, ...(uuid ? [uuid] : [])],
      );
      for (const row of rows) if (await isWanted(tenant, row, matches)) found.push({ ...row, body: null, tenant });
      if (found.length > limit || rows.length < slice) return pageOf(found, limit, show);
      before = rows[slice - 1] as LegalRow;
      if (matches && seen >= MAX_BODIES_OPENED) return { ...pageOf(found, limit, show), next: formatCursor(before) };
    }
  });
}
