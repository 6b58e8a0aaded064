import { type Criteria, type Gap, type Query, queryTerms } from '@strongroom/vcon';
import { recorded, recordFailure } from '../audit/record.ts';
import type { TenantContext } from '../context.ts';
import { checkLimit, formatCursor, type Position, parseCursor } from '../vcons/cursor.ts';
import type { Listing } from '../vcons/list.ts';
import { withKeys } from '../vcons/scan.ts';
import { VCON_WITH_BODY, type VconRow } from '../vcons/vcon.ts';
import type { BodyRow } from '../vcons/version.ts';
import { candidatesAfter } from './candidates.ts';
import { parseCriteria } from './criteria.ts';
import { type Found, type Hit, hitOf, type MaskedHit, maskedHitOf } from './hits.ts';
import { BODIES_PER_QUERY, createYielder, PATIENCE_MS } from './pace.ts';

export interface SearchRequest extends Criteria {
  /** 1 to 100; 20 if absent. */
  limit?: number | undefined;
  cursor?: string | undefined;
}

/** A page may be short, even empty, and still have `next`: the search ran out of time, and goes on from there. */
export interface Findings<Row> extends Listing<Row> {
  /** The vCons passed over that might have matched, had they been readable. */
  unreadable: number;
}

/** The vCons that did not match but might have, by what could not be looked into. */
export type Unsearched = Record<Gap | 'damaged', number>;

export interface SearchFindings<Row> extends Findings<Row> {
  /** `unreadable` is their sum, less the `untranscribed`: a recording is not text that a search failed to read. */
  unsearched: Unsearched;
  /** The same two counts for a page that ends early, with the hit at `index`. */
  countsThrough(index: number): Counts;
}

type Counts = Pick<SearchFindings<unknown>, 'unreadable' | 'unsearched'>;

const countsOf = (unsearched: Unsearched): Counts => ({
  unreadable: unsearched.damaged + unsearched.encrypted + unsearched.partly_read,
  unsearched: { ...unsearched },
});

export interface UnrecordedFindings extends SearchFindings<Hit> {
  /** Records the search, and that its first `count` hits are shown. Show none before this resolves. */
  recordShown(count: number): Promise<void>;
}

export async function search(context: TenantContext, request: SearchRequest): Promise<UnrecordedFindings> {
  const action = 'search';
  const findings = await find(context, request, hitOf).catch((error) => recordFailure(context, { action }, error));
  return { ...findings, recordShown: (count) => recordSearch(context, findings.vcons.slice(0, count)) };
}

export function searchMasked(context: TenantContext, request: SearchRequest): Promise<SearchFindings<MaskedHit>> {
  return recorded(context, { action: 'search_masked' }, () => find(context, request, maskedHitOf));
}

function recordSearch(context: TenantContext, shown: Hit[]): Promise<void> {
  const { tenant, actor } = context;
  return context.group.run({
    tenant,
    decide(tenantTx) {
      tenantTx.record({ actor, action: 'search', status: 200 });
      for (const { uuid, version } of shown)
        tenantTx.record({ actor, action: 'search_hit', status: 200, target: uuid, version });
    },
  });
}

async function find<Row>(
  context: TenantContext,
  request: SearchRequest,
  show: (row: VconRow, found: Found) => Row,
): Promise<SearchFindings<Row>> {
  const { driver, keyring } = context;
  const query = parseCriteria(request);
  const limit = checkLimit(request.limit ?? 20, 100);
  const start = parseCursor(request.cursor);
  const deadline = performance.now() + PATIENCE_MS;
  const yieldIfDue = createYielder();
  const found: { hit: Row; cursor: string; counts: Counts }[] = [];
  const unsearched: Unsearched = { damaged: 0, encrypted: 0, partly_read: 0, untranscribed: 0 };

  const isDone = () => found.length === limit || performance.now() > deadline;
  const findings = (through?: Position): SearchFindings<Row> => ({
    vcons: found.map(({ hit }) => hit),
    next: through ? formatCursor(through) : null,
    cursorAfter: (index) => found[index]?.cursor ?? '',
    countsThrough: (index) => found[index]?.counts ?? countsOf(unsearched),
    ...countsOf(unsearched),
  });

  const tenant = await keyring.find(driver, context.tenant);
  for await (const { candidates, through } of candidatesAfter(driver, tenant, queryTerms(query), start)) {
    for await (const { row, match, gap } of matchLive(context, candidates, query)) {
      if (match) found.push({ hit: show(row, match), cursor: formatCursor(row), counts: countsOf(unsearched) });
      if (gap) unsearched[gap]++;
      if (isDone()) return findings(through || row.vcon !== candidates.at(-1)?.uuid ? row : undefined);
      await yieldIfDue();
    }
    if (isDone()) return findings(through);
    await yieldIfDue();
  }
  return findings();
}

/** Opens what is current now, which may be a later version than the one that made a vCon a candidate. */
async function* matchLive(context: TenantContext, candidates: Position[], query: Query) {
  for (let first = 0; first < candidates.length; first += BODIES_PER_QUERY) {
    const uuids = candidates.slice(first, first + BODIES_PER_QUERY).map(({ uuid }) => uuid);
    const { tenant, rows } = await withKeys<VconRow<BodyRow>>(context, VCON_WITH_BODY.text, [uuids]);
    for (const row of rows.sort((a, b) => uuids.indexOf(a.vcon) - uuids.indexOf(b.vcon))) {
      if (row.state !== 'live') continue;
      const verdict = row.uuid === row.vcon ? await context.reader.scan(tenant, row, 'search', query) : undefined;
      yield {
        row: { ...row, uuid: row.vcon },
        match: verdict?.match,
        gap: verdict ? verdict.gap : ('damaged' as const),
      };
    }
  }
}
