import { type Criteria, type Gap, queryTerms } from '@strongroom/vcon';
import { recorded, recordFailure } from '../audit/record.ts';
import type { TenantContext } from '../context.ts';
import { scanSql } from '../scheduler.ts';
import { checkLimit, formatCursor, type Position, parseCursor } from '../vcons/cursor.ts';
import { candidatesAfter } from './candidates.ts';
import { parseCriteria } from './criteria.ts';
import { type Hit, hitOf, type MaskedHit, type Matched, maskedHitOf } from './hits.ts';
import { matchScan, SCAN_TIME_LIMIT_MS } from './match-scan.ts';

export interface SearchRequest extends Criteria {
  /** 1 to 100; 20 if absent. */
  limit?: number | undefined;
  cursor?: string | undefined;
}

/** How many vCons did not match but might have, by what could not be looked into. */
export type Unsearched = Record<Gap | 'damaged', number>;

export interface SearchPage<Row> {
  vcons: Row[];
  /** Null at the end. A page may be short, even empty, and still have one: the search ran out of time. */
  next: string | null;
  unsearched: Unsearched;
  /** The sum of `unsearched`, less the `untranscribed`: a recording is not text that a search failed to read. */
  unreadable: number;
}

/** A finished search. Its hits are released only once the audit log has a record of each. */
export interface SearchResult {
  /**
   * Records the search and its hits, then gives them. A caller with a size limit passes `fits`, which is asked about
   * each hit in order. The page ends before the first that does not fit, but always has one hit if any was found.
   */
  reveal(fits?: (hit: Hit) => boolean): Promise<SearchPage<Hit>>;
}

/** Where a search stood after a hit, or when it stopped. */
interface Progress {
  /** Undefined once every vCon has been looked at. */
  position: Position | undefined;
  unsearched: Unsearched;
}

function pageOf<Row>(vcons: Row[], { position, unsearched }: Progress): SearchPage<Row> {
  const unreadable = unsearched.damaged + unsearched.encrypted + unsearched.partly_read;
  return { vcons, next: position ? formatCursor(position) : null, unreadable, unsearched };
}

export async function search(context: TenantContext, request: SearchRequest): Promise<SearchResult> {
  const { matches, end } = await find(context, request).catch((error) =>
    recordFailure(context, { action: 'search' }, error),
  );
  return {
    async reveal(fits = () => true) {
      const hits = matches.map(hitOf);
      const misfit = hits.findIndex((hit, index) => !fits(hit) && index > 0);
      const lastShown = matches[misfit - 1];
      const page = lastShown ? pageOf(hits.slice(0, misfit), lastShown) : pageOf(hits, end);
      await recordSearch(context, page.vcons);
      return page;
    },
  };
}

export function searchMasked(context: TenantContext, request: SearchRequest): Promise<SearchPage<MaskedHit>> {
  return recorded(context, { action: 'search_masked' }, async () => {
    const { matches, end } = await find(context, request);
    return pageOf(matches.map(maskedHitOf), end);
  });
}

function recordSearch({ group, tenant, actor }: TenantContext, shown: Hit[]): Promise<void> {
  return group.run({
    tenant,
    decide(tenantTx) {
      tenantTx.record({ actor, action: 'search', status: 200 });
      for (const { uuid, version } of shown)
        tenantTx.record({ actor, action: 'search_hit', status: 200, target: uuid, version });
    },
  });
}

async function find(context: TenantContext, request: SearchRequest) {
  const query = parseCriteria(request);
  const limit = checkLimit(request.limit ?? 20, 100);
  const start = parseCursor(request.cursor);
  const deadline = performance.now() + SCAN_TIME_LIMIT_MS;
  const matches: (Matched & Progress)[] = [];
  const unsearched: Unsearched = { damaged: 0, encrypted: 0, partly_read: 0, untranscribed: 0 };
  const isDone = () => matches.length === limit || performance.now() > deadline;
  const endAt = (position?: Position) => ({ matches, end: { position, unsearched } });

  const sql = scanSql(context);
  const tenant = await context.keyring.find(sql, context.tenant);
  const batches = candidatesAfter(sql, context.driver.dialect, tenant, queryTerms(query), start);
  for await (const { candidates, through } of batches) {
    for await (const { candidate, version, match, gap } of matchScan(context, candidates, ['live'], query)) {
      if (match) matches.push({ position: candidate, version, found: match, unsearched: { ...unsearched } });
      if (gap) unsearched[gap]++;
      if (isDone()) return endAt(through || candidate !== candidates.at(-1) ? candidate : undefined);
    }
    if (isDone()) return endAt(through);
  }
  return endAt();
}
