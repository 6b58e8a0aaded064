import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { storeIdOf } from '../backup/identity.ts';
import type { Context } from '../context.ts';
import type { SealedEntry } from './entry.ts';
import { JournalFile, journalFileIn } from './file.ts';

export interface JournalSources {
  /** Journal files that were kept elsewhere, or their folders. Each must hold this store's journal. */
  journals?: string[] | undefined;
  /** Files and folders where the store's own journal may be. */
  lookIn?: string[] | undefined;
}

export interface FoundJournals {
  paths: string[];
  /** Their entries that the database lacks. */
  missing: SealedEntry[];
  /** Whether one is where a server wrote it, and does not end before the database's own entries do. */
  upToDate: boolean;
}

export async function readJournals({ driver, keyring }: Context, sources: JournalSources): Promise<FoundJournals> {
  const store = await storeIdOf(driver, keyring);
  const fileAt = (path: string) =>
    resolve(statSync(path, { throwIfNoEntry: false })?.isDirectory() ? journalFileIn(path, store) : path);
  const own = (sources.lookIn ?? []).map(fileAt).filter(existsSync);
  const paths = [...new Set([...(sources.journals ?? []).map(fileAt), ...own])];
  const missing = new Map<string, SealedEntry>();
  let upToDate = false;
  for (const path of paths) {
    const file = await JournalFile.open(path, store);
    try {
      const entries = await file.missingFrom(driver);
      for (const entry of entries) missing.set(entry.id, entry);
      upToDate ||= own.includes(path) && (entries.length > 0 || !(await file.isShorterThan(driver)));
    } finally {
      file.close();
    }
  }
  return { paths, missing: [...missing.values()], upToDate };
}
