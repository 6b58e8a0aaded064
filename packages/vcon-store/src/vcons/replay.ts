import type { Acting } from '../context.ts';
import { addHold, endHold, isInForce, type NewHold, onHolds } from './holds.ts';
import { hideCurrent } from './life-cycle.ts';
import { purgeVcons } from './purge.ts';
import { onVcon, VCON } from './vcon.ts';

// Each does again what a restore undid, and says whether there was anything to do. If not, it leaves no record.

export function replayHold(acting: Acting, past: NewHold): Promise<boolean> {
  return onHolds(acting, past.uuid, 'hold', (holding) => {
    const { vcon, holds } = holding;
    if (!vcon || vcon.state === 'purged' || holds.some((hold) => hold.id === past.hold)) return false;
    addHold(holding, past);
    return true;
  });
}

export function replayRelease(acting: Acting, { uuid, hold: id }: Pick<NewHold, 'uuid' | 'hold'>): Promise<boolean> {
  return onHolds(acting, uuid, 'release', (holding) => {
    const hold = holding.holds.find((other) => other.id === id && isInForce(other));
    if (hold) endHold(holding, hold);
    return hold !== undefined;
  });
}

/** Does not wait. A version that is current again is deleted first; one that is held stays. */
export async function replayPurge(acting: Acting, { uuid, version }: { uuid: string; version: string }) {
  const mayBeKept = await onVcon(acting, uuid, {
    action: 'delete',
    changes: true,
    load: (lookups) => lookups.find(VCON, uuid),
    decide([vcon], record, ledger) {
      if (!vcon || vcon.state === 'purged' || vcon.held) return false;
      if (vcon.state === 'live' && vcon.id === version) hideCurrent(ledger, vcon, record(204).at);
      return true;
    },
  });
  return mayBeKept && (await purgeVcons(acting, [uuid], ({ id }) => id === version)) > 0;
}
