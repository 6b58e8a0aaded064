import { setImmediate as nextTurn } from 'node:timers/promises';
import type { TenantContext } from '../context.ts';
import type { Tenant } from '../crypto/tenant.ts';
import type { Parameter } from '../db/driver.ts';

/**
 * One slice of a scan: lets other requests run, then reads rows without a lock, along with the keys that open them.
 * `$1` is the tenant's number. If a rotation changed the keys meanwhile, the rows are read again.
 */
export async function withKeys<Row>(
  { driver, keyring, tenant: id }: Pick<TenantContext, 'driver' | 'keyring' | 'tenant'>,
  text: string,
  parameters: Parameter[],
): Promise<{ tenant: Tenant; rows: Row[] }> {
  for (;;) {
    await nextTurn();
    const tenant = await keyring.find(driver, id);
    const rows = await driver.query<Row>(text, tenant.number, ...parameters);
    if ((await keyring.find(driver, id)) === tenant) return { tenant, rows };
  }
}
