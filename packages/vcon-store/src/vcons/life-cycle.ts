import type { TenantTransaction } from '../commit/tenant-transaction.ts';
import type { TenantContext } from '../context.ts';
import { StoreError } from '../errors.ts';
import { dueHorizon } from '../retention/period.ts';
import { NO_RETENTION, periodOf } from '../retention/schedule.ts';
import { findWaiting, type Waiting } from '../retention/waiting.ts';
import type { Micros } from '../time.ts';
import { setHidden, setLatest } from './add-versions.ts';
import { dueBy, finishPurges, purgeVcons } from './purge.ts';
import { kept, notFound, onVcon, VCON, type VconRow } from './vcon.ts';

export function hideCurrent(tenantTx: TenantTransaction, { uuid, seq }: VconRow, at: Micros): void {
  const tenant = tenantTx.tenant.number;
  tenantTx.defer(setHidden, { tenant, seq, hidden_at: at });
  tenantTx.defer(setLatest, { tenant, uuid, state: 'deleted', seq });
}

/** Hides the current version. Only a tenant with no retention purges here: otherwise the sweep, which watches the clock. */
export async function deleteVcon(context: TenantContext, uuid: string): Promise<{ waiting?: Waiting }> {
  const due = await onVcon(context, uuid, {
    action: 'delete',
    changes: true,
    load: (lookups) => lookups.find(VCON, uuid),
    decide([vcon], record, tenantTx) {
      if (!vcon) throw notFound();
      const current = vcon.state === 'live' ? kept(vcon) : undefined;
      const { at } = record(204);
      if (current) hideCurrent(tenantTx, current, at);
      const period = periodOf(tenantTx.tenant.profile);
      return vcon.state !== 'purged' && !vcon.held && vcon.first_stored_at <= dueHorizon(period, at) && { period, at };
    },
  });
  if (!due) return {};
  if (due.period === NO_RETENTION && (await purgeVcons(context, [uuid], dueBy(due.at))) > 0) {
    await finishPurges(context, context.tenant);
  }
  const waiting = await findWaiting(context, uuid);
  return waiting ? { waiting } : {};
}

export function restoreVcon(context: TenantContext, uuid: string): Promise<{ uuid: string; version: string }> {
  return onVcon(context, uuid, {
    action: 'restore',
    changes: true,
    load: (lookups) => lookups.find(VCON, uuid),
    decide([vcon], record, tenantTx) {
      const { state, seq, id } = kept(vcon);
      if (state === 'live') throw new StoreError('not-deleted', 'The vCon is not deleted.');
      record(200, id);
      const tenant = tenantTx.tenant.number;
      tenantTx.defer(setHidden, { tenant, seq, hidden_at: null });
      tenantTx.defer(setLatest, { tenant, uuid, state: 'live', seq });
      return { uuid, version: id };
    },
  });
}
