import { randomUUID } from 'node:crypto';
import { closeSync, fsyncSync, linkSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/** Writes a file that only its owner can read: whole or not at all, and on disk before this returns. */
export function writePrivateFile(path: string, content: string | Buffer, { replace = false } = {}): void {
  const folder = dirname(path);
  const draft = `${path}.${randomUUID()}.tmp`;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  try {
    writeFileSync(draft, content, { mode: 0o600, flush: true });
    // Unlike a rename, a link fails if the name is taken.
    (replace ? renameSync : linkSync)(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
  syncWithName(path);
}

/** Puts a file and its name on disk. */
export function syncWithName(path: string): void {
  // Windows syncs neither a directory nor a file opened for reading.
  if (process.platform === 'win32') return;
  for (const entry of [path, dirname(path)]) {
    const descriptor = openSync(entry, 'r');
    fsyncSync(descriptor);
    closeSync(descriptor);
  }
}
