import { execFile, execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { freePort, isAvailable } from './programs.ts';

const DEBIAN_ROOT = '/usr/lib/postgresql';

/** The folder of the newest PostgreSQL that Debian's packages installed, which also holds `pg_dump` and `psql`. */
export const postgresPrograms = (existsSync(DEBIAN_ROOT) ? readdirSync(DEBIAN_ROOT) : [])
  .sort((a, b) => Number(b) - Number(a))
  .map((version) => join(DEBIAN_ROOT, version, 'bin'))
  .find((folder) => existsSync(join(folder, 'initdb')));

/** For `describe.skipIf(!hasPostgres())`. Throws instead of answering false when `CI=true`. */
export const hasPostgres = () => isAvailable(postgresPrograms, 'Install PostgreSQL: apt-get install postgresql.');

export interface PostgresCluster {
  /** Of the `postgres` database. Tests take their own from `createDatabase`. */
  url: string;
  /** Stops it as a crash would, keeping its data. */
  crash(): Promise<void>;
  start(): Promise<void>;
  /** Starts a streaming replica of it. */
  replicate(): Promise<PostgresCluster>;
  promote(): Promise<void>;
  /** Stops it and deletes its data. */
  remove(): Promise<void>;
}

/** PostgreSQL and PgBouncer refuse to run as root. */
export function account(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

/** A throwaway cluster on loopback. It does not sync unless `durable`, as a benchmark must ask. */
export async function startPostgres({ durable = false, replicaOf = '' } = {}): Promise<PostgresCluster> {
  const folder = mkdtempSync(join(tmpdir(), 'strongroom-pg-'));
  const user = account();
  if (user) chownSync(folder, user.uid, user.gid);
  const run = async (program: string, ...args: string[]) => {
    await promisify(execFile)(join(postgresPrograms ?? '', program), ['-D', 'data', ...args], { ...user, cwd: folder });
  };
  const port = await freePort();
  const settings = `-p ${port} -h 127.0.0.1 -k '' -c max_connections=300 -c fsync=${durable ? 'on' : 'off'}`;
  const start = () => run('pg_ctl', 'start', '--wait', '--log=log', '-o', settings);
  const crash = () => run('pg_ctl', 'stop', '--wait', '--mode=immediate');

  if (replicaOf) await run('pg_basebackup', '-d', replicaOf, '--write-recovery-conf', '--checkpoint=fast', '--no-sync');
  else await run('initdb', '--username=postgres', '--auth=trust', '--encoding=UTF8', '--no-locale', '--no-sync');
  await start();
  const url = `postgres://postgres@127.0.0.1:${port}/postgres`;
  return {
    url,
    replicate: () => startPostgres({ durable, replicaOf: url }),
    promote: () => run('pg_ctl', 'promote', '--wait'),
    start,
    crash,
    remove: () =>
      crash()
        .catch(() => {})
        .then(() => rmSync(folder, { recursive: true, force: true })),
  };
}

/** Makes an empty database in a cluster, and gives its URL. */
export async function createDatabase(clusterUrl: string): Promise<string> {
  const name = `test_${randomBytes(8).toString('hex')}`;
  const client = new pg.Client(clusterUrl);
  await client.connect();
  await client.query(`CREATE DATABASE ${name}`).finally(() => client.end());
  return new URL(name, clusterUrl).href;
}

/** Runs SQL as another program would, and gives its rows as text. */
export function psql(url: string, input: string): string {
  const flags = ['--quiet', '--no-align', '--tuples-only', '--set=ON_ERROR_STOP=1'];
  return execFileSync(join(postgresPrograms ?? '', 'psql'), [...flags, url], { input, encoding: 'utf8' }).trim();
}

/** Loads a plain dump into a new database of a cluster, and gives its URL. */
export async function loadDump(clusterUrl: string, dump: string): Promise<string> {
  const url = await createDatabase(clusterUrl);
  psql(url, dump);
  return url;
}

export const dumpDatabase = (url: string) =>
  execFileSync(join(postgresPrograms ?? '', 'pg_dump'), ['--no-owner', url], { encoding: 'utf8', maxBuffer: Infinity });
