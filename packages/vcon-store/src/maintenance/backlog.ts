import type { TenantRow } from '../commit/tenant-transaction.ts';
import type { Context } from '../context.ts';
import type { Erasures, Profile } from '../crypto/tenant.ts';
import { formatOptionalTime } from '../time.ts';

/** An old copy of the database still opens a purged version, until the tenant's key and then the master key change. */
export function backlogOf(row: TenantRow, { awaitingMaster }: Profile): Erasures {
  return { count: awaitingMaster.count + row.erasures, oldest: awaitingMaster.oldest ?? row.first_erasure_at };
}

export interface Backlog {
  /** Null for the tenants that were removed, which wait only for the master key to change. */
  tenant: string | null;
  count: number;
  oldest: string | null;
}

/** What was purged or removed and could still be read from an old copy. */
export async function rotationBacklog({ driver, keyring }: Context): Promise<Backlog[]> {
  const backlogs: Backlog[] = [];
  for (const row of await driver.query<TenantRow>("SELECT * FROM tenants WHERE state = 'active' ORDER BY tenant")) {
    const tenant = await keyring.openIfPossible(driver, row.id, row.revision);
    if (!tenant) continue;
    const { count, oldest } = backlogOf(row, tenant.profile);
    if (count > 0)
      backlogs.push({ tenant: row.tenant === 0 ? null : row.id, count, oldest: formatOptionalTime(oldest) });
  }
  return backlogs;
}
