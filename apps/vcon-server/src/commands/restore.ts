import {
  type DatabaseLocation,
  type Erasures,
  openStore,
  type Replayed,
  restoreBackup,
  type Store,
} from '@strongroom/vcon-store';
import { bucketWarnings } from '../bucket.ts';
import { describeDatabase, directoryOf } from '../config/database.ts';
import { type Config, readConfig } from '../config/server.ts';
import { serverLog } from '../log.ts';
import { markMoved, readMoved, stateFolder } from '../setup/state.ts';
import {
  knownStoreIfReadable,
  refuseAnotherStore,
  refuseMoved,
  refuseSharedState,
  removalAdvice,
} from '../setup/wrong-store.ts';
import { openConfiguredStore, storeOptions } from '../store.ts';
import { type Command, configFile, namingStore, print } from './command.ts';
import { longJob } from './progress.ts';

interface Args {
  folder?: string;
  inPlace?: boolean;
  allowDamage?: boolean;
  journal?: string[];
  keepErased?: boolean;
  eraseAgain?: boolean;
}

export const restore: Command<Args> = {
  usage: 'restore [folder]',
  summary:
    'Verifies a backup, applies the journal to it, and copies it into the configured database, which must be empty.',
  options: {
    '--in-place': 'in place of a folder: the database was restored already, as by pg_restore, and needs the journal',
    '--journal <path...>': 'a journal kept elsewhere, or its folder',
    '--keep-erased': "leave out the journal's purges and removals, to get back what was erased by mistake",
    '--erase-again': "with --in-place: go ahead with the journal's purges and removals",
    '--allow-damage': 'restore even a backup that fails verification',
  },
  misuse({ folder, inPlace = false, keepErased, eraseAgain }) {
    if (inPlace === (folder !== undefined)) return 'give either a folder or --in-place';
    return keepErased && eraseAgain && 'give either --keep-erased or --erase-again';
  },

  async run(args) {
    const config = readConfig(configFile(args.config));
    await namingStore(config, async () => {
      refuseSharedState(config);
      const restored = await (args.folder === undefined
        ? inPlace(config, args)
        : fromBackup(config, args.folder, args));
      await adopt(config, restored.warnings).finally(async () => {
        await print(restored);
        for (const warning of restored.warnings) console.error(`Warning: ${warning}`);
      });
    });
  },
};

const replayOptions = (config: Config, { journal, keepErased }: Args) => ({
  actor: 'cli',
  journals: journal,
  lookIn: [stateFolder(config)],
  keepErased,
});

/** Makes the restored store this set-up's own, and adds to `warnings` what still keeps it from its bucket. */
async function adopt(config: Config, warnings: string[]): Promise<void> {
  const store = await openConfiguredStore(config, { intent: 'adopt', log: serverLog(config.log) });
  warnings.push(...(await bucketWarnings(store).finally(() => store.close())));
}

/** In place there is no backup to fall back on, and the journal may be that of a copy, so the operator is asked first. */
function refuseErasures({ versions, tenants }: Erasures): never {
  const names = tenants.map(({ id, name }) => `${JSON.stringify(name)} (${id})`).join(', ');
  throw new Error(
    `Nothing was done, because the journal would erase data in this database for good. Versions to purge: ${versions}. ` +
      `Tenants to remove, with every vCon and hold: ${names || 'none'}. ` +
      'If that was really done, and not in a copy or by mistake, add --erase-again. To keep them, add --keep-erased.',
  );
}

async function inPlace(config: Config, args: Args): Promise<Replayed> {
  const options = await storeOptions(config);
  const known = knownStoreIfReadable(config);
  refuseMoved(options.database);
  const store = await openStore({
    ...options,
    create: false,
    // A restored database is a copy of the store, but never another store.
    admit: (found) => known && found.store !== known.store && refuseAnotherStore(known, found, options.database),
  });
  const approve = args.eraseAgain ? undefined : refuseErasures;
  try {
    return await longJob('restoring', (job) =>
      store.recovery.finishRestore({ ...replayOptions(config, args), approve, ...job }),
    );
  } finally {
    await store.close();
  }
}

/** A restore moves a store if this set-up has it in a data directory still. That copy then refuses use. */
async function fromBackup(config: Config, from: string, args: Args): Promise<Replayed> {
  const { database, masterKey, retentionDefault } = await storeOptions(config);
  const left = new Map<string, Store>();
  const warnings: string[] = [];
  const known = knownStoreIfReadable(config);
  if (known && !known.directory && known.place !== describeDatabase(database)) {
    warnings.push(
      `This set-up used ${known.place} until now, and from now on refuses it. To go back, run vcon-server adopt there.`,
    );
  }

  async function admit(backup: { store: string; created_at: string }): Promise<void> {
    for (const directory of formerDirectories(config, database)) {
      // One that does not open is another store, or so damaged that nobody can use it by mistake.
      const former = await openStore({ database: { directory }, create: false, masterKey, retentionDefault }).catch(
        () => {},
      );
      if (!former) continue;
      left.set(directory, former);
      if ((await former.recovery.storeId()) !== backup.store) {
        left.delete(directory);
        await former.close();
        continue;
      }
      keepServersOut(former, directory);
      const newer = await former.recovery.countStoredAfter(backup.created_at);
      if (newer > 0)
        warnings.push(`${directory} holds ${newer} versions stored after this backup. They were not moved.`);
      warnings.push(`The store in ${directory} has moved, and refuses use from now on. ${removalAdvice(directory)}`);
    }
  }

  try {
    const options = { from, database, masterKey, retentionDefault, allowDamage: args.allowDamage, admit };
    const restored = await longJob('restoring', (job) =>
      restoreBackup({ ...options, ...replayOptions(config, args), ...job }),
    );
    for (const directory of left.keys()) await markMoved(directory, describeDatabase(database));
    return { ...restored, warnings: [...restored.warnings, ...warnings] };
  } finally {
    for (const former of left.values()) await former.close();
  }
}

function formerDirectories(config: Config, target: DatabaseLocation): string[] {
  return [...new Set([config.data_dir, knownStoreIfReadable(config)?.directory ?? config.data_dir])].filter(
    (directory) => directory !== directoryOf(target) && !readMoved(directory),
  );
}

function keepServersOut(former: Store, directory: string): void {
  try {
    former.claimDataDirectory();
  } catch {
    throw new Error(
      `A server is using this store in ${directory}, and nothing was restored. To move the store, stop the server and ` +
        'back up again. To try a backup out, use a configuration file with another data_dir.',
    );
  }
}
