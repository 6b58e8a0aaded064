import { existsSync } from 'node:fs';
import type { Driver } from './driver.ts';
import { schemaVersion } from './migrate.ts';
import type { PostgresConfig } from './postgres.ts';
import { databaseFile, openSqlite, refuseForeignDirectory } from './sqlite.ts';

/** SQLite in a data directory, or a PostgreSQL database. */
export type DatabaseLocation = { directory: string } | { postgres: PostgresConfig };

/** `pg` is slow to load, so it is imported only when needed. */
export const openDriver = async (location: DatabaseLocation): Promise<Driver> =>
  'postgres' in location
    ? (await import('./postgres.ts')).openPostgres(location.postgres)
    : openSqlite(location.directory);

/** True for a data directory with no database, which opening would make. */
export function lacksFile(location: DatabaseLocation): boolean {
  if ('postgres' in location) return false;
  refuseForeignDirectory(location.directory);
  return !existsSync(databaseFile(location.directory));
}

/** Whether a store was set up here, and so has a master key already. Creates nothing. */
export async function storeExists(location: DatabaseLocation): Promise<boolean> {
  if (lacksFile(location)) return false;
  const driver = await openDriver(location);
  try {
    return (await schemaVersion(driver, driver.dialect)) > 0;
  } finally {
    await driver.close();
  }
}
