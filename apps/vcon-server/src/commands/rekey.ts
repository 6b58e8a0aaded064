import { resolve } from 'node:path';
import { SetupError } from '@strongroom/vcon-store';
import { readConfig } from '../config/server.ts';
import { serverLog } from '../log.ts';
import { openConfiguredStore, readNewMasterKey } from '../store.ts';
import { type Command, configFile, namingStore, print, storeCommand } from './command.ts';
import { longJob } from './progress.ts';

const rekeyTenant = storeCommand<{ id: string }>({
  usage: 'rekey tenant <id>',
  summary: 'Gives a tenant a new encryption key. If it is interrupted, run it again.',
  run: ({ id }, { admin }) => longJob('rewrapping', (job) => admin.rotateTenantKey(id, job)),
});

const rekeyMaster: Command<{ newMaster: string; toBackend?: string }> = {
  usage: 'rekey master',
  summary: 'Seals the store under a new master key. The old one stays valid until every server has loaded the new.',
  options: {
    '--new-master <file>': 'the new key: 32 random bytes',
    '--to-backend <backend>': 'where the new key is kept; only `file` exists',
  },
  required: ['--new-master'],
  misuse: ({ toBackend = 'file' }) => toBackend !== 'file' && '--to-backend takes only `file`',

  async run({ newMaster, config: file }) {
    const config = readConfig(configFile(file));
    const path = resolve(newMaster);
    const newKey = await readNewMasterKey('--new-master', path);
    // A repeat may come after the rotation has finished, while the configuration still names the old key.
    const opening = { intent: 'use', log: serverLog(config.log) } as const;
    const store = await openConfiguredStore(config, opening).catch((error) => {
      if (!(error instanceof SetupError && error.code === 'wrong-master-key')) throw error;
      return openConfiguredStore({ ...config, master_key: path }, opening).catch(() => Promise.reject(error));
    });
    await namingStore(config, async () => {
      const { masterKeyId, serversWaiting } = await store.admin('cli').rotateMasterKey(newKey);
      const next =
        serversWaiting > 0
          ? `Both keys are valid. Point master_key at ${path} on every server and send each SIGHUP. Then run this command again, until servers_waiting is 0.`
          : `Only the new key is valid. Make sure that master_key names ${path}. Keep the old key only for as long as you keep backups that need it.`;
      await print({ master_key_id: masterKeyId, next, servers_waiting: serversWaiting });
    }).finally(() => store.close());
  },
};

export const rekeyCommands = [rekeyTenant, rekeyMaster];
