import { restoreBackup } from '@strongroom/vcon-store';
import { locateDatabase } from '../config/database.ts';
import { readConfig } from '../config/server.ts';
import { readMasterKey } from '../store.ts';
import { type Command, configFile, print, storeCommand } from './command.ts';
import { longJob } from './progress.ts';

const backup = storeCommand<{ folder: string }>({
  usage: 'backup <folder>',
  summary: 'Copies the store, as it is at one instant, to a new folder. The master key is not copied.',
  async run({ folder }, { admin }) {
    const { missing, ...made } = await longJob('copying', (job) => admin.backup(folder, job));
    // One snapshot never needs a second try; the member is there for scripts written for the Rust server.
    await print({ ...made, tries: 1 });
    if (missing > 0) throw new Error(`The backup is kept, but the store itself lacks ${missing} bodies. Run check.`);
  },
});

const restore: Command<{ folder: string; allowDamage?: boolean }> = {
  usage: 'restore <folder>',
  summary: 'Verifies a backup, and copies it into the configured database, which must be empty.',
  options: { '--allow-damage': 'restore even a backup that fails verification' },
  async run({ folder: from, allowDamage, config: file }) {
    const config = readConfig(configFile(file));
    const masterKey = readMasterKey('master_key', config.master_key);
    const options = { from, allowDamage, masterKey, database: await locateDatabase(config), actor: 'cli' };
    await print(await longJob('restoring', (job) => restoreBackup({ ...options, ...job })));
  },
};

const moveObjects = storeCommand({
  usage: 'storage move-objects',
  summary: 'Moves the sealed bodies that are in the database to the bucket.',
  async run(_, { services }) {
    const tenants = await longJob('moving', (job) => services.store.moveObjects(job));
    return [...tenants, { moved: tenants.reduce((sum, { moved }) => sum + moved, 0) }];
  },
});

export const backupCommands = [backup, restore, moveObjects];
