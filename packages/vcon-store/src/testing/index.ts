import type {} from 'vitest';
import type { TestProject } from 'vitest/node';
import type { Parameter } from '../db/driver.ts';
import type { DatabaseLocation } from '../db/location.ts';
import { openDriver } from '../db/location.ts';
import { hasPostgres, startPostgres } from './postgres.ts';

export { hasPgBouncer, startPgBouncer } from './pgbouncer.ts';
export {
  createDatabase,
  dumpDatabase,
  hasPostgres,
  loadDump,
  type PostgresCluster,
  postgresPrograms,
  psql,
  startPostgres,
} from './postgres.ts';
export { findProgram, isAvailable } from './programs.ts';
export { hasS3, type S3Server, startS3 } from './s3.ts';

declare module 'vitest' {
  interface ProvidedContext {
    /** The shared cluster, or null where PostgreSQL is not installed. */
    postgresUrl: string | null;
  }
}

/** As a vitest `globalSetup`, starts one cluster. A test then calls `createDatabase(inject('postgresUrl'))`. */
export async function setup(project: TestProject) {
  const cluster = hasPostgres() ? await startPostgres() : undefined;
  project.provide('postgresUrl', cluster?.url ?? null);
  return () => cluster?.remove();
}

/** Runs one statement behind the store's back, to inspect or damage its rows. Parameters are `$1`, `$2`… */
export async function runSql<Row>(location: DatabaseLocation, text: string, ...parameters: Parameter[]) {
  const driver = await openDriver(location);
  return driver.transaction((session) => session.query<Row>(text, ...parameters)).finally(() => driver.close());
}
export { startStallingProxy } from './stalling-proxy.ts';
