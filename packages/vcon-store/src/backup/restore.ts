import { constants, existsSync } from 'node:fs';
import { chmod, copyFile, link, mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openTenants } from '../admin/tenants.ts';
import { record } from '../audit/record.ts';
import { verifyLog } from '../audit/verify.ts';
import type { Context } from '../context.ts';
import { masterKeyId } from '../crypto/keyring.ts';
import { type DatabaseLocation, openDriver, storeExists } from '../db/location.ts';
import { migrate } from '../db/migrate.ts';
import { databaseFile } from '../db/sqlite.ts';
import { SetupError } from '../errors.ts';
import { SERVER } from '../ids.ts';
import { openContext } from '../open.ts';
import { check, UNFINISHED_ROTATION } from '../upkeep/check.ts';
import type { LongJob } from '../upkeep/pace.ts';
import { copyStore, type Sink } from './copy.ts';
import { readManifest, sha256Of, sync, syncDirectory } from './files.ts';

export interface RestoreOptions extends LongJob {
  /** The backup's directory, which is only read. */
  from: string;
  /** A data directory or a database that holds no store. */
  database: DatabaseLocation;
  masterKey: Uint8Array;
  actor: string;
  /** Restores a backup that fails verification, for when it is the only one. */
  allowDamage?: boolean | undefined;
}

export interface Restored {
  /** When the backup was taken. Keys revoked and vCons purged since then are back. */
  created_at: string;
  /** Empty unless `allowDamage` was needed. */
  problems: string[];
  tenants: number;
  versions: number;
}

const notEmpty = () => new SetupError('not-empty', 'A store is already there, and a restore never overwrites one.');

async function findProblems(context: Context, job: LongJob): Promise<string[]> {
  const { driver, keyring } = context;
  const problems = (await check(context, job)).tenants
    // An unfinished rotation is no damage, and can be finished after the restore.
    .flatMap((report) =>
      report.problems
        .filter((problem) => problem !== UNFINISHED_ROTATION)
        .map((problem) => `Tenant ${report.tenant}: ${problem}`),
    );
  for (const tenant of [await keyring.find(driver, SERVER), ...(await openTenants(driver, keyring))]) {
    const { fault } = await verifyLog(driver, tenant, { signal: job.signal });
    if (fault) problems.push(`${tenant.id === SERVER ? 'The admin log' : `The log of ${tenant.id}`}: ${fault.detail}`);
  }
  return problems;
}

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

/** The file gets its name only once it is whole, and by a link, which never overwrites. */
async function intoDirectory({ driver }: Context, staging: string, directory: string): Promise<void> {
  await driver.scrub();
  // A fresh copy, because this process may keep the staged file open for a while yet.
  const finished = join(staging, 'finished');
  await copyFile(databaseFile(staging), finished, constants.COPYFILE_FICLONE);
  await sync(finished);
  await link(finished, databaseFile(directory));
  await syncDirectory(directory);
}

/** Verifies a working copy of a backup, opening every version and walking every log, and only then puts it in place. */
export async function restoreBackup(options: RestoreOptions): Promise<Restored> {
  const { from, database, masterKey, actor } = options;
  const { created_at, master_key_ids, sha256, tenants, versions } = await readManifest(from);
  if (!master_key_ids.includes(masterKeyId(masterKey))) {
    const needed = master_key_ids.join(' or ');
    throw new SetupError('wrong-master-key', `The backup needs master key ${needed}, not ${masterKeyId(masterKey)}.`);
  }
  const directory = 'directory' in database ? database.directory : undefined;
  const occupied = directory ? ['', '-wal'].some((suffix) => existsSync(databaseFile(directory) + suffix)) : false;
  if (occupied || (await storeExists(database))) throw notEmpty();
  if (!existsSync(databaseFile(from))) throw new SetupError('bad-backup', `${databaseFile(from)} is missing.`);

  if (directory) await mkdir(directory, { recursive: true, mode: 0o700 });
  const staging = await mkdtemp(join(directory ?? tmpdir(), 'restoring-'));
  let context: Context | undefined;
  try {
    const problems: string[] = [];
    const note = (found: string[]) => {
      problems.push(...found);
      if (found.length === 0 || options.allowDamage) return;
      throw new SetupError('bad-backup', `The backup is damaged, and nothing was restored. ${found.join(' ')}`);
    };
    await copyFile(databaseFile(from), databaseFile(staging), constants.COPYFILE_FICLONE);
    await chmod(databaseFile(staging), 0o600);
    if ((await sha256Of(databaseFile(staging))) !== sha256) note(['store.sqlite is not the file that was written.']);
    ({ context } = await openContext({ database: { directory: staging }, masterKey }));
    note(await findProblems(context, options));
    await record({ context, tenant: SERVER, actor }, { action: 'backup_restore', status: 200 });

    if ('postgres' in database) await intoPostgres(context, database, options);
    else await intoDirectory(context, staging, database.directory);
    return { created_at, problems, tenants, versions };
  } finally {
    await context?.driver.close();
    await rm(staging, { recursive: true, force: true });
  }
}
