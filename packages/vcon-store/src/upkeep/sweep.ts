import { eraseTenantData } from '../admin/removal.ts';
import { type Context, periodOf } from '../context.ts';
import type { Sql } from '../db/driver.ts';
import { newId, SERVER } from '../ids.ts';
import { abandonStaleUploads, collectObjects } from '../objects/collect.ts';
import { dueHorizon, isDue } from '../retention.ts';
import type { Micros } from '../time.ts';
import { PURGE_SLICE, purgeVcons } from '../vcons/purge.ts';
import { Lease } from './leases.ts';
import { pause } from './pace.ts';

export interface Sweep {
  /** False if another server was sweeping. */
  swept: boolean;
  purged: number;
  /** One error for each tenant whose sweep did not finish. The other tenants were swept. */
  failures: unknown[];
}

interface Expiring {
  seq: number;
  uuid: string;
  stored_at: Micros;
  hidden_at: Micros;
  held: number;
}

/** The hidden versions that are due and not held, oldest first, in slices that may be empty. */
export async function* dueVersions(sql: Sql, tenant: number, period: string, now: Micros) {
  for (let after: Pick<Expiring, 'stored_at' | 'seq'> | undefined = { stored_at: -1, seq: 0 }; after; ) {
    const rows: Expiring[] = await sql.query(
      `SELECT v.seq, v.uuid, v.stored_at, v.hidden_at, c.held
       FROM versions v LEFT JOIN vcons c ON c.tenant = v.tenant AND c.uuid = v.uuid
       WHERE v.tenant = $1 AND v.hidden_at IS NOT NULL AND (v.stored_at, v.seq) > ($2, $3) AND v.stored_at <= $4
       ORDER BY v.stored_at, v.seq LIMIT $5`,
      tenant,
      after.stored_at,
      after.seq,
      dueHorizon(period, now),
      PURGE_SLICE,
    );
    yield rows.filter((row) => row.held === 0 && isDue(row.stored_at, period, now));
    after = rows[PURGE_SLICE - 1];
    if (after) await pause();
  }
}

/** Purges what is due, finishes removals that were interrupted, and collects orphaned objects. */
export async function sweep(context: Context, signal?: AbortSignal): Promise<Sweep> {
  const { driver, keyring, now } = context;
  const lease = new Lease(driver, 'sweep', newId());
  const result: Sweep = { swept: await lease.take(), purged: 0, failures: [] };
  if (!result.swept) return result;

  async function purgeTenant(id: string): Promise<void> {
    const tenant = await keyring.find(driver, id);
    for await (const due of dueVersions(driver, tenant.number, periodOf(context, tenant), now())) {
      if (signal?.aborted) return;
      const uuids = [...new Set(due.map((version) => version.uuid))];
      if (uuids.length > 0) result.purged += await purgeVcons({ context, tenant: id, actor: 'sweep' }, uuids);
    }
  }

  try {
    const tenants = await driver.query<{ id: string; state: string }>('SELECT id, state FROM tenants');
    keyring.keepOnly(tenants.filter(({ state }) => state === 'active').map(({ id }) => id));
    for (const { id, state } of tenants) {
      if (id === SERVER || signal?.aborted) continue;
      try {
        if (state === 'active') await purgeTenant(id);
        if (state === 'removing') await eraseTenantData(context, id, signal);
        await abandonStaleUploads(context, id);
        await collectObjects(context, id);
      } catch (error) {
        result.failures.push(error);
      }
      await pause();
    }
    await driver.scrub();
    return result;
  } finally {
    await lease.release();
  }
}
