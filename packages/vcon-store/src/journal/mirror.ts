import type { Driver, Session } from '../db/driver.ts';
import { hasCode, SetupError } from '../errors.ts';
import { Mutex } from '../mutex.ts';
import { insertEntry } from './entry.ts';
import { JournalFile, journalFileIn } from './file.ts';

/** How soon the entries that another machine made reach this one's file. */
const POLL_MS = 2000;

export interface JournalOptions {
  /** Where the file is kept, apart from the data. */
  folder: string;
  /** Told when the file falls behind the database, or the database behind the file. No operation fails for that. */
  onTrouble(error: unknown): void;
}

/** Keeps a journal file up to date with the database's `journal` table. */
class JournalMirror {
  readonly path: string;
  readonly #driver: Driver;
  readonly #store: string;
  readonly #onTrouble: JournalOptions['onTrouble'];
  readonly #copying = new Mutex();
  #file: JournalFile | undefined;
  #poll: NodeJS.Timeout | undefined;
  #reported: string | undefined;

  constructor(driver: Driver, store: string, { folder, onTrouble }: JournalOptions) {
    this.path = journalFileIn(folder, store);
    this.#driver = driver;
    this.#store = store;
    this.#onTrouble = onTrouble;
  }

  /** Refuses a database that lacks entries of the file, as one does that was put back to an earlier state. */
  async start(): Promise<void> {
    const missing = await this.#catchUp();
    if (missing > 0) {
      await this.close();
      throw this.#behind(missing);
    }
    const poll = async () => {
      await this.update();
      this.#poll?.refresh();
    };
    this.#poll = setTimeout(poll, POLL_MS).unref();
  }

  async update(logs?: number[]): Promise<void> {
    const missing = await this.#catchUp(logs);
    if (missing > 0) this.#report(this.#behind(missing));
  }

  /** Gives how many entries the database lacks. */
  #catchUp(logs?: number[]): Promise<number> {
    return this.#copying.run(async () => {
      try {
        this.#file ??= await JournalFile.open(this.path, this.#store, { create: true });
        if (await this.#file.copyFrom(this.#driver, logs)) {
          const { length } = await this.#file.missingFrom(this.#driver);
          if (length > 0) return length;
          await this.#file.markConverged();
        }
        if (!logs) this.#reported = undefined;
      } catch (cause) {
        // A database that is down is reported by whatever needed it.
        if (logs || !hasCode(cause, 'unavailable')) {
          const message = `The journal ${this.path} is not up to date, so a restore may undo recent safeguards.`;
          this.#report(new Error(message, { cause }));
        }
      }
      return 0;
    });
  }

  #behind(missing: number): SetupError {
    return new SetupError(
      'wrong-store',
      `The database has gone back in time: it lacks ${missing} holds, releases, revocations or erasures that are in ` +
        `${this.path}. Apply them with vcon-server restore --in-place. If they were made in a copy, move that file away.`,
    );
  }

  #report(error: Error): void {
    if (this.#reported !== error.message) this.#onTrouble(error);
    this.#reported = error.message;
  }

  close(): Promise<void> {
    clearTimeout(this.#poll);
    this.#poll = undefined;
    return this.#copying.run(async () => this.#file?.close());
  }
}

/** A driver whose commits resolve only once their journal entries are in the file too. */
export async function withJournalFile(driver: Driver, store: string, options: JournalOptions): Promise<Driver> {
  const mirror = new JournalMirror(driver, store, options);
  await mirror.start();
  return {
    dialect: driver.dialect,
    journalFile: mirror.path,
    query: driver.query.bind(driver),
    snapshot: () => driver.snapshot(),
    instance: () => driver.instance(),
    claim: () => driver.claim(),
    scrub: () => driver.scrub(),
    async transaction(work) {
      const logs: number[] = [];
      const result = await driver.transaction((session) => {
        const defer: Session['defer'] = (write, row) => {
          if (write.table === insertEntry.table) logs.push(row.log as number);
          session.defer(write, row);
        };
        return work({ ...session, defer });
      });
      if (logs.length > 0) await mirror.update([...new Set(logs)]);
      return result;
    },
    async close() {
      await mirror.close();
      await driver.close();
    },
  };
}
