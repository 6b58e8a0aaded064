import { type Acting, periodOf } from '../context.ts';
import * as tables from '../db/tables.ts';
import { StoreError } from '../errors.ts';
import { dueHorizon } from '../retention.ts';
import { finishPurges, purgeVcons } from './purge.ts';
import { kept, notFound, onVcon, VCON } from './vcon.ts';
import { setHidden, setLatest } from './write.ts';

const MAX_REASON_LENGTH = 1000;

const setHeld = tables.vcons.update('held');
const setHold = tables.vcons.update('held', 'hold_reason');

export const reasonPurpose = (uuid: string) => `hold ${uuid}`;

/** Hides the current version, then purges whichever of the vCon's versions have served their period. */
export async function deleteVcon(acting: Acting, uuid: string): Promise<void> {
  const mayBeDue = await onVcon(acting, uuid, {
    action: 'delete',
    changes: true,
    load: (lookups) => lookups.find(VCON, uuid),
    decide([vcon], record, ledger) {
      if (!vcon) throw notFound();
      const latest = vcon.state === 'live' ? kept(vcon) : undefined;
      const { at } = record(204);
      if (latest) {
        const tenant = ledger.tenant.number;
        ledger.defer(setHidden, { tenant, seq: latest.seq, hidden_at: at });
        ledger.defer(setLatest, { tenant, uuid, state: 'deleted', seq: latest.seq });
      }
      const horizon = dueHorizon(periodOf(acting.context, ledger.tenant), at);
      return vcon.state !== 'purged' && !vcon.held && vcon.first_stored_at <= horizon;
    },
  });
  if (mayBeDue && (await purgeVcons(acting, [uuid])) > 0) await finishPurges(acting.context, acting.tenant);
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

/** Holding again without a reason keeps the reason already given. */
export function changeHold(acting: Acting, uuid: string, action: 'hold' | 'release', reason?: string): Promise<void> {
  return onVcon(acting, uuid, {
    action,
    changes: true,
    load: (lookups) => lookups.find(VCON, uuid),
    decide([vcon], record, ledger) {
      if (reason !== undefined && reason.length > MAX_REASON_LENGTH) {
        throw new StoreError('invalid-body', `A hold's reason is at most ${MAX_REASON_LENGTH} characters.`);
      }
      kept(vcon);
      record(204);
      const key = { tenant: ledger.tenant.number, uuid };
      if (action === 'release') ledger.defer(setHold, { ...key, held: 0, hold_reason: null });
      else if (reason === undefined) ledger.defer(setHeld, { ...key, held: 1 });
      else ledger.defer(setHold, { ...key, held: 1, hold_reason: ledger.tenant.wrapText(reason, reasonPurpose(uuid)) });
    },
  });
}
