import { randomBytes } from 'node:crypto';
import { RefusalRate } from './audit/refusals.ts';
import { GroupCommit } from './commit/group.ts';
import { insertTenant } from './commit/ledger.ts';
import type { Context } from './context.ts';
import { Keyring, masterKeyId, wrapRootKey } from './crypto/keyring.ts';
import { KEY_BYTES } from './crypto/seal.ts';
import { newProfile, Tenant } from './crypto/tenant.ts';
import type { Session } from './db/driver.ts';
import { type DatabaseLocation, openDriver } from './db/location.ts';
import { type Migration, migrate } from './db/migrate.ts';
import * as tables from './db/tables.ts';
import { SERVER } from './ids.ts';
import { openBucket } from './objects/claim.ts';
import { Objects } from './objects/objects.ts';
import type { S3Config } from './objects/s3.ts';
import { Reader } from './reader/reader.ts';
import { checkPeriod } from './retention/period.ts';
import { FALLBACK_PERIOD } from './retention/schedule.ts';
import { type Clock, systemClock } from './time.ts';
import { Turns } from './turns.ts';

export interface StoreOptions {
  database: DatabaseLocation;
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
  /** A script that calls `serveAsReader`. Without one, even a large vCon is parsed on the caller's thread. */
  readerThread?: URL | undefined;
  clock?: Clock | undefined;
}

function insertServer(session: Session, masterKey: Uint8Array, retentionDefault: string): Promise<void> {
  const rootKey = randomBytes(KEY_BYTES);
  session.defer(tables.masters.insert, wrapRootKey(masterKey, rootKey));
  insertTenant(session, new Tenant(SERVER, newProfile('', retentionDefault), rootKey));
  return session.flush();
}

export async function openContext(options: StoreOptions): Promise<{ context: Context; migration: Migration }> {
  const { masterKey, retentionDefault = FALLBACK_PERIOD, allowNoExpiry = true, clock } = options;
  masterKeyId(masterKey);
  checkPeriod(retentionDefault);
  const driver = await openDriver(options.database);
  const keyring = new Keyring();
  try {
    // One transaction, so that a wrong master key migrates nothing and racing starters agree on the right one.
    const migration = await driver.transaction(async (session) => {
      const migration = await migrate(session, driver.dialect);
      if (migration.from === 0) await insertServer(session, masterKey, retentionDefault);
      await keyring.load(session, masterKey);
      return migration;
    });
    const database = { driver, keyring, now: clock ? () => Math.round(clock() * 1000) : systemClock() };
    const group = new GroupCommit(database);
    const bucket = options.s3 && (await openBucket(driver, options.s3));
    const objects = new Objects(
      driver,
      group,
      bucket,
      (options.objects ?? (bucket && 's3')) === 's3' ? 's3' : 'chunks',
    );
    return {
      context: {
        ...database,
        group,
        objects,
        reader: new Reader(objects, options.readerThread),
        verifying: new Turns(),
        refusals: new RefusalRate(),
        allowNoExpiry,
      },
      migration,
    };
  } catch (error) {
    await driver.close();
    throw error;
  }
}
