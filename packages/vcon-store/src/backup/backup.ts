import { mkdir, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { record } from '../audit/record.ts';
import type { Acting } from '../context.ts';
import { migrate } from '../db/migrate.ts';
import { databaseFile, openSqlite } from '../db/sqlite.ts';
import { SetupError } from '../errors.ts';
import { formatTime } from '../time.ts';
import type { LongJob } from '../upkeep/pace.ts';
import { copyStore } from './copy.ts';
import { type Manifest, sha256Of, writeManifest } from './files.ts';
import { type Frozen, whileFrozen } from './frozen.ts';

export interface Backup extends Manifest {
  /** Versions whose body was already missing from the store. */
  missing: number;
}

async function copyInto(directory: string, frozen: Frozen, job: LongJob) {
  const target = await openSqlite(directory);
  try {
    await target.transaction((session) => migrate(session, target.dialect));
    const copied = await copyStore(frozen, (write) => target.transaction(async (session) => write(session)), job);
    // Unlike closing, this fails if the database file cannot take what is in the write-ahead log.
    await target.scrub();
    return copied;
  } finally {
    await target.close();
  }
}

/** Whichever database the store runs on, a backup is one SQLite file and a manifest. */
export async function backUp(acting: Acting, directory: string, job: LongJob): Promise<Backup> {
  const { context } = acting;
  await mkdir(dirname(directory), { recursive: true, mode: 0o700 });
  await mkdir(directory, { mode: 0o700 }).catch((error) => {
    throw error.code === 'EEXIST' ? new SetupError('not-empty', `${directory} exists. Name a new directory.`) : error;
  });
  try {
    const created_at = formatTime(context.now());
    const { missing, ...contents } = await whileFrozen(context, async (frozen) => ({
      master_key_ids: (await frozen.sql.query<{ id: string }>('SELECT id FROM masters')).map((row) => row.id),
      ...(await copyInto(directory, frozen, job)),
    }));
    const file = databaseFile(directory);
    for (const suffix of ['-wal', '-shm']) await rm(file + suffix, { force: true });
    const manifest = { created_at, sha256: await sha256Of(file), ...contents };
    await writeManifest(directory, manifest);
    await record(acting, { action: 'backup', status: 200 });
    return { ...manifest, missing };
  } catch (error) {
    await rm(directory, { recursive: true, force: true });
    await record(acting, { action: 'backup', status: 500 }).catch(() => {});
    throw error;
  }
}
