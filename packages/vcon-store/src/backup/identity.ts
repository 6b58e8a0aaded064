import { createHmac } from 'node:crypto';
import type { Keyring } from '../crypto/keyring.ts';
import type { Sql } from '../db/driver.ts';
import { SERVER } from '../ids.ts';

export interface StoreIdentity {
  /** The same in a store, its backups and every other copy of it, whatever keys were rotated since. */
  store: string;
  /** Identifies this one database, as against its copies. A failover keeps it. */
  instance: string;
}

export async function storeIdOf(sql: Sql, keyring: Keyring): Promise<string> {
  const { lastingKey } = (await keyring.find(sql, SERVER)).profile;
  return createHmac('sha256', lastingKey).update('strongroom/1 store id').digest('hex').slice(0, 16);
}
