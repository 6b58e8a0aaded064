import { lockEveryTenant } from '../admin/change.ts';
import type { Detail } from '../audit/chain.ts';
import { transact } from '../commit/transaction.ts';
import type { Context } from '../context.ts';
import { SERVER } from '../ids.ts';
import { withBrake } from './brakes.ts';
import { findAllWaiting, type TenantWaiting } from './waiting.ts';

/** Records a restore in each tenant's log. It may have lost a hold or a longer period, so every purge waits. */
export async function noteRestore(context: Context, actor: string, detail?: Detail): Promise<TenantWaiting[]> {
  await transact(context, async (tx) => {
    await tx.lock(SERVER);
    for (const tenantTx of await lockEveryTenant(tx)) {
      // The time since the backup's last sweep is no jump of the clock.
      tenantTx.row.swept_at = tenantTx.row.earliest_at = tenantTx.now();
      tenantTx.changeProfile({ brakes: withBrake(tenantTx, 'restore', null) });
      tenantTx.record({ actor, action: 'backup_restore', status: 200, detail });
    }
  });
  return findAllWaiting(context);
}
