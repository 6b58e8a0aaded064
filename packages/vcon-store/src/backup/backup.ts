import { mkdir, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { record } from '../audit/record.ts';
import type { Context, TenantContext } from '../context.ts';
import { migrate } from '../db/migrate.ts';
import { databaseFile, openSqlite, releaseClosedFiles } from '../db/sqlite.ts';
import { SetupError } from '../errors.ts';
import type { LongJob } from '../maintenance/pace.ts';
import { contextOver } from '../open.ts';
import { formatTime } from '../time.ts';
import { copyStore } from './copy.ts';
import { type Manifest, sha256Of, writeManifest } from './files.ts';
import { whileFrozen } from './frozen.ts';
import { findProblems } from './verify.ts';

export interface Backup extends Manifest {
  /** Damage that was copied from the store. A restore refuses the backup unless it is told to allow that. */
  problems: string[];
  /** False if the store could not take the backup's audit record, as on a full disk. */
  recorded: boolean;
}

/** The first or second half of a job's progress. */
const half = (index: 0 | 1, { signal, onProgress }: LongJob): LongJob => ({
  signal,
  onProgress: (done, total) => onProgress?.(index + done / Math.max(total, 1), 2),
});

async function copyInto(directory: string, context: Context, job: LongJob) {
  const target = await openSqlite(directory);
  try {
    await target.transaction((session) => migrate(session, target.dialect));
    const { tenants, versions } = await whileFrozen(context, (frozen) =>
      copyStore(frozen, (write) => target.transaction(async (session) => write(session)), half(0, job)),
    );
    const problems = await findProblems(contextOver({ ...context, driver: target }), half(1, job));
    const master_key_ids = (await target.query<{ id: string }>('SELECT id FROM masters')).map((row) => row.id);
    // Unlike closing, this fails if the database file cannot take what is in the write-ahead log.
    await target.scrub();
    return { master_key_ids, tenants, versions, problems };
  } finally {
    await target.close();
    await releaseClosedFiles();
  }
}

/** Whichever database the store runs on, a backup is one SQLite file and a manifest. It is verified as a restore would. */
export async function backUp(context: TenantContext, directory: string, job: LongJob): Promise<Backup> {
  const recordAs = (status: number) =>
    record(context, { action: 'backup', status }).then(
      () => true,
      () => false,
    );
  await mkdir(dirname(directory), { recursive: true, mode: 0o700 });
  await mkdir(directory, { mode: 0o700 }).catch((error) => {
    throw error.code === 'EEXIST' ? new SetupError('not-empty', `${directory} exists. Name a new directory.`) : error;
  });
  try {
    const created_at = formatTime(context.now());
    const { problems, ...contents } = await copyInto(directory, context, job);
    const file = databaseFile(directory);
    for (const suffix of ['-wal', '-shm']) await rm(file + suffix, { force: true });
    const manifest = { created_at, sha256: await sha256Of(file), ...contents, journal: context.driver.journalFile };
    await writeManifest(directory, manifest);
    return { ...manifest, problems, recorded: await recordAs(200) };
  } catch (error) {
    await rm(directory, { recursive: true, force: true });
    await recordAs(500);
    throw error;
  }
}
