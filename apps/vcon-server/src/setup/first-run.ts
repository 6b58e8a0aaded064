import { randomBytes } from 'node:crypto';
import { existsSync, renameSync } from 'node:fs';
import { type Store, storeExists, writeFileDurably } from '@strongroom/vcon-store';
import { stringify } from 'smol-toml';
import { locateDatabase } from '../config/database.ts';
import { type Config, readConfig } from '../config/server.ts';
import { MASTER_KEY_BYTES } from '../store.ts';
import { defaultLocations, type Locations } from './locations.ts';
import { readKnownStore } from './state.ts';

const DEFAULT_LISTEN = '127.0.0.1:8443';

/** Makes whichever of the configuration, master key and certificate is missing, so an interrupted run can be repeated. */
export async function setUpFiles(at: Locations, say: (text: string) => void): Promise<Config> {
  if (!existsSync(at.config)) {
    const tls = { cert: at.certificate, key: at.certificateKey };
    const settings = stringify({ listen: DEFAULT_LISTEN, data_dir: at.data, master_key: at.masterKey, tls });
    await writeFileDurably(at.config, `# Written by the first run of vcon-server, and yours to change.\n${settings}`);
  }
  const config = readConfig(at.config);

  if (!existsSync(config.master_key) && !(await holdsData(config))) {
    await writeFileDurably(config.master_key, randomBytes(MASTER_KEY_BYTES));
    say(`Made a new master key: ${config.master_key}
Keep a copy of the master key somewhere safe, apart from the data and its backups.
Without it, nothing stored here can ever be read again.`);
  }

  const { cert, key } = config.tls;
  if (cert === at.certificate && key === at.certificateKey && !(existsSync(cert) && existsSync(key))) {
    const { createLocalhostCertificate } = await import('./certificate.ts');
    const made = await createLocalhostCertificate();
    await writeFileDurably(key, made.key, { replace: true });
    await writeFileDurably(cert, made.cert, { replace: true });
  }
  return config;
}

/** The data directory counts even when PostgreSQL is chosen, since the same key file serves both. */
async function holdsData(config: Config): Promise<boolean> {
  if (readKnownStore(config)) return true;
  return (await storeExists(locateDatabase(config))) || storeExists({ directory: config.data_dir });
}

/** Whether the first run wrote API keys, which shows that it made a store. Older set-ups have no state folder. */
export function hasFirstRunKeys({ file }: Config): boolean {
  const at = defaultLocations();
  return file === at.config && existsSync(at.operatorKey);
}

/** Seeds a new, unused store with a tenant, an API key for it, and an operator's API key. */
export async function seedStore(store: Store, at: Locations): Promise<void> {
  const admin = store.admin('cli');
  for await (const { actor } of admin.audit.export()) if (actor !== '') return;

  const { id } = await admin.createTenant({ name: 'default' });
  const label = 'made by the first run';
  const scopes = ['write', 'read', 'delete', 'legal', 'audit'];
  await saveToken(at.tenantKey, await admin.createKey(id, { label, scopes }));
  await saveToken(at.operatorKey, await admin.createOperatorKey({ label }));
}

async function saveToken(path: string, { token }: { token: string }): Promise<void> {
  // An existing token belongs to another database, and this file may be its only copy.
  if (existsSync(path)) renameSync(path, `${path}.${Date.now()}.old`);
  await writeFileDurably(path, `${token}\n`);
}
