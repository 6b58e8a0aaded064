import { randomUUID } from 'node:crypto';
import { link, mkdir, open, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';

/**
 * Writes a file that only its owner can read. It appears whole or not at all, and is on disk when this resolves.
 * Missing folders are made. Unless `replace` is set, it fails with EEXIST if the name is taken.
 */
export async function writeFileDurably(
  path: string,
  content: string | Uint8Array | AsyncIterable<Uint8Array>,
  { replace = false } = {},
): Promise<void> {
  const folder = dirname(resolve(path));
  const draft = join(folder, `.${basename(path)}.${randomUUID()}.tmp`);
  const firstMade = await mkdir(folder, { recursive: true, mode: 0o700 });
  try {
    await writeFile(draft, content, { mode: 0o600, flush: true });
    // Unlike a rename, a link never overwrites.
    await (replace ? rename : link)(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
  await syncEntries(folder);
  for (let made = folder; firstMade && made.length >= firstMade.length; made = dirname(made)) {
    await syncEntries(dirname(made));
  }
}

/** Flushes a file that something else wrote, and its name, to disk. */
export async function syncFile(path: string): Promise<void> {
  // Windows syncs only what is open for writing. Elsewhere the file may be read-only.
  await fsync(path, process.platform === 'win32' ? 'r+' : 'r');
  await syncEntries(dirname(path));
}

/** Flushes the names in a new directory, and its own. */
export async function syncDirectory(directory: string): Promise<void> {
  await syncEntries(directory);
  await syncEntries(dirname(resolve(directory)));
}

async function syncEntries(directory: string): Promise<void> {
  // Windows cannot open a directory, and journals names by itself.
  if (process.platform !== 'win32') await fsync(directory, 'r');
}

async function fsync(path: string, flags: 'r' | 'r+'): Promise<void> {
  const file = await open(path, flags);
  await file.sync().finally(() => file.close());
}
