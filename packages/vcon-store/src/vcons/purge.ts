import type { Ledger } from '../commit/ledger.ts';
import { transact } from '../commit/transaction.ts';
import { type Acting, type Context, periodOf } from '../context.ts';
import type { Session } from '../db/driver.ts';
import * as tables from '../db/tables.ts';
import { collectObjects } from '../objects/collect.ts';
import { isDue } from '../retention.ts';
import { erasedKey, type VersionRow } from './version.ts';
import { setLatest } from './write.ts';

export const setWrappedKey = tables.dataKeys.update('wrapped');

export type Erasable = Pick<VersionRow, 'seq' | 'id' | 'place'>;

interface Candidate extends Erasable, Pick<VersionRow, 'uuid' | 'stored_at'> {
  state: string;
  held: number;
}

/** Versions purged in one transaction. */
export const PURGE_SLICE = 50;

/** Purges the due versions of these vCons. The rule is judged under the tenant's lock, which a hold also takes. */
export async function purgeVcons(acting: Acting, uuids: string[]): Promise<number> {
  const { context, tenant } = acting;
  for (let total = 0; ; ) {
    const purged = await transact(context, async (tx) => {
      const ledger = await tx.lock(tenant);
      const hidden = await tx.query<Candidate>(
        `SELECT v.seq, v.id, v.uuid, v.stored_at, v.place, c.state, c.held
         FROM versions v LEFT JOIN vcons c ON c.tenant = v.tenant AND c.uuid = v.uuid
         WHERE v.tenant = $1 AND v.uuid = ANY($2) AND v.hidden_at IS NOT NULL`,
        ledger.tenant.number,
        uuids,
      );
      return purgeDue(
        acting,
        ledger,
        hidden.sort((a, b) => a.seq - b.seq),
      );
    });
    total += purged;
    if (purged < PURGE_SLICE) return total;
  }
}

function purgeDue({ context, actor }: Acting, ledger: Ledger, hidden: Candidate[]): number {
  const [period, now] = [periodOf(context, ledger.tenant), ledger.now()];
  const due = new Set(hidden.filter((v) => v.held === 0 && isDue(v.stored_at, period, now)).slice(0, PURGE_SLICE));
  for (const version of due) {
    const { seq } = ledger.record({ actor, action: 'purge', status: 200, target: version.uuid, version: version.id });
    ledger.noteErasure();
    eraseVersion(context, ledger, ledger.tenant, version, seq);
  }
  for (const uuid of new Set([...due].filter((v) => v.state === 'deleted').map((v) => v.uuid))) {
    const latest = hidden.findLast((version) => version.uuid === uuid && !due.has(version));
    const state = latest ? 'deleted' : 'purged';
    ledger.defer(setLatest, { tenant: ledger.tenant.number, uuid, state, seq: latest?.seq ?? 0 });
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

/** Clears the erased keys out of the database's files, and removes the bodies that they opened. */
export async function finishPurges(context: Context, tenant: string): Promise<void> {
  await context.driver.scrub();
  await collectObjects(context, tenant);
}
