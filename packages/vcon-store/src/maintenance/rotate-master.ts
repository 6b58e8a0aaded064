import { randomBytes } from 'node:crypto';
import { administer } from '../admin/change.ts';
import { activeTenants } from '../admin/tenants.ts';
import { requireLocked } from '../commit/transaction.ts';
import type { TenantContext } from '../context.ts';
import { masterKeyId, wrapRootKey } from '../crypto/keyring.ts';
import { KEY_BYTES } from '../crypto/seal.ts';
import { NO_ERASURES } from '../crypto/tenant.ts';
import * as tables from '../db/tables.ts';
import { SERVER } from '../ids.ts';
import { liveLeases } from './leases.ts';

export interface MasterRotation {
  masterKeyId: string;
  /** Running servers that have not loaded the new key. While there are any, the old key stays valid too. */
  serversWaiting: number;
}

/**
 * Makes a new master key valid and, once every running server has loaded it, the only valid one. That last commit
 * also replaces the root key, which the old master key could open in any earlier copy. Call it until none is waiting.
 */
export async function rotateMasterKey(context: TenantContext, newMasterKey: Uint8Array): Promise<MasterRotation> {
  const { actor } = context;
  const id = masterKeyId(newMasterKey);
  const action = 'rekey_master';
  context.keyring.add(newMasterKey);

  const serversWaiting = await administer(context, { action }, async (tx, server) => {
    const valid = (await tx.query<{ id: string }>('SELECT id FROM masters')).map((row) => row.id);
    if (valid.every((other) => other === id)) return 0;

    const waiting = (await liveLeases(tx, 'server')).filter((loaded) => !loaded.includes(id)).length;
    if (waiting > 0) {
      if (valid.includes(id)) return waiting;
      tx.defer(tables.masters.insert, wrapRootKey(newMasterKey, server.tenant.rootKey));
      server.record({ actor, action, status: 202 });
      return waiting;
    }

    const rootKey = randomBytes(KEY_BYTES);
    const tenants = [SERVER, ...(await activeTenants(tx)).map((tenant) => tenant.id)];
    const locked = await tx.lockAll(tenants);
    for (const tenant of tenants) requireLocked(locked, tenant).changeProfile({ awaitingMaster: NO_ERASURES }, rootKey);
    await tx.query('DELETE FROM masters');
    tx.defer(tables.masters.insert, wrapRootKey(newMasterKey, rootKey));
    server.forgetErasures();
    server.record({ actor, action, status: 200 });
    return 0;
  });
  if (serversWaiting === 0) await context.driver.scrub();
  return { masterKeyId: id, serversWaiting };
}
