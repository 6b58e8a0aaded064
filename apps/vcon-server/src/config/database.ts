import { type DatabaseLocation, type PostgresConfig, storeExists } from '@strongroom/vcon-store';
import { readCertificates, readSecretFile, readSecretLine } from './files.ts';
import type { Config } from './server.ts';

type PostgresSettings = NonNullable<Config['catalog']['postgres']>;

/** `VCON_DATABASE_URL`, else `[catalog.postgres]`, else SQLite in the data directory. */
export async function locateDatabase({ catalog, data_dir }: Config): Promise<DatabaseLocation> {
  const url = process.env.VCON_DATABASE_URL;
  if (url) {
    if (/^postgres(ql)?:\/\//.test(url)) return { postgres: { connectionString: url } };
    throw new Error('VCON_DATABASE_URL must start with postgres:// or postgresql://.');
  }
  return catalog.postgres ? firstThatAnswers(catalog.postgres) : { directory: data_dir };
}

/** The last host is not probed: its failure is the one to report. */
async function firstThatAnswers(settings: PostgresSettings): Promise<DatabaseLocation> {
  const [host = '', ...hosts] = settings.hosts;
  const location = { postgres: connectionTo(host, settings) };
  if (hosts.length === 0) return location;
  return storeExists(location).then(
    () => location,
    () => firstThatAnswers({ ...settings, hosts }),
  );
}

function connectionTo(host: string, settings: PostgresSettings): PostgresConfig {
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
    port: settings.port,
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
