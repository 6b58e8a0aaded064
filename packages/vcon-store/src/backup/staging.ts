import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { DatabaseLocation } from '../db/location.ts';
import { databaseFile, releaseClosedFiles, tryLock } from '../db/sqlite.ts';

const stagingLocation = (database: DatabaseLocation) =>
  'directory' in database
    ? { parent: database.directory, prefix: 'restoring-' }
    : { parent: tmpdir(), prefix: 'vcon-server-restoring-' };

const lockIn = (folder: string) => tryLock(join(folder, 'restore.lock'), 0);

async function remove(folder: string): Promise<void> {
  await releaseClosedFiles();
  await rm(folder, { recursive: true, force: true });
}

/** Runs `use` with a temporary folder for a restore's working copy. A lock in it shows that the restore is still alive. */
export async function withStaging<T>(database: DatabaseLocation, use: (folder: string) => Promise<T>): Promise<T> {
  const { parent, prefix } = stagingLocation(database);
  await mkdir(parent, { recursive: true, mode: 0o700 });
  const folder = await mkdtemp(join(parent, prefix));
  const lock = lockIn(folder);
  try {
    return await use(folder);
  } finally {
    lock?.close();
    await remove(folder);
  }
}

/** Deletes the working copies that killed restores left, since they would keep vCons that are purged later. */
export async function removeAbandonedStaging(database: DatabaseLocation): Promise<void> {
  const { parent, prefix } = stagingLocation(database);
  const names = await readdir(parent).catch(() => []);
  const removals = names
    .filter((name) => name.startsWith(prefix) && /^\w{6}$/.test(name.slice(prefix.length)))
    .map(async (name) => {
      const folder = join(parent, name);
      const lock = existsSync(databaseFile(folder)) && lockIn(folder);
      if (!lock) return;
      lock.close();
      await remove(folder);
    });
  // The temporary directory may hold other users' too.
  await Promise.allSettled(removals);
}
