import { mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { cannotWrite } from './files.ts';
import { type Database, isBusy, openDatabase } from './sqlite.ts';

const LOCK_TIMEOUT_MS = 120_000;
const IDLE_FILES = 16;
const ACQUIRE = {
  exclusive: 'BEGIN EXCLUSIVE',
  shared: 'BEGIN; SELECT count(*) FROM sqlite_schema',
};

interface LockFile {
  path: string;
  inode: bigint | undefined;
  database: Database;
}

/**
 * Named locks that hold across processes. Each is an open transaction on an empty SQLite file, which is to say a lock
 * of the operating system: it ends the moment its holder dies, and is never taken from a holder that is merely slow.
 * Locks are not re-entrant.
 */
export class Locks {
  readonly #directory: () => string;
  readonly #queues = new Map<string, Promise<unknown>>();
  /** Files that are open but not locked, oldest first. Opening one takes several times as long as locking it. */
  readonly #idle: LockFile[] = [];

  constructor(directory: () => string) {
    this.#directory = directory;
  }

  /** Runs `work` while nobody else holds `name`. Callers in this process run in order of arrival. */
  exclusive<T>(name: string, work: () => T | Promise<T>): Promise<T> {
    const run = () => this.#hold(name, 'exclusive', work);
    const queued = (this.#queues.get(name) ?? Promise.resolve()).then(run);
    // The next caller waits for this one to finish, whether it succeeds or fails.
    this.#queues.set(name, queued.then(ignore, ignore));
    return queued;
  }

  /** Runs `work` beside other shared holders of `name`, but never beside an exclusive one. */
  async shared<T>(name: string, work: () => Promise<T>): Promise<T> {
    await this.#queues.get(name);
    return this.#hold(name, 'shared', work);
  }

  async #hold<T>(name: string, mode: keyof typeof ACQUIRE, work: () => T | Promise<T>): Promise<T> {
    const file = await this.#open(name);
    try {
      const giveUpAt = performance.now() + LOCK_TIMEOUT_MS;
      while (!tryLock(file.database, ACQUIRE[mode])) {
        if (performance.now() > giveUpAt) {
          throw new Error(`Another process has held the lock ${file.path} for too long`);
        }
        await sleep(1 + Math.random() * 8);
      }
      return await work();
    } finally {
      unlock(file.database);
      if (this.#idle.push(file) > IDLE_FILES) this.#idle.shift()?.database.close();
    }
  }

  async #open(name: string): Promise<LockFile> {
    const directory = this.#directory();
    const path = join(directory, name);
    try {
      // A file that has been deleted or replaced since is no longer the one that other processes lock.
      const inode = inodeOf(path);
      const index = this.#idle.findIndex((file) => file.path === path && file.inode === inode);
      const [idle] = inode && index >= 0 ? this.#idle.splice(index, 1) : [];
      if (idle) return idle;
      mkdirSync(directory, { recursive: true, mode: 0o700 });
      const database = await openDatabase(path);
      return { path, inode: inodeOf(path), database };
    } catch (error) {
      throw cannotWrite(directory, error);
    }
  }
}

function ignore() {}

const inodeOf = (path: string) => statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;

function unlock(database: Database): void {
  if (database.isTransaction) database.exec('ROLLBACK');
}

function tryLock(database: Database, statement: string): boolean {
  try {
    database.exec(`PRAGMA journal_mode = MEMORY; ${statement}`);
    return true;
  } catch (error) {
    if (!isBusy(error)) throw error;
    unlock(database);
    return false;
  }
}
