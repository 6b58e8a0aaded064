import type { DatabaseSyncInstance } from '@photostructure/sqlite';

export type Database = DatabaseSyncInstance;

const SQLITE_BUSY = 5;

/** SQLite is native code that reading a JSON wallet never needs, so it loads on first use. */
export async function openDatabase(path: string, timeout = 0): Promise<Database> {
  const { DatabaseSync } = await import('@photostructure/sqlite');
  return new DatabaseSync(path, { timeout });
}

export const isBusy = (error: unknown) => error instanceof Error && 'errcode' in error && error.errcode === SQLITE_BUSY;
