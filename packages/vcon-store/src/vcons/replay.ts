import type { TenantContext } from '../context.ts';
import { addHold, endHold, isInForce, type NewHold, onHolds } from './holds.ts';
import { hideCurrent } from './life-cycle.ts';
import { purgeVcons } from './purge.ts';
import { onVcon, VCON } from './vcon.ts';

// Each does again what a restore undid, and says whether there was anything to do. If not, it leaves no record.

export function replayHold(context: TenantContext, past: NewHold): Promise<boolean> {
  return onHolds(context, past.uuid, 'hold', (holding) => {
    const { vcon, holds } = holding;
    if (!vcon || vcon.state === 'purged' || holds.some((hold) => hold.id === past.hold)) return false;
    addHold(holding, past);
    return true;
  });
}

export function replayRelease(
  context: TenantContext,
  { uuid, hold: id }: Pick<NewHold, 'uuid' | 'hold'>,
): Promise<boolean> {
  return onHolds(context, uuid, 'release', (holding) => {
    const hold = holding.holds.find((other) => other.id === id && isInForce(other));
    if (hold) endHold(holding, hold);
    return hold !== undefined;
  });
}

/** Does not wait. A version that is current again is deleted first; one that is held stays. */
export async function replayPurge(context: TenantContext, { uuid, version }: { uuid: string; version: string }) {
  const mayBeKept = await onVcon(context, uuid, {
    action: 'delete',
    changes: true,
    load: (lookups) => lookups.find(VCON, uuid),
    decide([vcon], record, tenantTx) {
      if (!vcon || vcon.state === 'purged' || vcon.held) return false;
      if (vcon.state === 'live' && vcon.id === version) hideCurrent(tenantTx, vcon, record(204).at);
      return true;
    },
  });
  return mayBeKept && (await purgeVcons(context, [uuid], ({ id }) => id === version)) > 0;
}
