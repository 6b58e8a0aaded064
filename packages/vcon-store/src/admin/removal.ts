import type { Context, TenantContext } from '../context.ts';
import type { Session } from '../db/driver.ts';
import * as tables from '../db/tables.ts';
import { StoreError } from '../errors.ts';
import { tenantNumber } from '../ids.ts';
import { appendToJournal } from '../journal/entry.ts';
import { pause } from '../maintenance/pace.ts';
import { type Erasable, eraseVersions, finishPurges, PURGE_SLICE } from '../vcons/purge.ts';
import { aboutTenant, administer, lockTenant } from './change.ts';

export interface RemovalOptions {
  /** Removes a tenant that still keeps vCons, unless one is held. */
  force?: boolean | undefined;
  /** With `force`, removes it even then. For the command line only. */
  overrideHolds?: boolean | undefined;
}

/** One commit destroys the tenant's encryption keys. Its rows, now unreadable, are then deleted in batches. */
export async function removeTenant(context: TenantContext, id: string, options: RemovalOptions): Promise<void> {
  const attempt = aboutTenant('tenant_remove', id);
  await administer(context, attempt, async (tx, server) => {
    const tenantTx = await lockTenant(tx, id);
    const tenant = tenantTx.tenant.number;
    const exists = async (rows: string) => (await tx.query(`SELECT 1 FROM ${rows} LIMIT 1`, tenant)).length > 0;
    if (!options.force && (await exists('versions WHERE tenant = $1'))) {
      throw new StoreError('holds-vcons', 'The tenant still keeps vCons. Removing it by force destroys them.');
    }
    // The first half of the condition is what lets the partial index answer.
    const held =
      "vcons /* INDEXED BY vcons_legal */ WHERE tenant = $1 AND (state = 'deleted' OR held = 1) AND held = 1";
    if (!options.overrideHolds && (await exists(held))) {
      throw new StoreError('under-hold', 'A vCon of this tenant is under a legal hold.');
    }
    await tx.query('DELETE FROM api_keys WHERE tenant = $1', tenant);
    tx.defer(tables.profiles.delete, { tenant });
    tenantTx.row.state = 'removing';
    server.noteErasure();
    server.record({ ...attempt, actor: context.actor, status: 204 });
    appendToJournal(server, { kind: 'removal', tenant: id });
  });
  // The removal stands whatever happens here, and the next sweep finishes it.
  await eraseTenantData(context, id).catch(() => {});
}

export async function eraseTenantData(context: Context, id: string, signal?: AbortSignal): Promise<void> {
  const number = tenantNumber(id);

  async function eraseSomeVersions(session: Session): Promise<unknown[]> {
    const versions = await session.query<Erasable>(
      'SELECT seq, id, location FROM versions WHERE tenant = $1 ORDER BY seq LIMIT $2',
      number,
      PURGE_SLICE,
    );
    await eraseVersions(context, session, { id, number }, versions);
    return versions;
  }

  const deleteFrom = (table: string, key: string) => (session: Session) =>
    session.query(
      `DELETE FROM ${table} WHERE tenant = $1 AND ${key} IN
         (SELECT ${key} FROM ${table} WHERE tenant = $1 ORDER BY ${key} LIMIT 500) RETURNING tenant`,
      number,
    );

  const markRemoved = (session: Session) =>
    session.query("UPDATE tenants SET state = 'removed' WHERE tenant = $1", number);

  const deletions = [deleteFrom('holds', 'uuid'), deleteFrom('vcons', 'uuid'), deleteFrom('audit', 'seq')];
  for (const step of [eraseSomeVersions, ...deletions, markRemoved]) {
    const slice = async (session: Session) => {
      await session.query('SELECT 1 FROM tenants WHERE tenant = $1 FOR UPDATE', number);
      return step(session);
    };
    while ((await context.driver.transaction(slice)).length > 0) {
      if (signal?.aborted) return;
      await pause();
    }
  }
  await finishPurges(context, id);
}
