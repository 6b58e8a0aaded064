import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { cannotWrite } from './files.ts';
import { type Database, isBusy, openDatabase } from './sqlite.ts';

const PATIENCE_MS = 120_000;
const ACQUIRE = {
  exclusive: 'BEGIN EXCLUSIVE',
  shared: 'BEGIN; SELECT count(*) FROM sqlite_schema',
};

/**
 * Named locks that hold across processes. Each is an open transaction on an empty SQLite file, which is to say a lock
 * of the operating system: it ends the moment its holder dies, and is never taken from a holder that is merely slow.
 * Locks are not re-entrant.
 */
export class Locks {
  readonly #directory: () => string;
  readonly #queues = new Map<string, Promise<unknown>>();

  constructor(directory: () => string) {
    this.#directory = directory;
  }

  /** Runs `work` while nobody else holds `name`. Callers in this process take turns in order of arrival. */
  exclusive<T>(name: string, work: () => T | Promise<T>): Promise<T> {
    const run = () => this.#hold(name, 'exclusive', work);
    const turn = (this.#queues.get(name) ?? Promise.resolve()).then(run);
    // The queue keeps only the fact that the turn is over, not what it returned or threw.
    this.#queues.set(name, turn.then(forget, forget));
    return turn;
  }

  /** Runs `work` beside other shared holders of `name`, but never beside an exclusive one. */
  async shared<T>(name: string, work: () => Promise<T>): Promise<T> {
    await this.#queues.get(name);
    return this.#hold(name, 'shared', work);
  }

  async #hold<T>(name: string, mode: keyof typeof ACQUIRE, work: () => T | Promise<T>): Promise<T> {
    const database = await this.#open(name);
    try {
      const giveUpAt = performance.now() + PATIENCE_MS;
      while (!tryLock(database, ACQUIRE[mode])) {
        if (performance.now() > giveUpAt) {
          throw new Error(`Another process has held the lock ${join(this.#directory(), name)} for too long`);
        }
        await sleep(1 + Math.random() * 8);
      }
      return await work();
    } finally {
      database.close();
    }
  }

  async #open(name: string): Promise<Database> {
    const directory = this.#directory();
    try {
      mkdirSync(directory, { recursive: true, mode: 0o700 });
      return await openDatabase(join(directory, name));
    } catch (error) {
      throw cannotWrite(directory, error);
    }
  }
}

function forget() {}

function tryLock(database: Database, statement: string): boolean {
  try {
    database.exec(`PRAGMA journal_mode = MEMORY; ${statement}`);
    return true;
  } catch (error) {
    if (!isBusy(error)) throw error;
    if (database.isTransaction) database.exec('ROLLBACK');
    return false;
  }
}
