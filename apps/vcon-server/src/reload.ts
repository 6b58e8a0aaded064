import { type Config, readConfig } from './config/server.ts';
import type { Services } from './context.ts';
import { explain } from './log.ts';
import type { RunningServer } from './server.ts';
import { readNewMasterKey } from './store.ts';

/**
 * Reads the certificates and the master key again, from wherever the configuration file now says they are. No other
 * setting changes. A part that fails is logged, and the server goes on with what it had.
 */
export async function reload({ store, log }: Services, server: RunningServer, file: string): Promise<void> {
  const attempt = async <Result>(part: string, work: () => Result | Promise<Result>) => {
    try {
      return await work();
    } catch (error) {
      log.error('not reloaded', { part, error: explain(error) });
      return undefined;
    }
  };

  function loadCertificates(config: Config): void {
    server.loadCertificates(config);
    log.info('reloaded', { part: 'tls' });
  }

  async function loadMasterKey(config: Config): Promise<void> {
    const key = await readNewMasterKey('master_key', config.master_key);
    const known = store.masterKeyIds;
    const master_key_id = await store.loadMasterKey(key);
    // The last server to load the new key finishes the rotation, so the old key cannot be left valid by mistake.
    const rotation = known.includes(master_key_id) ? undefined : await store.admin('cli').rotateMasterKey(key);
    log.info('reloaded', { part: 'master_key', master_key_id, servers_waiting: rotation?.serversWaiting });
  }

  const config = await attempt('config', () => readConfig(file));
  if (!config) return;
  await attempt('tls', () => loadCertificates(config));
  await attempt('master_key', () => loadMasterKey(config));
}
