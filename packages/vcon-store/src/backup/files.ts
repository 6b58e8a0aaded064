import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { open, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { SetupError } from '../errors.ts';

const FORMAT = 1;

/** `backup.json`, written last: a directory without one is not a finished backup. */
export interface Manifest {
  created_at: string;
  /** Any one of these opens it. There are two if it was taken during a rotation. */
  master_key_ids: string[];
  /** Of `store.sqlite`. */
  sha256: string;
  tenants: number;
  versions: number;
  /** The path of the store's journal file, which goes on past this backup. */
  journal?: string | undefined;
}

const manifestFile = (directory: string) => join(directory, 'backup.json');

export async function sha256Of(file: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const bytes of createReadStream(file)) hash.update(bytes);
  return hash.digest('hex');
}

/** Windows syncs only what is open for writing, and a directory can be opened only for reading. */
export async function sync(path: string, flags: 'r+' | 'r' = 'r+'): Promise<void> {
  const file = await open(path, flags);
  await file.sync().finally(() => file.close());
}

/** Makes the names in a new directory durable, and its own. */
export async function syncDirectory(directory: string): Promise<void> {
  // Windows cannot open a directory, and journals names by itself.
  if (process.platform === 'win32') return;
  await sync(directory, 'r');
  await sync(dirname(resolve(directory)), 'r');
}

export async function writeManifest(directory: string, manifest: Manifest): Promise<void> {
  const text = `${JSON.stringify({ format: FORMAT, ...manifest }, null, 2)}\n`;
  await writeFile(manifestFile(directory), text, { mode: 0o600, flush: true });
  await syncDirectory(directory);
}

export async function readManifest(directory: string): Promise<Manifest> {
  const manifest = await readFile(manifestFile(directory), 'utf8')
    .then(JSON.parse)
    .catch(() => undefined);
  if (manifest?.format === FORMAT && Array.isArray(manifest.master_key_ids)) return manifest;
  const fault = manifest?.format > FORMAT ? 'was made by a newer vcon-server' : 'has no readable backup.json';
  throw new SetupError('bad-backup', `${directory} ${fault}, so it cannot be restored.`);
}
