import { randomBytes } from 'node:crypto';
import type { SizeLimits } from '@strongroom/vcon';
import { RefusalLimiter } from './audit/refusals.ts';
import { type StoreIdentity, storeIdOf } from './backup/identity.ts';
import { removeAbandonedStaging } from './backup/staging.ts';
import { GroupCommit } from './commit/group.ts';
import { insertTenant } from './commit/tenant-transaction.ts';
import type { Database } from './commit/transaction.ts';
import type { Context } from './context.ts';
import { Keyring, masterKeyId, wrapRootKey } from './crypto/keyring.ts';
import { KEY_BYTES } from './crypto/seal.ts';
import { newProfile, Tenant } from './crypto/tenant.ts';
import type { Session } from './db/driver.ts';
import { type DatabaseLocation, lacksFile, openDriver } from './db/location.ts';
import { type Migration, migrate } from './db/migrate.ts';
import * as tables from './db/tables.ts';
import { SetupError } from './errors.ts';
import { SERVER } from './ids.ts';
import { reapplySafeguards } from './journal/apply.ts';
import type { SealedEntry } from './journal/entry.ts';
import { type JournalOptions, withJournalFile } from './journal/mirror.ts';
import { FairSemaphore } from './memory/fair-semaphore.ts';
import { KeyedMutex, Mutex } from './mutex.ts';
import { type ClaimedBucket, openBucket } from './objects/claim.ts';
import { Objects } from './objects/objects.ts';
import type { S3Config } from './objects/s3.ts';
import { ParserPool } from './parser/pool.ts';
import { checkPeriod } from './retention/period.ts';
import { FALLBACK_PERIOD } from './retention/schedule.ts';
import { type Clock, systemClock } from './time.ts';

export interface StoreOptions {
  database: DatabaseLocation;
  /** Whether an empty database is set up, or refused as `no-store`; true if absent. */
  create?: boolean | undefined;
  /** Is told which store was found, and refuses it by throwing. */
  admit?: ((found: StoreIdentity) => void) | undefined;
  /** Where the journal is copied to. A database that is behind that copy is refused. */
  journal?: JournalOptions | undefined;
  /** 32 random bytes. An empty database takes it as its own; any other is refused unless it is sealed under it. */
  masterKey: Uint8Array;
  /** The period of tenants with none of their own, `7y` if absent. A store that already has a default keeps it. */
  retentionDefault?: string | undefined;
  /** Whether a key may last for ever; true if absent. */
  allowNoExpiry?: boolean | undefined;
  /** A bucket for sealed bodies. */
  s3?: S3Config | undefined;
  /** Where new bodies go; to the bucket if there is one and this is absent. Older ones are read wherever they are. */
  objects?: 'local' | 's3' | undefined;
  /** What an append may grow a vCon to, and what gzip may inflate to; 1 GiB each if absent. */
  limits?: SizeLimits | undefined;
  /** The extensions that a vCon may name as critical. */
  supportedCritical?: readonly string[] | undefined;
  /** A script whose default export is `runJob`. Without one, even a large vCon is parsed on the caller's thread. */
  parserWorker?: URL | undefined;
  /** PEM certificates that a signed vCon's chain may reach. */
  signatureRoots?: string[] | undefined;
  clock?: Clock | undefined;
}

// With PostgreSQL's default pool of 16 connections, these leave some for storing and reading.
const VERIFICATION_SLOTS = 4;
const SCAN_SLOTS = 6;

const GIBIBYTE = 2 ** 30;

function insertServer(session: Session, masterKey: Uint8Array, retentionDefault: string): Promise<void> {
  const rootKey = randomBytes(KEY_BYTES);
  session.defer(tables.masters.insert, wrapRootKey(masterKey, rootKey));
  insertTenant(session, new Tenant(SERVER, newProfile('', retentionDefault), rootKey));
  return session.flush();
}

/** The parts that operations share, over a database that is set up. */
export function contextOver(
  { driver, keyring, now }: Database,
  options: Partial<StoreOptions> = {},
  bucket?: ClaimedBucket,
): Context {
  const database = { driver, keyring, now };
  const group = new GroupCommit(database);
  const objects = new Objects(driver, group, bucket, (options.objects ?? (bucket && 's3')) === 's3' ? 's3' : 'chunks');
  return {
    ...database,
    group,
    objects,
    parser: new ParserPool(options.parserWorker, options.signatureRoots),
    limits: { body: options.limits?.body ?? GIBIBYTE, inflated: options.limits?.inflated ?? GIBIBYTE },
    supportedCritical: options.supportedCritical ?? [],
    verifications: { perLog: new KeyedMutex(), slots: new FairSemaphore(VERIFICATION_SLOTS) },
    removals: new Mutex(),
    scanSlots: new FairSemaphore(SCAN_SLOTS),
    refusals: new RefusalLimiter(),
    allowNoExpiry: options.allowNoExpiry ?? true,
  };
}

const noStore = () => new SetupError('no-store', 'There is no store in this database.');

export async function openContext(options: StoreOptions): Promise<{ context: Context; migration: Migration }> {
  const { database, masterKey, retentionDefault = FALLBACK_PERIOD, create = true, journal, clock } = options;
  masterKeyId(masterKey);
  checkPeriod(retentionDefault);
  await removeAbandonedStaging(database);
  if (!create && lacksFile(database)) throw noStore();
  let driver = await openDriver(database);
  const keyring = new Keyring();
  try {
    const instance = await driver.instance();
    // One transaction, so that a store that is refused is not migrated, and racing starters agree on the master key.
    const { migration, store } = await driver.transaction(async (session) => {
      const migration = await migrate(session, driver.dialect);
      if (migration.from === 0 && !create) throw noStore();
      if (migration.from === 0) await insertServer(session, masterKey, retentionDefault);
      await keyring.load(session, masterKey);
      const store = await storeIdOf(session, keyring);
      options.admit?.({ store, instance });
      return { migration, store };
    });
    let context: Context | undefined;
    const onLost = async (lost: SealedEntry[]) => context && reapplySafeguards(context, lost);
    if (journal) driver = await withJournalFile(driver, store, { ...journal, onLost });
    const bucket = options.s3 && (await openBucket(driver, options.s3));
    const now = clock ? () => Math.round(clock() * 1000) : systemClock();
    context = contextOver({ driver, keyring, now }, options, bucket);
    return { context, migration };
  } catch (error) {
    await driver.close();
    throw error;
  }
}
