import { existsSync, realpathSync } from 'node:fs';
import type { Logger } from '@strongroom/mcp-core';
import {
  type Clock,
  type DatabaseLocation,
  openStore,
  SetupError,
  type Store,
  type StoreIdentity,
  type StoreOptions,
  storeExists,
  syncFile,
} from '@strongroom/vcon-store';
import { describeDatabase, directoryOf, locateDatabase } from './config/database.ts';
import { readEachCertificate, readSecretFile } from './config/files.ts';
import { s3Bucket } from './config/s3.ts';
import type { Config } from './config/server.ts';
import { explain } from './log.ts';
import { knownFile, readKnownStore, stateFolder, unmarkMoved, writeKnownStore } from './setup/state.ts';
import { noStoreError, refuseAnotherStore, refuseMoved, refuseSharedState } from './setup/wrong-store.ts';

export const MASTER_KEY_BYTES = 32;

export interface Opening {
  /**
   * `use` takes only this set-up's store. `create` also makes one, in a set-up that never had any. `renew` makes one
   * regardless, and `adopt` takes whichever is there.
   */
  intent: 'use' | 'create' | 'renew' | 'adopt';
  /** Whether the set-up is known by other signs than its state folder to have had a store. */
  hadStore?: boolean;
  log: Logger;
  clock?: Clock | undefined;
}

/** What a configuration says of its store. */
export async function storeOptions(config: Config): Promise<StoreOptions> {
  const database = locateDatabase(config);
  if (!existsSync(config.master_key)) throw await missingMasterKey(config, database);
  return {
    database,
    masterKey: readMasterKey('master_key', config.master_key),
    retentionDefault: config.retention_default,
    allowNoExpiry: config.keys.no_expiry,
    s3: config.storage.s3 && s3Bucket(config.storage.s3),
    objects: config.storage.objects,
    signatureRoots: config.signatures.roots.flatMap((path) => readEachCertificate('signatures.roots', path)),
    // package.json maps this to the build, wherever this module runs from.
    limits: config.limits,
    supportedCritical: config.supported_critical,
    parserWorker: new URL(import.meta.resolve('#parser-worker')),
  };
}

/** Opens the store that a configuration names, unless it is not the one that this set-up is known to use. */
export async function openConfiguredStore(config: Config, { intent, hadStore, log, clock }: Opening): Promise<Store> {
  const options = await storeOptions(config);
  const { database } = options;
  const [place, directory] = [describeDatabase(database), directoryOf(database)];
  const replacing = intent === 'renew' || intent === 'adopt';
  const known = replacing ? undefined : readKnownStore(config);
  if (replacing) refuseSharedState(config);
  else refuseMoved(database);
  if (intent === 'renew' && (await storeExists(database))) {
    throw new Error(`There is a store in ${place} already. Leave out --new-store.`);
  }

  let found: StoreIdentity | undefined;
  const admit = (identity: StoreIdentity) => {
    if (known) refuseAnotherStore(known, identity, database);
    found = identity;
  };
  // Until the set-up has a store of its own, a command that merely uses one cannot tell that it is the right one.
  const isOwn = known !== undefined || intent !== 'use';
  const onTrouble = (error: unknown) => log.error('journal out of step', { error: explain(error) });
  const store = await openStore({
    ...options,
    clock,
    admit,
    create: intent === 'renew' || (intent === 'create' && !known && !hadStore),
    journal: isOwn ? { folder: stateFolder(config), onTrouble } : undefined,
  }).catch((error) => {
    const isMissing = error instanceof SetupError && error.code === 'no-store';
    throw isMissing ? noStoreError(database, known ?? (hadStore ? 'unrecorded' : undefined)) : error;
  });

  try {
    if (replacing && directory) unmarkMoved(directory);
    const changed = known?.instance !== found?.instance || known?.place !== place;
    // PostgreSQL is never reached by default, so whoever upgrades a store there has named it on purpose.
    const upgraded = !directory && store.migration.from !== store.migration.to;
    if (found && (isOwn || upgraded) && changed) {
      await writeKnownStore(config, { ...found, place, directory, config: known?.config ?? config.file });
    }
  } catch (error) {
    // A full or read-only disk must not keep a store from being used, but the record of another store would.
    if (replacing && existsSync(knownFile(config))) {
      await store.close();
      throw error;
    }
    log.error('store not remembered', { error: explain(error), advice: 'set state_dir' });
  }
  return store;
}

/** A key made a moment ago may be only in the page cache, and a power cut must not take it once the old one is retired. */
export async function readNewMasterKey(setting: string, path: string): Promise<Buffer> {
  const key = readMasterKey(setting, path);
  await syncFile(realpathSync(path));
  return key;
}

function readMasterKey(setting: string, path: string): Buffer {
  const key = readSecretFile(setting, path);
  if (key.length === MASTER_KEY_BYTES) return key;
  throw new Error(`${setting}: ${path} holds ${key.length} bytes. It must hold exactly 32, raw: not hex or base64.`);
}

async function missingMasterKey(config: Config, database: DatabaseLocation): Promise<Error> {
  const path = config.master_key;
  const advice =
    readKnownStore(config) || (await storeExists(database))
      ? 'The existing data is sealed under it and no new key can open that. Put your copy of the master key back there.'
      : `For a new store, make one: (umask 077; head -c 32 /dev/urandom > '${path}')`;
  return new Error(`master_key: ${path} is missing. ${advice}`);
}
