import { SetupError } from '../errors.ts';
import { liveLeases } from '../maintenance/leases.ts';
import { searchSchema } from '../search/dialects.ts';
import type { Dialect, Session, Sql } from './driver.ts';
import { blobsSchema, coreSchema, safeguardsSchema } from './schema.ts';

/** A migration's number is its place here, from 1. Add to the end, and never change one that was released. */
const MIGRATIONS: ((dialect: Dialect) => string)[] = [coreSchema, searchSchema, safeguardsSchema, blobsSchema];

export interface Migration {
  from: number;
  to: number;
}

/** 0 for a database that was never set up. */
export async function schemaVersion(sql: Sql, dialect: Dialect): Promise<number> {
  if ((await sql.query(dialect.findTable, 'store_migrations')).length === 0) return 0;
  const [row] = await sql.query<{ version: number }>('SELECT max(version) AS version FROM store_migrations');
  const version = row?.version ?? 0;
  if (version <= MIGRATIONS.length) return version;
  throw new SetupError(
    'newer-schema',
    `The database has schema ${version}, and this build knows only up to ${MIGRATIONS.length}. Run a newer vcon-server.`,
  );
}

/** Applies what is missing inside the caller's transaction. Of racing starters, the later ones find nothing to do. */
export async function migrate(session: Session, dialect: Dialect): Promise<Migration> {
  await session.script(dialect.lockSchema);
  const from = await schemaVersion(session, dialect);
  if (from === 0) {
    await refuseForeignTables(session, dialect);
    await session.script('CREATE TABLE store_migrations (version BIGINT PRIMARY KEY)');
  }
  if (from > 0 && from < MIGRATIONS.length) await refuseOlderServers(session);
  for (const [index, migration] of MIGRATIONS.entries()) {
    if (index < from) continue;
    await session.script(migration(dialect));
    await session.query('INSERT INTO store_migrations VALUES ($1)', index + 1);
  }
  return { from, to: MIGRATIONS.length };
}

/** A server of an earlier release would go on using the new schema by its old rules, and purge what should wait. */
async function refuseOlderServers(sql: Sql): Promise<void> {
  if ((await liveLeases(sql, 'server')).length === 0) return;
  throw new SetupError(
    'in-use',
    'This build must upgrade the store, but a server of an earlier release is using it, so nothing was done. ' +
      'Stop every such server first. One that was killed counts as running for 30 seconds.',
  );
}

async function refuseForeignTables(sql: Sql, dialect: Dialect): Promise<void> {
  for (const table of ['tenants', 'vcons', 'versions', 'audit', 'api_keys', 'profiles']) {
    if ((await sql.query(dialect.findTable, table)).length === 0) continue;
    throw new SetupError(
      'foreign-data',
      `The database already has a table "${table}" made by another program. It was left untouched. Use an empty database.`,
    );
  }
}
