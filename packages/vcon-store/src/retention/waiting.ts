import { setImmediate as nextTurn } from 'node:timers/promises';
import { openTenants } from '../admin/tenants.ts';
import type { Context, TenantContext } from '../context.ts';
import type { Tenant } from '../crypto/tenant.ts';
import type { Sql } from '../db/driver.ts';
import { formatTime, type Micros } from '../time.ts';
import type { VersionRow } from '../vcons/version.ts';
import { dueHorizon } from './period.ts';
import { type HiddenVersion, periodOf, purgeDate, WAIT, WAIT_CAUSES, type WaitCause } from './schedule.ts';

/** Versions whose purge is postponed. */
export interface Waiting {
  causes: WaitCause[];
  first_purge_at: string;
  last_purge_at: string;
  versions: number;
}

export interface TenantWaiting extends Waiting {
  tenant: string;
}

export interface Candidate extends HiddenVersion, Pick<VersionRow, 'id' | 'uuid' | 'location'> {
  state: string;
  held: number;
}

const SLICE = 500;

const CANDIDATES = `
  SELECT v.seq, v.id, v.uuid, v.stored_at, v.hidden_at, v.location, c.state, c.held,
    (SELECT max(h.released_at) FROM holds h WHERE h.tenant = v.tenant AND h.uuid = v.uuid) AS released_at
  FROM versions v LEFT JOIN vcons c ON c.tenant = v.tenant AND c.uuid = v.uuid
  WHERE v.tenant = $1 AND v.hidden_at IS NOT NULL`;

/** The hidden versions of these vCons, held or not, oldest first. */
export async function candidatesOf(sql: Sql, tenant: number, uuids: string[]): Promise<Candidate[]> {
  const rows = await sql.query<Candidate>(`${CANDIDATES} AND v.uuid = ANY($2)`, tenant, uuids);
  return rows.sort((a, b) => a.seq - b.seq);
}

/** Those of these versions that are still kept and hidden, oldest first. */
export const candidatesAt = (sql: Sql, tenant: number, seqs: number[]) =>
  sql.query<Candidate>(`${CANDIDATES} AND v.seq = ANY($2) ORDER BY v.seq`, tenant, seqs);

/** The hidden versions that are not held and whose period may be over by a time, in slices that may be empty. */
export async function* candidatesBy(sql: Sql, tenant: Tenant, time: Micros) {
  const horizon = dueHorizon(periodOf(tenant.profile), time);
  for (let after: Pick<Candidate, 'stored_at' | 'seq'> | undefined = { stored_at: -1, seq: 0 }; after; ) {
    const rows: Candidate[] = await sql.query(
      `${CANDIDATES} AND (v.stored_at, v.seq) > ($2, $3) AND v.stored_at <= $4 ORDER BY v.stored_at, v.seq LIMIT $5`,
      tenant.number,
      after.stored_at,
      after.seq,
      horizon,
      SLICE,
    );
    yield rows.filter((row) => row.held === 0);
    after = rows[SLICE - 1];
    if (after) await nextTurn();
  }
}

/** Counts what waits in a tenant, or of one vCon. Undefined if nothing does. */
export async function findWaiting(context: TenantContext, uuid?: string): Promise<Waiting | undefined> {
  const { tenant } = context;
  return waitingIn(context, await context.keyring.find(context.driver, tenant), uuid);
}

export async function waitingIn(context: Context, tenant: Tenant, uuid?: string): Promise<Waiting | undefined> {
  const { driver } = context;
  const now = context.now();
  // A brake also postpones what would have fallen due while it lasts.
  const by = tenant.profile.brakes?.length ? now + WAIT : now;
  const slices = uuid ? [await candidatesOf(driver, tenant.number, [uuid])] : candidatesBy(driver, tenant, by);
  const causes = new Set<WaitCause>();
  let [versions, first, last] = [0, Infinity, 0];
  for await (const slice of slices) {
    for (const version of slice) {
      const { at, cause } = purgeDate(version, tenant.profile, now);
      if (version.held || !cause || at <= now) continue;
      causes.add(cause);
      [versions, first, last] = [versions + 1, Math.min(first, at), Math.max(last, at)];
    }
  }
  if (versions === 0) return undefined;
  return {
    causes: WAIT_CAUSES.filter((cause) => causes.has(cause)),
    first_purge_at: formatTime(first),
    last_purge_at: formatTime(last),
    versions,
  };
}

/** The tenants in which something waits. */
export async function findAllWaiting(context: Context): Promise<TenantWaiting[]> {
  const found: TenantWaiting[] = [];
  for (const tenant of await openTenants(context.driver, context.keyring)) {
    const waiting = await waitingIn(context, tenant);
    if (waiting) found.push({ ...waiting, tenant: tenant.id });
  }
  return found;
}
