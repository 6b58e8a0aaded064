import { print, storeCommand } from './command.ts';
import { longJob } from './progress.ts';
import { restore } from './restore.ts';

const backup = storeCommand<{ folder: string }>({
  usage: 'backup <folder>',
  summary:
    'Copies the store, as it is at one instant, to a new folder, and verifies the copy. The master key is not copied.',
  async run({ folder }, { admin, services }) {
    const { recorded, ...made } = await longJob('copying', (job) => admin.backup(folder, job));
    // One snapshot never needs a second try; the member is there for scripts written for the Rust server.
    await print({ ...made, tries: 1 });
    if (!recorded)
      services.log.warn('not recorded', { error: 'The backup is whole, but the admin log took no record of it.' });
    if (made.problems.length === 0) return;
    throw new Error(
      `The backup is kept, but it has the store's own damage, and restore needs --allow-damage for it. Keep your earlier backups. ${made.problems.join(' ')}`,
    );
  },
});

const adopt = storeCommand({
  usage: 'adopt',
  summary: "Makes the store in the configured database this set-up's own, in place of the one that it used before.",
  adoptsStore: true,
  run: (_, { services, principal }) =>
    services.store.log(null, principal.id).record({ action: 'store_adopt', status: 200 }),
});

const moveObjects = storeCommand({
  usage: 'storage move-objects',
  summary: 'Moves the sealed bodies that are in the database to the bucket.',
  async run(_, { services }) {
    const tenants = await longJob('moving', (job) => services.store.moveObjects(job));
    return [...tenants, { moved: tenants.reduce((sum, { moved }) => sum + moved, 0) }];
  },
});

const claimBucket = storeCommand({
  usage: 'storage claim',
  summary: "Makes this copy of the database the bucket's owner. The former owner can then only read it.",
  run: (_, { services, principal }) => services.store.recovery.claimBucket(principal.id),
});

export const backupCommands = [backup, restore, adopt, moveObjects, claimBucket];
