import { setImmediate as nextTurn } from 'node:timers/promises';
import { isTooLarge } from '@strongroom/vcon';
import type { Context, TenantContext } from '../context.ts';
import type { Tenant } from '../crypto/tenant.ts';
import type { Parameter } from '../db/driver.ts';
import type { RequestScope } from '../memory/budget.ts';
import type { Result, Task } from '../parser/tasks.ts';
import { liveStorage, openContent } from './body.ts';
import { type BodyRow, unlessDamaged } from './version.ts';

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

/** What a scan makes of a version that is too large to read: a search counts it, and the index lets it match anything. */
const UNREAD: { [Name in 'search' | 'terms']: Result<Name> } = { search: { gap: 'partly_read' }, terms: null };

/** Parses one of the versions of a scan. Undefined if it is damaged. */
export async function parseVersion<Name extends keyof typeof UNREAD>(
  context: Context & RequestScope,
  tenant: Tenant,
  row: BodyRow,
  ...task: Task<Name>
): Promise<Result<Name> | undefined> {
  const { parser, signal, memory } = context;
  const open = () => openContent(liveStorage(context, signal), tenant, row);
  try {
    return await unlessDamaged(() => parser.run({ tenant: tenant.id, signal, memory }, open(), ...task));
  } catch (error) {
    if (isTooLarge(error)) return UNREAD[task[0]];
    throw error;
  }
}
