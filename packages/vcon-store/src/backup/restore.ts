import { constants, existsSync } from 'node:fs';
import { chmod, copyFile, link } from 'node:fs/promises';
import { join } from 'node:path';
import type { Context } from '../context.ts';
import { masterKeyId } from '../crypto/keyring.ts';
import { type DatabaseLocation, openDriver, storeExists } from '../db/location.ts';
import { migrate } from '../db/migrate.ts';
import { databaseFile } from '../db/sqlite.ts';
import { syncDirectory, syncFile } from '../durable-file.ts';
import { SetupError } from '../errors.ts';
import { type Replayed, type ReplayOptions, replayJournal } from '../journal/replay.ts';
import type { LongJob } from '../maintenance/pace.ts';
import { openContext, type StoreOptions } from '../open.ts';
import { copyStore, type Sink } from './copy.ts';
import { readManifest, sha256Of } from './files.ts';
import { storeIdOf } from './identity.ts';
import { removeAbandonedStaging, withStaging } from './staging.ts';
import { findProblems } from './verify.ts';

export interface RestoreOptions extends ReplayOptions, Pick<StoreOptions, 'masterKey' | 'clock'> {
  /** The backup's directory, which is only read. */
  from: string;
  /** A data directory or a database that holds no store. */
  database: DatabaseLocation;
  /** Restores a backup that fails verification, for when it is the only one. */
  allowDamage?: boolean | undefined;
  /** Called before the backup is verified. Throw to stop the restore. */
  admit?(backup: { store: string; created_at: string }): Promise<void>;
}

export interface Restored extends Replayed {
  /** When the backup was taken. */
  created_at: string;
  /** Empty unless `allowDamage` was needed. */
  problems: string[];
  /** In the backup, before the journal was applied. */
  tenants: number;
  versions: number;
}

const notEmpty = () => new SetupError('not-empty', 'A store is already there, and a restore never overwrites one.');

/** One transaction, so that an interrupted restore leaves the database empty. */
async function intoPostgres(
  { driver: sql, objects }: Context,
  database: DatabaseLocation,
  job: LongJob,
): Promise<void> {
  const target = await openDriver(database);
  try {
    await target.transaction(async (session) => {
      if ((await migrate(session, target.dialect)).from > 0) throw notEmpty();
      const sink: Sink = (write) => {
        write(session);
        return session.flush();
      };
      await copyStore({ sql, objects }, sink, job);
      await session.script('ANALYZE');
    });
  } finally {
    await target.close();
  }
}

/** The finished file is put in place by a hard link, which unlike a rename fails if the name is taken. */
async function intoDirectory({ driver }: Context, staging: string, directory: string): Promise<void> {
  await driver.scrub();
  // A fresh copy, because this process may keep the staged file open for a while yet.
  const finished = join(staging, 'finished');
  await copyFile(databaseFile(staging), finished, constants.COPYFILE_FICLONE);
  await syncFile(finished);
  await link(finished, databaseFile(directory));
  await syncDirectory(directory);
}

/**
 * Verifies a working copy of a backup, opening every version and walking every log, and applies the journal to it.
 * Only then is it put in place.
 */
export async function restoreBackup(options: RestoreOptions): Promise<Restored> {
  const { from, database, masterKey, clock, lookIn = [] } = options;
  const { created_at, master_key_ids, sha256, tenants, versions, journal } = await readManifest(from);
  if (!master_key_ids.includes(masterKeyId(masterKey))) {
    const needed = master_key_ids.join(' or ');
    throw new SetupError('wrong-master-key', `The backup needs master key ${needed}, not ${masterKeyId(masterKey)}.`);
  }
  await removeAbandonedStaging(database);
  const directory = 'directory' in database ? database.directory : undefined;
  const occupied = directory ? ['', '-wal'].some((suffix) => existsSync(databaseFile(directory) + suffix)) : false;
  if (occupied || (await storeExists(database))) throw notEmpty();
  if (!existsSync(databaseFile(from))) throw new SetupError('bad-backup', `${databaseFile(from)} is missing.`);

  const problems: string[] = [];
  const note = (found: string[]) => {
    problems.push(...found);
    if (found.length === 0 || options.allowDamage) return;
    throw new SetupError('bad-backup', `The backup is damaged, and nothing was restored. ${found.join(' ')}`);
  };
  return withStaging(database, async (staging) => {
    await copyFile(databaseFile(from), databaseFile(staging), constants.COPYFILE_FICLONE);
    await chmod(databaseFile(staging), 0o600);
    if ((await sha256Of(databaseFile(staging))) !== sha256) note(['store.sqlite is not the file that was written.']);
    const working = { database: { directory: staging }, create: false, masterKey, clock };
    const { context } = await openContext(working);
    try {
      await options.admit?.({ store: await storeIdOf(context.driver, context.keyring), created_at });
      note(await findProblems(context, options));
      const replayed = await replayJournal(context, {
        ...options,
        lookIn: journal ? [...lookIn, journal] : lookIn,
      });
      if ('postgres' in database) await intoPostgres(context, database, options);
      else await intoDirectory(context, staging, database.directory);
      return { created_at, problems, tenants, versions, ...replayed };
    } finally {
      await context.driver.close();
    }
  });
}
