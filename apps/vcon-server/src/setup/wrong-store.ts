import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { DatabaseLocation, StoreIdentity } from '@strongroom/vcon-store';
import { describeDatabase, directoryOf } from '../config/database.ts';
import type { Config } from '../config/server.ts';
import { type KnownStore, readKnownStore, readMoved, stateFolder } from './state.ts';

/** The likeliest slip, given where a set-up's store was and where the command has been sent. */
function likelySlip(known: KnownStore, database: DatabaseLocation): string {
  const directory = directoryOf(database);
  if (directory && !known.directory) return 'Is VCON_DATABASE_URL missing here, as it is under cron and sudo?';
  if (!directory && known.directory) return 'Is VCON_DATABASE_URL set by mistake?';
  return directory ? 'Is data_dir right, and its volume mounted?' : 'Is the database named rightly?';
}

export function noStoreError(database: DatabaseLocation, known: KnownStore | 'unrecorded' | undefined): Error {
  const here = `There is no store in ${describeDatabase(database)}, and nothing was done.`;
  if (!known) {
    return new Error(
      `${here} If it is elsewhere, check --config and VCON_DATABASE_URL. A new one is made by serve, tenant create, key create --operator or restore.`,
    );
  }
  const had =
    known === 'unrecorded'
      ? 'This set-up has had one. Is its volume mounted, and VCON_DATABASE_URL as it was?'
      : `This set-up's store was last in ${known.place}. ${likelySlip(known, database)}`;
  return new Error(
    `${here} ${had} To bring a store here, restore a backup. To begin again with an empty one, run serve --new-store once.`,
  );
}

/** A SQLite file may be put back by hand, so there the place counts too. PostgreSQL may be reached by any address. */
export function refuseAnotherStore(known: KnownStore, found: StoreIdentity, database: DatabaseLocation): void {
  const here = describeDatabase(database);
  const sameDirectory = known.directory !== undefined && known.directory === directoryOf(database);
  if (found.store === known.store && (found.instance === known.instance || sameDirectory)) return;
  const isCopy = found.store === known.store;
  const slip = here === known.place ? '' : `, which was last in ${known.place}. ${likelySlip(known, database)}`;
  throw new Error(
    [
      `Nothing was done: ${here} holds ${isCopy ? 'a copy of' : 'another store than'} this set-up's store${slip || '.'}`,
      isCopy && 'If it was restored to replace the original, run vcon-server restore --in-place.',
      `If it ${isCopy ? 'was only moved or upgraded' : 'is the one to use from now on'}, run vcon-server adopt.`,
      'To use both, give each a configuration file of its own.',
    ]
      .filter(Boolean)
      .join(' '),
  );
}

/** For commands that write the record anew, and so must work when it is damaged. */
export function knownStoreIfReadable(config: Config): KnownStore | undefined {
  try {
    return readKnownStore(config);
  } catch {
    return undefined;
  }
}

/** A configuration copied for a trial may still name the real one's `state_dir`, and must not take that over. */
export function refuseSharedState(config: Config): void {
  const owner = knownStoreIfReadable(config)?.config;
  if (!owner || !existsSync(owner) || realpathSync(owner) === realpathSync(config.file)) return;
  throw new Error(
    `Nothing was done: the state folder ${stateFolder(config)} belongs to ${owner}. ` +
      `To replace that set-up's store, use that file. For a trial or a second store, give ${config.file} a state_dir of its own.`,
  );
}

export function refuseMoved(database: DatabaseLocation): void {
  const directory = directoryOf(database);
  const moved = directory && readMoved(directory);
  if (!moved) return;
  throw new Error(
    `The store in ${directory} was moved to ${moved.to} at ${moved.at}, and nothing was done. ` +
      `Point this command there, with VCON_DATABASE_URL or its configuration. ${removalAdvice(directory)} ` +
      'To go back to it instead, run vcon-server adopt.',
  );
}

export const removalAdvice = (directory: string) =>
  `No purge reaches the old copy, so delete ${join(directory, 'store.sqlite')}* once the new one works.`;
