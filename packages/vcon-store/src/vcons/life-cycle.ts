import type { Ledger } from '../commit/ledger.ts';
import type { Acting } from '../context.ts';
import { StoreError } from '../errors.ts';
import { dueHorizon } from '../retention/period.ts';
import { NO_RETENTION, periodOf } from '../retention/schedule.ts';
import { findWaiting, type Waiting } from '../retention/waiting.ts';
import type { Micros } from '../time.ts';
import { dueBy, finishPurges, purgeVcons } from './purge.ts';
import { kept, notFound, onVcon, VCON, type VconRow } from './vcon.ts';
import { setHidden, setLatest } from './write.ts';

export function hideCurrent(ledger: Ledger, { uuid, seq }: VconRow, at: Micros): void {
  const tenant = ledger.tenant.number;
  ledger.defer(setHidden, { tenant, seq, hidden_at: at });
  ledger.defer(setLatest, { tenant, uuid, state: 'deleted', seq });
}

/** Hides the current version. Only a tenant with no retention purges here: otherwise the sweep, which watches the clock. */
export async function deleteVcon(acting: Acting, uuid: string): Promise<{ waiting?: Waiting }> {
  const due = await onVcon(acting, uuid, {
    action: 'delete',
    changes: true,
    load: (lookups) => lookups.find(VCON, uuid),
    decide([vcon], record, ledger) {
      if (!vcon) throw notFound();
      const current = vcon.state === 'live' ? kept(vcon) : undefined;
      const { at } = record(204);
      if (current) hideCurrent(ledger, current, at);
      const period = periodOf(ledger.tenant.profile);
      return vcon.state !== 'purged' && !vcon.held && vcon.first_stored_at <= dueHorizon(period, at) && { period, at };
    },
  });
  if (!due) return {};
  if (due.period === NO_RETENTION && (await purgeVcons(acting, [uuid], dueBy(due.at))) > 0) {
    await finishPurges(acting.context, acting.tenant);
  }
  const waiting = await findWaiting(acting, uuid);
  return waiting ? { waiting } : {};
}

export function restoreVcon(acting: Acting, uuid: string): Promise<{ uuid: string; version: string }> {
  return onVcon(acting, uuid, {
    action: 'restore',
    changes: true,
    load: (lookups) => lookups.find(VCON, uuid),
    decide([vcon], record, ledger) {
      const { state, seq, id } = kept(vcon);
      if (state === 'live') throw new StoreError('not-deleted', 'The vCon is not deleted.');
      record(200, id);
      const tenant = ledger.tenant.number;
      ledger.defer(setHidden, { tenant, seq, hidden_at: null });
      ledger.defer(setLatest, { tenant, uuid, state: 'live', seq });
      return { uuid, version: id };
    },
  });
}
