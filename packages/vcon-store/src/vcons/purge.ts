import type { TenantTransaction } from '../commit/tenant-transaction.ts';
import { transact } from '../commit/transaction.ts';
import type { Context, TenantContext } from '../context.ts';
import type { Profile } from '../crypto/tenant.ts';
import type { Session, Sql } from '../db/driver.ts';
import * as tables from '../db/tables.ts';
import { appendToJournal } from '../journal/entry.ts';
import { pause } from '../maintenance/pace.ts';
import { tryCollectObjects } from '../objects/collect.ts';
import { releaseBlobs } from '../objects/parts.ts';
import { purgeDate } from '../retention/schedule.ts';
import { type Candidate, candidatesAt, candidatesBy, candidatesOf } from '../retention/waiting.ts';
import type { Micros } from '../time.ts';
import { setLatest } from './add-versions.ts';
import { erasedKey, type VersionRow } from './version.ts';

export const setWrappedKey = tables.dataKeys.update('wrapped');

export type Erasable = Pick<VersionRow, 'seq' | 'id' | 'location'>;
type Writer = Pick<Session, 'query' | 'defer'>;

/** Which hidden versions to purge. It is never asked about one that is held. */
export type PurgeRule = (version: Candidate, profile: Profile) => boolean;

/** The time is fixed beforehand, so that a clock that jumps during a sweep changes nothing. */
export const dueBy =
  (now: Micros): PurgeRule =>
  (version, profile) =>
    purgeDate(version, profile, now).at <= now;

/** Versions purged in one transaction. */
export const PURGE_SLICE = 50;

/** Purges what the rule picks among a tenant's versions whose period is over by `now`. */
export async function purgeTenant(context: TenantContext, rule: PurgeRule, now: Micros, signal?: AbortSignal) {
  const { driver, keyring } = context;
  const tenant = await keyring.find(driver, context.tenant);
  let purged = 0;
  for await (const candidates of candidatesBy(driver, tenant, now)) {
    const uuids = [...new Set(candidates.filter((version) => rule(version, tenant.profile)).map(({ uuid }) => uuid))];
    for (; uuids.length > 0 && !signal?.aborted; await pause()) {
      purged += await purgeVcons(context, uuids.splice(0, PURGE_SLICE), rule);
    }
    if (signal?.aborted) break;
  }
  return purged;
}

/** Purges versions of these vCons. The rule is judged under the tenant's lock, which a hold also takes. */
export async function purgeVcons(context: TenantContext, uuids: string[], rule: PurgeRule): Promise<number> {
  let total = 0;
  // The versions are listed once. Each later slice reads only its own again, since a hold may have come meanwhile.
  for (let rest: number[] | undefined; rest?.length !== 0; ) {
    const pending = rest;
    const slice = await transact(context, async (tx) => {
      const tenantTx = await tx.lock(context.tenant);
      const { number, profile } = tenantTx.tenant;
      const hidden = await (pending
        ? candidatesAt(tx, number, pending.slice(0, PURGE_SLICE))
        : candidatesOf(tx, number, uuids));
      const due = hidden.filter((version) => version.held === 0 && rule(version, profile));
      await purgeSlice(context, tx, tenantTx, due.slice(0, PURGE_SLICE));
      return {
        purged: Math.min(due.length, PURGE_SLICE),
        rest: (pending ?? due.map(({ seq }) => seq)).slice(PURGE_SLICE),
      };
    });
    total += slice.purged;
    rest = slice.rest;
  }
  return total;
}

async function purgeSlice(
  context: TenantContext,
  tx: Sql,
  tenantTx: TenantTransaction,
  due: Candidate[],
): Promise<void> {
  const { actor } = context;
  const { tenant, defer } = tenantTx;
  const erased = due.map((version) => {
    const { seq } = tenantTx.record({ actor, action: 'purge', status: 200, target: version.uuid, version: version.id });
    appendToJournal(tenantTx, { kind: 'purge', uuid: version.uuid, version: version.id });
    tenantTx.noteErasure();
    return { ...version, purgeSeq: seq };
  });
  await eraseVersions(context, { query: (...query) => tx.query(...query), defer }, tenant, erased);

  const deleted = due.filter(({ state }) => state === 'deleted');
  if (deleted.length === 0) return;
  const remaining = await tx.query<{ uuid: string; seq: number | null }>(
    `SELECT c.uuid, (
       SELECT v.seq FROM versions v /* INDEXED BY versions_hidden */
       WHERE v.tenant = c.tenant AND v.uuid = c.uuid AND v.hidden_at IS NOT NULL AND NOT (v.seq = ANY($3))
       ORDER BY v.seq DESC LIMIT 1) AS seq
     FROM vcons c WHERE c.tenant = $1 AND c.uuid = ANY($2)`,
    tenant.number,
    deleted.map(({ uuid }) => uuid),
    deleted.map(({ seq }) => seq),
  );
  for (const { uuid, seq } of remaining) {
    defer(setLatest, { tenant: tenant.number, uuid, state: seq === null ? 'purged' : 'deleted', seq: seq ?? 0 });
  }
}

/**
 * Overwrites the only copy of each version's key and drops its row. A manifest goes with them, and so the key of every
 * blob that no other version uses.
 */
export async function eraseVersions(
  { objects }: Context,
  writer: Writer,
  tenant: { id: string; number: number },
  versions: (Erasable & { purgeSeq?: number })[],
): Promise<void> {
  for (const { seq, id, location, purgeSeq = 0 } of versions) {
    writer.defer(setWrappedKey, { tenant: tenant.number, seq, wrapped: erasedKey(purgeSeq) });
    writer.defer(tables.versions.delete, { tenant: tenant.number, seq });
    if (location === 'chunks' || location === 's3') objects.release(writer, { tenant: tenant.id, name: id, location });
  }
  const inBlobs = versions.flatMap(({ seq, location }) => (location === 'blobs' ? seq : []));
  if (inBlobs.length > 0) await releaseBlobs(objects, writer, tenant, inBlobs);
}

/**
 * Clears the erased keys out of the database's files, and removes the bodies that they opened. The purge stands if
 * the disk is full or the bucket is down: the next sweep does this again, and reports a failure.
 */
export async function finishPurges(context: Context, tenant: string): Promise<void> {
  await context.driver.scrub().catch(() => {});
  await tryCollectObjects(context, tenant);
}
