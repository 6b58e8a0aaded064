import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createDatabase, hasPostgres } from '@strongroom/vcon-store/testing';
import { stringify } from 'smol-toml';
import { describe, inject } from 'vitest';
import { createLocalhostCertificate } from '../../src/setup/certificate.ts';

export const certificate = await createLocalhostCertificate();

/** A suite for each database. PostgreSQL's is skipped, visibly, where it is not installed. */
export function onBothDatabases(define) {
  describe('on SQLite', () => define('sqlite'));
  describe.skipIf(!hasPostgres())('on PostgreSQL', () => define('postgres'));
}

/** A temporary folder. `write` makes an owner-only file in it and gives its path. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'vcon-server-'));
  return {
    folder,
    write(name, content, mode = 0o600) {
      writeFileSync(join(folder, name), content, { mode });
      return join(folder, name);
    },
    remove: () => rmSync(folder, { recursive: true, force: true }),
  };
}

/** What an operator prepares: a master key, a certificate, a database and a configuration, with `settings` in it. */
export async function createSite({ database = 'sqlite', cluster = inject('postgresUrl'), settings = {} } = {}) {
  const files = temporaryFolder();
  const databaseUrl = database === 'postgres' ? await createDatabase(cluster) : undefined;
  const url = databaseUrl && new URL(databaseUrl);
  const postgres = url && { hosts: [url.hostname], port: +url.port, dbname: url.pathname.slice(1), user: url.username };
  const all = {
    listen: '127.0.0.1:0',
    data_dir: join(files.folder, 'data'),
    master_key: files.write('master.key', randomBytes(32)),
    tls: { cert: files.write('cert.pem', certificate.cert), key: files.write('key.pem', certificate.key) },
    log: { format: 'text' },
    mcp: { calls_per_second: 100_000 },
    ...(postgres && { catalog: { postgres } }),
    ...settings,
  };
  return {
    ...files,
    databaseUrl,
    settings: all,
    configFile: files.write('config.toml', stringify(all)),
    /** For `runSql`. */
    location: databaseUrl ? { postgres: { connectionString: databaseUrl } } : { directory: all.data_dir },
  };
}
