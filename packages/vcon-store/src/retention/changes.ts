import { aboutTenant, administer, lockEveryTenant, lockTenant } from '../admin/change.ts';
import { openTenants } from '../admin/tenants.ts';
import type { TenantTransaction } from '../commit/tenant-transaction.ts';
import { type Transaction, transact } from '../commit/transaction.ts';
import type { Context, TenantContext } from '../context.ts';
import { hasCode } from '../errors.ts';
import { SERVER } from '../ids.ts';
import { withBrake } from './brakes.ts';
import { checkPeriod } from './period.ts';
import { periodOf } from './schedule.ts';
import { findAllWaiting, findWaiting, type TenantWaiting, type Waiting } from './waiting.ts';

/** What a change of period did. A member is there only if it has something to say. */
export interface RetentionChange<Found> {
  /** Versions that were waiting to be purged, and no longer are. */
  cancelled?: number;
  waiting?: Found;
}

const total = (found: (Waiting | undefined)[]) => found.reduce((sum, waiting) => sum + (waiting?.versions ?? 0), 0);
const cancelled = (count: number) => count > 0 && { cancelled: count };

/** Null returns the tenant to the store's default. The record gives the periods in force before and after. */
export async function setRetention(
  context: TenantContext,
  id: string,
  retention: string | null,
): Promise<RetentionChange<Waiting>> {
  const attempt = aboutTenant('tenant_retention', id);
  const inTenant = { ...context, tenant: id };
  // The change itself refuses, and records, a tenant that is not there.
  const before = await findWaiting(inTenant).catch((error) =>
    hasCode(error, 'unknown-tenant') || hasCode(error, 'unavailable') ? undefined : Promise.reject(error),
  );
  await administer(context, attempt, async (tx, server) => {
    const tenantTx = await lockTenant(tx, id);
    checkPeriod(retention);
    const { profile } = tenantTx.tenant;
    const [from, to] = [periodOf(profile), periodOf({ ...profile, retention })];
    tenantTx.changeProfile({ retention, ...(from !== to && { brakes: withBrake(tenantTx, 'period', from) }) });
    const entry = { ...attempt, actor: context.actor, status: 200, detail: { from, to } };
    server.record(entry);
    tenantTx.record({ ...entry, action: 'retention' });
  });
  const waiting = await findWaiting(inTenant);
  return { ...cancelled(total([before]) - total([waiting])), ...(waiting && { waiting }) };
}

/** The default is the server's own `retention`. It is null in a store from before schema 3, until someone names it. */
export async function defaultRetention({ driver, keyring }: Context): Promise<string | null> {
  return (await keyring.find(driver, SERVER)).profile.retention;
}

/** Each tenant keeps a copy, so that a purge needs no lock but its tenant's. */
async function changeDefault(
  tx: Transaction,
  server: TenantTransaction,
  actor: string,
  to: string | null,
): Promise<void> {
  const from = server.tenant.profile.retention;
  const entry = { actor, action: 'retention_default', status: 200, detail: { from, to } } as const;
  for (const tenantTx of await lockEveryTenant(tx)) {
    const isAffected = tenantTx.tenant.profile.retention === null && (from === null || from !== to);
    tenantTx.changeProfile({
      defaultRetention: to,
      ...(isAffected && { brakes: withBrake(tenantTx, 'default', from) }),
    });
    if (isAffected && to !== null) tenantTx.record(entry);
  }
  if (to === null) return;
  server.changeProfile({ retention: to });
  server.record(entry);
}

export async function setDefaultRetention(
  context: TenantContext,
  period: string,
): Promise<RetentionChange<TenantWaiting[]>> {
  const { actor } = context;
  const before = await findAllWaiting(context);
  await administer(context, { action: 'retention_default' }, (tx, server) => {
    checkPeriod(period);
    return changeDefault(tx, server, actor, period);
  });
  const tenants = await openTenants(context.driver, context.keyring);
  const following = new Set(tenants.filter(({ profile }) => profile.retention === null).map(({ id }) => id));
  const after = await findAllWaiting(context);
  const waiting = after.filter(({ tenant }) => following.has(tenant));
  return { ...cancelled(total(before) - total(after)), ...(waiting.length > 0 && { waiting }) };
}

/**
 * Before schema 3 each server had its own default. The store takes the first that it is given. Whoever migrates it
 * may have the wrong one, or none, so purges wait either way.
 */
export async function adoptDefault(context: Context, period: string | undefined, migrated: boolean): Promise<void> {
  if ((period === undefined && !migrated) || (await defaultRetention(context)) !== null) return;
  await transact(context, async (tx) => {
    const server = await tx.lock(SERVER);
    if (server.tenant.profile.retention === null) await changeDefault(tx, server, 'config', period ?? null);
  });
}
