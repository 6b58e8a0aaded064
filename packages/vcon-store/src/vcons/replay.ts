import type { Context, TenantContext } from '../context.ts';
import { tenantNumber } from '../ids.ts';
import { candidatesOf } from '../retention/waiting.ts';
import { addHold, endHold, isInForce, type NewHold, onHolds } from './holds.ts';
import { hideCurrent } from './life-cycle.ts';
import { purgeVcons } from './purge.ts';
import { onVcon, VCON } from './vcon.ts';

// These reapply journal entries. Each reports whether it changed anything, and leaves no record if it did not.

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

export interface PurgedVersion {
  uuid: string;
  version: string;
}

/** Of these vCons: the uuids that the store knows, purged or not, and the ids of the versions that it keeps. */
export async function findKept({ driver }: Context, tenant: string, uuids: string[]) {
  const latest = await driver.query<{ uuid: string; id: string | null }>(
    `SELECT c.uuid, v.id FROM vcons c LEFT JOIN versions v ON v.tenant = c.tenant AND v.seq = c.seq
     WHERE c.tenant = $1 AND c.uuid = ANY($2)`,
    tenantNumber(tenant),
    uuids,
  );
  const hidden = await candidatesOf(driver, tenantNumber(tenant), uuids);
  return {
    uuids: new Set(latest.map(({ uuid }) => uuid)),
    versions: new Set([...latest, ...hidden].map(({ id }) => id)),
  };
}

/** Purges with no wait, and gives how many. A version that is current again is deleted first; one that is held stays. */
export async function replayPurges(context: TenantContext, purged: PurgedVersion[]): Promise<number> {
  const uuids = [...new Set(purged.map(({ uuid }) => uuid))];
  const versions = new Set(purged.map(({ version }) => version));
  const deleteIfCurrent = (uuid: string) =>
    onVcon(context, uuid, {
      action: 'delete',
      changes: true,
      load: (lookups) => lookups.find(VCON, uuid),
      decide([vcon], record, tenantTx) {
        if (vcon?.state !== 'live' || vcon.held || !versions.has(vcon.id ?? '')) return;
        hideCurrent(tenantTx, vcon, record(204).at);
      },
    });
  await Promise.all(uuids.map(deleteIfCurrent));
  return purgeVcons(context, uuids, ({ id }) => versions.has(id));
}
