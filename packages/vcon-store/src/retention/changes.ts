import { aboutTenant, administer, lockEveryTenant, lockTenant } from '../admin/change.ts';
import { openTenants } from '../admin/tenants.ts';
import type { TenantTransaction } from '../commit/tenant-transaction.ts';
import { type Transaction, transact } from '../commit/transaction.ts';
import type { Context, TenantContext } from '../context.ts';
import { hasCode } from '../errors.ts';
import { SERVER } from '../ids.ts';
import { appendToJournal } from '../journal/entry.ts';
import { withBrake } from './brakes.ts';
import { checkPeriod } from './period.ts';
import { type Brake, periodOf } from './schedule.ts';
import { findAllWaiting, findWaiting, type TenantWaiting, type Waiting } from './waiting.ts';

/** What a change of period did. Members that would be zero or empty are left out. */
export interface RetentionChange<Found> {
  /** Versions that were waiting to be purged, and no longer are. */
  cancelled?: number;
  waiting?: Found;
}

const total = (found: (Waiting | undefined)[]) => found.reduce((sum, waiting) => sum + (waiting?.versions ?? 0), 0);
const cancelled = (count: number) => count > 0 && { cancelled: count };

/**
 * Keeps the former period in force for the wait, for vCons stored meanwhile too: `0d` may be a slip for `90d`. A tenant
 * that never had a vCon is still being set up, so there the change takes effect at once.
 */
async function brakeChange(tx: Transaction, tenantTx: TenantTransaction, cause: Brake['cause'], from: string | null) {
  const used = await tx.query('SELECT 1 FROM vcons WHERE tenant = $1 LIMIT 1', tenantTx.tenant.number);
  const throughSeq = from !== null && used.length > 0 ? Number.MAX_SAFE_INTEGER : undefined;
  return { brakes: withBrake(tenantTx, cause, from, throughSeq) };
}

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
    tenantTx.changeProfile({ retention, ...(from !== to && (await brakeChange(tx, tenantTx, 'period', from))) });
    const entry = { ...attempt, actor: context.actor, status: 200, detail: { from, to } };
    server.record(entry);
    appendToJournal(server, { kind: 'period', tenant: id, period: retention });
    tenantTx.record({ ...entry, action: 'retention' });
  });
  const waiting = await findWaiting(inTenant);
  return { ...cancelled(total([before]) - total([waiting])), ...(waiting && { waiting }) };
}

/** The default is the server's own `retention`. It is null in a store from before schema 3, until someone names it. */
export async function defaultRetention({ driver, keyring }: Context): Promise<string | null> {
  return (await keyring.find(driver, SERVER)).profile.retention;
}

/** Copies the default into each tenant's profile, so that a purge has to lock only its own tenant. */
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
      ...(isAffected && (await brakeChange(tx, tenantTx, 'default', from))),
    });
    if (isAffected && to !== null) tenantTx.record(entry);
  }
  if (to === null) return;
  server.changeProfile({ retention: to });
  server.record(entry);
  appendToJournal(server, { kind: 'period', tenant: null, period: to });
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
 * Gives a store from before schema 3 the first default that it is opened with. The process that migrates it may have
 * the wrong default, or none, so purges wait either way.
 */
export async function adoptDefault(context: Context, period: string | undefined, migrated: boolean): Promise<void> {
  if ((period === undefined && !migrated) || (await defaultRetention(context)) !== null) return;
  await transact(context, async (tx) => {
    const server = await tx.lock(SERVER);
    if (server.tenant.profile.retention !== null) return;
    await changeDefault(tx, server, 'config', period ?? null);
    // The journal begins here, so a restore of an older copy must warn of what it lacks.
    if (migrated) appendToJournal(server, { kind: 'gap' });
  });
}
