import { existsSync, realpathSync } from 'node:fs';
import { type Clock, type DatabaseLocation, openStore, type Store, storeExists } from '@strongroom/vcon-store';
import { locateDatabase } from './config/database.ts';
import { readSecretFile } from './config/files.ts';
import { s3Bucket } from './config/s3.ts';
import type { Config } from './config/server.ts';
import { syncWithName } from './setup/private-file.ts';

export const MASTER_KEY_BYTES = 32;

/** Opens the store that a configuration names, setting up or migrating its database. */
export async function openConfiguredStore(config: Config, clock?: Clock): Promise<Store> {
  const database = await locateDatabase(config);
  if (!existsSync(config.master_key)) throw await missingMasterKey(config.master_key, database);
  return openStore({
    database,
    masterKey: readMasterKey('master_key', config.master_key),
    retentionDefault: config.retention_default,
    allowNoExpiry: config.keys.no_expiry,
    s3: config.storage.s3 && s3Bucket(config.storage.s3),
    objects: config.storage.objects,
    // package.json maps this to the build, wherever this module runs from.
    readerThread: new URL(import.meta.resolve('#reader-thread')),
    clock,
  });
}

/** A key made a moment ago may be only in the page cache, and a power cut must not take it once the old one is retired. */
export function readNewMasterKey(setting: string, path: string): Buffer {
  const key = readMasterKey(setting, path);
  syncWithName(realpathSync(path));
  return key;
}

export function readMasterKey(setting: string, path: string): Buffer {
  const key = readSecretFile(setting, path);
  if (key.length === MASTER_KEY_BYTES) return key;
  throw new Error(`${setting}: ${path} holds ${key.length} bytes. It must hold exactly 32, raw: not hex or base64.`);
}

async function missingMasterKey(path: string, database: DatabaseLocation): Promise<Error> {
  const advice = (await storeExists(database))
    ? 'The existing data is sealed under it and no new key can open that. Put your copy of the master key back there.'
    : `For a new store, make one: (umask 077; head -c 32 /dev/urandom > '${path}')`;
  return new Error(`master_key: ${path} is missing. ${advice}`);
}
