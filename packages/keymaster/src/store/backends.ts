import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { codeOf } from '../errors.ts';
import { writeDurably } from './files.ts';
import type { StoredWallet } from './forms.ts';
import { type Database, openDatabase } from './sqlite.ts';

export type WalletType = 'json' | 'sqlite';

interface Backend {
  /** The stored text, or `undefined` if there is no wallet. Creates nothing. */
  read(path: string): Promise<string | undefined>;
  /** Returns the text that `read` will give. */
  write(path: string, wallet: StoredWallet): Promise<string>;
}

const json: Backend = {
  async read(path) {
    try {
      return new TextDecoder().decode(readFileSync(path));
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return undefined;
      throw error;
    }
  },
  async write(path, wallet) {
    const text = JSON.stringify(wallet, null, 4);
    writeDurably(path, text);
    return text;
  },
};

const sqlite: Backend = {
  async read(path) {
    if (!existsSync(path)) return undefined;
    // Not opened read-only: after a crash, the first reader has to roll the journal back.
    return withDatabase(path, (database) => {
      if (!database.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'wallet'").get()) return undefined;
      return database.prepare('SELECT data FROM wallet LIMIT 1').get()?.data;
    });
  },
  async write(path, wallet) {
    const text = JSON.stringify(wallet);
    if (existsSync(path)) chmodSync(path, 0o600);
    else writeFileSync(path, '', { mode: 0o600 });
    await withDatabase(path, (database) => {
      // EXTRA syncs the journal's removal, which is the commit. secure_delete wipes what an old passphrase protected.
      database.exec(`PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON; BEGIN IMMEDIATE;
        CREATE TABLE IF NOT EXISTS wallet (id INTEGER PRIMARY KEY, data TEXT NOT NULL);
        DELETE FROM wallet`);
      database.prepare('INSERT INTO wallet (data) VALUES (?)').run(text);
      database.exec('COMMIT');
    });
    return text;
  },
};

async function withDatabase<T>(path: string, use: (database: Database) => T): Promise<T> {
  const database = await openDatabase(path, 10_000);
  try {
    return use(database);
  } finally {
    database.close();
  }
}

/** The file as it is now, still sealed. A fault is left for the call that needs the wallet to report. */
export const readWalletText = (type: WalletType, path: string) => backends[type].read(path).catch(() => undefined);

export const backends: Record<WalletType, Backend> = { json, sqlite };
