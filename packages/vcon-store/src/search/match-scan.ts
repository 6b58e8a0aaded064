import type { Gap, Query } from '@strongroom/vcon';
import type { TenantContext } from '../context.ts';
import { SMALL_BYTES } from '../memory/budget.ts';
import { acquireScanSlot, yieldIfDue } from '../scheduler.ts';
import { parseVersion, withKeys } from '../vcons/scan.ts';
import { VCON_WITH_BODY, type VconRow } from '../vcons/vcon.ts';
import type { BodyRow } from '../vcons/version.ts';
import { BODIES_PER_QUERY } from '../vcons/walk.ts';
import type { Found } from './hits.ts';

/** How long one call may scan before it answers with a cursor. */
export const SCAN_TIME_LIMIT_MS = 2000;

interface Verdict<Candidate> {
  candidate: Candidate;
  /** The version that was opened. */
  version: string;
  match?: Found | undefined;
  /** Why one that did not match might have. */
  gap?: Gap | 'damaged' | undefined;
}

/**
 * Matches the latest kept version of each candidate against a query, in order. That may be a later version than the one
 * that made it a candidate. Candidates that are no longer in one of `states` are left out.
 */
export async function* matchScan<Candidate extends { uuid: string }>(
  context: TenantContext,
  candidates: Candidate[],
  states: VconRow['state'][],
  query: Query,
): AsyncGenerator<Verdict<Candidate>> {
  for (let first = 0; first < candidates.length; first += BODIES_PER_QUERY) {
    const batch = candidates.slice(first, first + BODIES_PER_QUERY);
    const release = await acquireScanSlot(context);
    try {
      const uuids = batch.map(({ uuid }) => uuid);
      const { tenant, rows } = await withKeys<VconRow<BodyRow>>(context, VCON_WITH_BODY.text, [uuids]);
      // Rows that take much memory keep the slot. Others give it back, since their bodies may be slow to fetch.
      if (rows.reduce((bytes, { body }) => bytes + (body?.length ?? 0), 0) <= SMALL_BYTES) release();
      for (const candidate of batch) {
        const row = rows.find(({ vcon }) => vcon === candidate.uuid);
        if (!row || !states.includes(row.state)) continue;
        await yieldIfDue(context);
        const verdict = row.uuid === row.vcon ? await parseVersion(context, tenant, row, 'search', query) : undefined;
        yield { candidate, version: row.id, ...(verdict ?? { gap: 'damaged' }) };
      }
    } finally {
      release();
    }
  }
}
