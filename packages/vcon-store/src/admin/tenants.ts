import { recorded } from '../audit/record.ts';
import { insertTenant } from '../commit/tenant-transaction.ts';
import type { TenantContext } from '../context.ts';
import type { Keyring } from '../crypto/keyring.ts';
import { newProfile, type Settings, Tenant } from '../crypto/tenant.ts';
import type { Sql } from '../db/driver.ts';
import { StoreError } from '../errors.ts';
import { newId, tenantNumber } from '../ids.ts';
import { checkPeriod } from '../retention/period.ts';
import { aboutTenant, administer, lockTenant } from './change.ts';

export interface TenantInfo extends Settings {
  id: string;
}

type Changeable = Exclude<keyof Settings, 'name' | 'retention'>;

export const activeTenants = (sql: Sql) =>
  sql.query<{ id: string; revision: number; log_seq: number }>(
    "SELECT id, revision, log_seq FROM tenants WHERE tenant > 0 AND state = 'active' ORDER BY tenant",
  );

/** Every tenant whose keys can be opened. A damaged one is skipped, so the others stay usable; `check` reports it. */
export async function openTenants(sql: Sql, keyring: Keyring): Promise<Tenant[]> {
  const tenants: Tenant[] = [];
  for (const { id, revision } of await activeTenants(sql)) {
    const tenant = await keyring.openIfPossible(sql, id, revision);
    if (tenant) tenants.push(tenant);
  }
  return tenants;
}

export function describeTenant({ id, profile: { metadata, name, retention, search } }: Tenant): TenantInfo {
  return { id, metadata, name, retention, search };
}

function checkName(name: string): void {
  if (/^[^\p{Cc}\p{Cs}]{1,128}$/u.test(name) && name === name.trim()) return;
  throw new StoreError(
    'invalid-body',
    "A tenant's name is 1 to 128 characters, with no control character and no space at either end.",
  );
}

export function createTenant(context: TenantContext, name: string, retention: string | null): Promise<{ id: string }> {
  return administer(context, { action: 'tenant_create' }, async (tx, server) => {
    checkName(name);
    checkPeriod(retention);
    const tenants = await openTenants(tx, context.keyring);
    if (tenants.some(({ profile }) => profile.name.normalize() === name.normalize())) {
      throw new StoreError('name-taken', 'Another tenant has this name.');
    }
    let id = newId();
    while ((await tx.query('SELECT 1 FROM tenants WHERE tenant = $1', tenantNumber(id))).length > 0) id = newId();
    const profile = { ...newProfile(name, retention), defaultRetention: server.tenant.profile.retention };
    insertTenant(tx, new Tenant(id, profile, server.tenant.rootKey));
    server.record({ actor: context.actor, action: 'tenant_create', status: 201, target: id });
    return { id };
  });
}

export function listTenants(context: TenantContext): Promise<TenantInfo[]> {
  const { driver, keyring } = context;
  return recorded(context, { action: 'tenant_list' }, async () =>
    (await openTenants(driver, keyring))
      .map(describeTenant)
      .sort((a, b) => Buffer.compare(Buffer.from(a.name), Buffer.from(b.name))),
  );
}

/** Recorded as `tenant_<setting>` in the admin log, and as `<setting>` in the tenant's. */
export function changeSetting<Name extends Changeable>(
  context: TenantContext,
  id: string,
  name: Name,
  value: Settings[Name],
) {
  const attempt = aboutTenant(`tenant_${name}`, id);
  return administer(context, attempt, async (tx, server) => {
    const tenantTx = await lockTenant(tx, id);
    tenantTx.changeProfile({ [name]: value });
    const entry = { ...attempt, actor: context.actor, status: 200 };
    server.record(entry);
    tenantTx.record({ ...entry, action: name });
  });
}
