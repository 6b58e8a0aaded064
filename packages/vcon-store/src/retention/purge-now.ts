import { aboutTenant, administer, lockTenant } from '../admin/change.ts';
import type { TenantContext } from '../context.ts';
import { finishPurges, type PurgeRule, purgeTenant, purgeVcons } from '../vcons/purge.ts';
import { notFound } from '../vcons/vcon.ts';
import { periodEnd, periodOf } from './schedule.ts';

/** Skips the wait, for a tenant or one of its vCons. What is held, or still within its period, stays. */
export async function purgeNow(context: TenantContext, id: string, uuid?: string): Promise<{ purged: number }> {
  const { actor } = context;
  const attempt = aboutTenant('purge_now', id);
  const now = context.now();
  await administer(context, attempt, async (tx, server) => {
    const tenantTx = await lockTenant(tx, id);
    if (uuid === undefined) {
      tenantTx.changeProfile({ brakes: [] });
    } else {
      const text = 'SELECT 1 FROM vcons WHERE tenant = $1 AND uuid = $2';
      if ((await tx.query(text, tenantTx.tenant.number, uuid)).length === 0) throw notFound();
    }
    server.record({ ...attempt, actor, status: 200 });
    tenantTx.record({ ...attempt, actor, status: 200, target: uuid ?? id });
  });

  const inTenant = { ...context, tenant: id };
  const period = periodOf((await context.keyring.find(context.driver, id)).profile);
  // A period that is shortened while this runs gets its own wait.
  const rule: PurgeRule = (version, profile) =>
    Math.max(periodEnd(version, period), periodEnd(version, periodOf(profile))) <= now;
  const purged = await (uuid === undefined ? purgeTenant(inTenant, rule, now) : purgeVcons(inTenant, [uuid], rule));
  await finishPurges(context, id);
  return { purged };
}
