import { eraseTenantData } from '../admin/removal.ts';
import type { Context } from '../context.ts';
import { newId, SERVER } from '../ids.ts';
import { abandonStaleUploads, collectObjects } from '../objects/collect.ts';
import { type ClockJump, observeClock } from '../retention/brakes.ts';
import { SECOND } from '../time.ts';
import { purgeTenant } from '../vcons/purge.ts';
import { Lease } from './leases.ts';
import { pause } from './pace.ts';

export interface Sweep {
  /** False if another server was sweeping. */
  swept: boolean;
  purged: number;
  /** One error for each tenant whose sweep did not finish. The other tenants were swept. */
  failures: unknown[];
  /** Only if the clock was not where the last sweep left it. */
  clockJump?: ClockJump;
}

export interface SweepOptions {
  /** How long after the last sweep this one is expected. */
  intervalSeconds?: number | undefined;
}

/** Purges what is due, finishes removals that were interrupted, and collects orphaned objects. */
export async function sweep(context: Context, options: SweepOptions, signal?: AbortSignal): Promise<Sweep> {
  const { driver, keyring, group } = context;
  const interval = (options.intervalSeconds ?? 0) * SECOND;
  const lease = new Lease(driver, 'sweep', newId());
  const result: Sweep = { swept: await lease.take(), purged: 0, failures: [] };
  if (!result.swept) return result;

  async function purgeDue(tenant: string): Promise<void> {
    const { now, jump, isDue } = await group.run({ tenant, decide: (tenantTx) => observeClock(tenantTx, interval) });
    if (jump) result.clockJump = jump;
    result.purged += await purgeTenant({ ...context, tenant, actor: 'sweep' }, isDue, now, signal);
  }

  try {
    const tenants = await driver.query<{ id: string; state: string }>('SELECT id, state FROM tenants');
    keyring.keepOnly(tenants.filter(({ state }) => state === 'active').map(({ id }) => id));
    for (const { id, state } of tenants) {
      if (id === SERVER || signal?.aborted) continue;
      try {
        if (state === 'active') await purgeDue(id);
        if (state === 'removing') await eraseTenantData(context, id, signal);
        await abandonStaleUploads(context, id);
        await collectObjects(context, id, signal);
      } catch (error) {
        if (!signal?.aborted) result.failures.push(error);
      }
      await pause();
    }
    await driver.scrub();
    return result;
  } finally {
    await lease.release();
  }
}
