import type { TenantTransaction } from '../commit/tenant-transaction.ts';
import { transact } from '../commit/transaction.ts';
import type { Context, TenantContext } from '../context.ts';
import type { Profile } from '../crypto/tenant.ts';
import type { Session } from '../db/driver.ts';
import * as tables from '../db/tables.ts';
import { appendToJournal } from '../journal/entry.ts';
import { pause } from '../maintenance/pace.ts';
import { tryCollectObjects } from '../objects/collect.ts';
import { purgeDate } from '../retention/schedule.ts';
import { type Candidate, candidatesBy, candidatesOf } from '../retention/waiting.ts';
import type { Micros } from '../time.ts';
import { erasedKey, type VersionRow } from './version.ts';
import { setLatest } from './write.ts';

export const setWrappedKey = tables.dataKeys.update('wrapped');

export type Erasable = Pick<VersionRow, 'seq' | 'id' | 'place'>;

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
  for (let total = 0; ; ) {
    const purged = await transact(context, async (tx) => {
      const tenantTx = await tx.lock(context.tenant);
      return purgeSlice(context, tenantTx, await candidatesOf(tx, tenantTx.tenant.number, uuids), rule);
    });
    total += purged;
    if (purged < PURGE_SLICE) return total;
  }
}

function purgeSlice(context: TenantContext, tenantTx: TenantTransaction, hidden: Candidate[], rule: PurgeRule): number {
  const { actor } = context;
  const due = new Set(hidden.filter((v) => v.held === 0 && rule(v, tenantTx.tenant.profile)).slice(0, PURGE_SLICE));
  for (const version of due) {
    const { seq } = tenantTx.record({ actor, action: 'purge', status: 200, target: version.uuid, version: version.id });
    appendToJournal(tenantTx, { kind: 'purge', uuid: version.uuid, version: version.id });
    tenantTx.noteErasure();
    eraseVersion(context, tenantTx, tenantTx.tenant, version, seq);
  }
  for (const uuid of new Set([...due].filter((v) => v.state === 'deleted').map((v) => v.uuid))) {
    const latest = hidden.findLast((version) => version.uuid === uuid && !due.has(version));
    const state = latest ? 'deleted' : 'purged';
    tenantTx.defer(setLatest, { tenant: tenantTx.tenant.number, uuid, state, seq: latest?.seq ?? 0 });
  }
  return due.size;
}

/** Overwrites the only copy of a version's key and drops its row. */
export function eraseVersion(
  { objects }: Context,
  writer: Pick<Session, 'defer'>,
  tenant: { id: string; number: number },
  { seq, id, place }: Erasable,
  purgeSeq: number,
): void {
  writer.defer(setWrappedKey, { tenant: tenant.number, seq, wrapped: erasedKey(purgeSeq) });
  writer.defer(tables.versions.delete, { tenant: tenant.number, seq });
  if (place !== 'row') objects.release(writer, { tenant: tenant.id, version: id, place });
}

/**
 * Clears the erased keys out of the database's files, and removes the bodies that they opened. The purge stands if
 * the disk is full or the bucket is down: the next sweep does this again, and reports a failure.
 */
export async function finishPurges(context: Context, tenant: string): Promise<void> {
  await context.driver.scrub().catch(() => {});
  await tryCollectObjects(context, tenant);
}
