import { closeSync, fsyncSync, mkdirSync, openSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf } from '../errors.ts';

/**
 * Replaces a file so that a crash leaves the old content or the new, whole, and readable by its owner alone.
 * The caller holds a lock on `path`: the temporary name is fixed, so that crashes leave at most one such file.
 */
export function writeDurably(path: string, content: string): void {
  const temporary = `${path}.tmp`;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  rmSync(temporary, { force: true });
  writeFileSync(temporary, content, { flag: 'wx', mode: 0o600, flush: true });
  renameSync(temporary, path);
  // Windows cannot open a directory to sync it.
  if (process.platform === 'win32') return;
  const directory = openSync(dirname(path), 'r');
  try {
    fsyncSync(directory);
  } finally {
    closeSync(directory);
  }
}

/** The file behind any symbolic link, so that two names for one wallet share its locks and the link survives a write. */
export function followLinks(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

export const cannotWrite = (path: string, cause: unknown) =>
  new Error(`Cannot write ${path} (${messageOf(cause)}). ARCHON_WALLET_PATH must be in a writable folder`, { cause });
