import { aboutTenant, administer, lockTenant } from '../admin/change.ts';
import type { TenantContext } from '../context.ts';
import { StoreError } from '../errors.ts';
import { finishPurges, type PurgeRule, purgeTenant, purgeVcons } from '../vcons/purge.ts';
import { notFound } from '../vcons/vcon.ts';
import { CLOCK_TOLERANCE, NO_RETENTION, periodEnd, periodOf } from './schedule.ts';

/** Skips the wait, for a tenant or one of its vCons. What is held, or still within its period, stays. */
export async function purgeNow(context: TenantContext, id: string, uuid?: string): Promise<{ purged: number }> {
  const { actor } = context;
  const attempt = aboutTenant('purge_now', id);
  const now = context.now();
  const { period, lastSweep } = await administer(context, attempt, async (tx, server) => {
    const tenantTx = await lockTenant(tx, id);
    if (uuid === undefined) {
      tenantTx.changeProfile({ brakes: [] });
    } else {
      const text = 'SELECT held FROM vcons WHERE tenant = $1 AND uuid = $2';
      const [vcon] = await tx.query<{ held: number }>(text, tenantTx.tenant.number, uuid);
      if (!vcon) throw notFound();
      if (vcon.held) throw new StoreError('under-hold', 'The vCon is under a legal hold, so nothing was purged.');
    }
    server.record({ ...attempt, actor, status: 200 });
    tenantTx.record({ ...attempt, actor, status: 200, target: uuid ?? id });
    return { period: periodOf(tenantTx.tenant.profile), lastSweep: tenantTx.row.swept_at };
  });

  // A jump of the clock that no sweep has seen is in no list of waiting purges, so it must not make anything due here.
  const by = period === NO_RETENTION ? now : Math.min(now, lastSweep + CLOCK_TOLERANCE);
  // A period that is shortened while this runs gets its own wait.
  const rule: PurgeRule = (version, profile) =>
    Math.max(periodEnd(version, period), periodEnd(version, periodOf(profile))) <= by;
  const inTenant = { ...context, tenant: id };
  const purged = await (uuid === undefined ? purgeTenant(inTenant, rule, by) : purgeVcons(inTenant, [uuid], rule));
  await finishPurges(context, id);
  return { purged };
}
