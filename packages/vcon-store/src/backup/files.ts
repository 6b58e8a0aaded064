import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { syncDirectory, writeFileDurably } from '../durable-file.ts';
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
  /** The path of the store's journal file, which also has the entries made after this backup. */
  journal?: string | undefined;
}

const manifestFile = (directory: string) => join(directory, 'backup.json');

export async function sha256Of(file: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const bytes of createReadStream(file)) hash.update(bytes);
  return hash.digest('hex');
}

export async function writeManifest(directory: string, manifest: Manifest): Promise<void> {
  const text = `${JSON.stringify({ format: FORMAT, ...manifest }, null, 2)}\n`;
  await writeFileDurably(manifestFile(directory), text, { replace: true });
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
