import type { DatabaseLocation, PostgresConfig } from '@strongroom/vcon-store';
import { readCertificates, readSecretFile, readSecretLine } from './files.ts';
import type { Config } from './server.ts';

type PostgresSettings = NonNullable<Config['catalog']['postgres']>;
type HostConfig = Exclude<PostgresConfig, unknown[]>;

/** `VCON_DATABASE_URL`, else `[catalog.postgres]`, else SQLite in the data directory. */
export function locateDatabase({ catalog: { postgres }, data_dir }: Config): DatabaseLocation {
  const url = process.env.VCON_DATABASE_URL;
  if (url) {
    if (/^postgres(ql)?:\/\//.test(url)) return { postgres: { connectionString: url } };
    throw new Error('VCON_DATABASE_URL must start with postgres:// or postgresql://.');
  }
  return postgres ? { postgres: postgres.hosts.map((host) => connectionTo(host, postgres)) } : { directory: data_dir };
}

export const directoryOf = (database: DatabaseLocation) => ('directory' in database ? database.directory : undefined);

/** Names a database, without its user or password. */
export function describeDatabase(database: DatabaseLocation): string {
  if ('directory' in database) return `SQLite at ${database.directory}`;
  const addresses = [database.postgres].flat().map(({ connectionString, host, port, database }) => {
    if (!connectionString) return `${host}:${port}/${database}`;
    const url = URL.parse(connectionString);
    // An @ past the host means a password with an unescaped / or #, part of which is taken for the host.
    return url && !(url.pathname + url.search + url.hash).includes('@') ? url.host + url.pathname : 'VCON_DATABASE_URL';
  });
  return `PostgreSQL at ${addresses.join(' or ')}`;
}

function connectionTo(address: string, settings: PostgresSettings): HostConfig {
  const [, bracketed, named, port = settings.port] = /^(?:\[(.+)\]|([^:]+)):(\d{1,5})$/.exec(address) ?? [];
  const host = bracketed ?? named ?? address;
  const file = <T>(key: keyof PostgresSettings & `${string}_file`, read: (setting: string, path: string) => T) => {
    const path = settings[key];
    return path === undefined ? undefined : read(`catalog.postgres.${key}`, path);
  };
  const tls = {
    ca: file('ca_file', readCertificates),
    cert: file('client_cert_file', readCertificates),
    key: file('client_key_file', readSecretFile),
  };
  const onThisMachine = host.startsWith('/') || ['localhost', '127.0.0.1', '::1'].includes(host);
  return {
    host,
    port: Number(port),
    database: settings.dbname,
    user: settings.user,
    password: file('password_file', readSecretLine),
    ssl: onThisMachine && !tls.ca && !tls.cert ? false : tls,
    max: settings.pool,
    connectionTimeoutMillis: settings.connect_timeout * 1000,
    statement_timeout: settings.statement_timeout * 1000,
    lock_timeout: settings.lock_timeout * 1000,
  };
}
