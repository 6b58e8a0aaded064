import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Context } from '../context.ts';
import * as tables from '../db/tables.ts';
import { tenantNumber } from '../ids.ts';
import { liveLeases } from '../maintenance/leases.ts';
import { MINUTE } from '../time.ts';
import type { ObjectLocation } from './objects.ts';

const UPLOAD_TIME_LIMIT = 60 * MINUTE;
const SLICE = 16;
const PROMPT_REMOVAL_MS = 2000;

/** Gives up the uploads that a crash left behind. The tenant's lock keeps a slow one from being adopted meanwhile. */
export async function abandonStaleUploads({ driver, now }: Context, tenant: string): Promise<void> {
  const stale = 'tenant = $1 AND since < $2';
  const parameters = [tenantNumber(tenant), now() - UPLOAD_TIME_LIMIT];
  if ((await driver.query(`SELECT 1 FROM loose_objects WHERE ${stale} LIMIT 1`, ...parameters)).length === 0) return;
  await driver.transaction(async (session) => {
    await session.query('SELECT 1 FROM tenants WHERE tenant = $1 FOR UPDATE', tenantNumber(tenant));
    await session.query(`UPDATE loose_objects SET since = NULL WHERE ${stale}`, ...parameters);
  });
}

/** Removes the objects that were given up. */
export async function collectObjects({ driver, objects, removals }: Context, tenant: string, signal?: AbortSignal) {
  for (;;) {
    const loose = await driver.query<{ tenant: number; version: string; location: ObjectLocation }>(
      'SELECT tenant, version, location FROM loose_objects WHERE tenant = $1 AND since IS NULL LIMIT $2',
      tenantNumber(tenant),
      SLICE,
    );
    // A snapshot of the database does not cover the bucket, so whoever reads one has the bucket left as it is.
    const snapshotOpen =
      loose.some(({ location }) => location === 's3') && (await liveLeases(driver, 'snapshot')).length > 0;
    if (loose.length === 0 || snapshotOpen) return;
    const remove = ({ version, location }: (typeof loose)[number]) =>
      objects.blobStore(location).remove({ tenant, name: version }, signal);
    for (const row of loose.filter(({ location }) => location === 'chunks')) {
      await removals.run(() => remove(row).then(() => nextTurn()));
    }
    await Promise.all(loose.filter(({ location }) => location === 's3').map(remove));
    await driver.transaction(async ({ defer }) => {
      for (const row of loose) defer(tables.looseObjects.delete, row);
    });
  }
}

/** For a request whose outcome is settled. What a slow or failing bucket keeps is left to the sweep. */
export const tryCollectObjects = (context: Context, tenant: string): Promise<void> =>
  collectObjects(context, tenant, AbortSignal.timeout(PROMPT_REMOVAL_MS)).catch(() => {});
