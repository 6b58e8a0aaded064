import { type BackgroundLoop, startLoop } from '../background-loop.ts';
import type { Driver, Session, Write } from '../db/driver.ts';
import * as tables from '../db/tables.ts';
import { hasCode, SetupError, StoreError } from '../errors.ts';
import { Mutex } from '../mutex.ts';
import { insertEntry, type SealedEntry } from './entry.ts';
import { JournalFile, journalFileIn } from './file.ts';

/** How soon the entries that another machine made reach this one's file. */
const POLL_MS = 2000;

export interface JournalOptions {
  /** Where the file is kept, apart from the data. */
  folder: string;
  /** Called when the file cannot be written, or the database has lost entries that the file has. */
  onTrouble(error: unknown): void;
}

interface MirrorOptions extends JournalOptions {
  /** Called with the entries that the database loses while it is open, as it can in a failover. */
  onLost(entries: SealedEntry[]): Promise<void>;
}

/** Every purge and every removal of a tenant makes one of these. */
const ERASURES: Write[] = [tables.versions.delete, tables.profiles.delete];

/** Keeps a journal file up to date with the database's `journal` table. */
class JournalMirror {
  readonly path: string;
  readonly #driver: Driver;
  readonly #store: string;
  readonly #options: MirrorOptions;
  readonly #copying = new Mutex();
  #file: JournalFile | undefined;
  #poll: BackgroundLoop | undefined;
  /** The file's entries that the database lacks. */
  #lost: SealedEntry[] = [];
  /** The ids of those that `onLost` has dealt with. */
  #handled = new Set<string>();
  #reported: string | undefined;

  constructor(driver: Driver, store: string, options: MirrorOptions) {
    this.path = journalFileIn(options.folder, store);
    this.#driver = driver;
    this.#store = store;
    this.#options = options;
  }

  /** Refuses a database that lacks entries of the file, which means that it was put back to an earlier state. */
  async start(): Promise<void> {
    await this.sync();
    if (this.#lost.length > 0) {
      await this.close();
      throw this.#behind();
    }
    const onError = this.#options.onTrouble;
    this.#poll = startLoop(() => this.#check(), { intervalMs: POLL_MS, delayMs: POLL_MS, onError });
  }

  async #check(): Promise<void> {
    await this.sync();
    const lost = this.#lost;
    if (lost.length > 0) this.#report(this.#behind());
    if (lost.some(({ id }) => !this.#handled.has(id))) await this.#options.onLost(lost);
    this.#handled = new Set(lost.map(({ id }) => id));
  }

  /** Copies the new entries of these logs, or of all, and notes what the database has lost. Never throws. */
  sync(logs?: number[]): Promise<void> {
    return this.#copying.run(async () => {
      try {
        if (this.#file && !this.#file.isAtPath()) {
          this.#file.close();
          this.#file = undefined;
        }
        const wanted = this.#file && logs;
        this.#file ??= await JournalFile.open(this.path, this.#store, { create: true });
        const diverged = await this.#file.copyFrom(this.#driver, wanted);
        this.#lost = diverged ? await this.#file.missingFrom(this.#driver) : [];
        if (this.#lost.length > 0) return;
        if (diverged) await this.#file.markConverged();
        if (!logs) this.#reported = undefined;
      } catch (cause) {
        // A database that is down is reported by whatever needed it.
        if (logs || !hasCode(cause, 'unavailable')) {
          const message = `The journal ${this.path} is not up to date, so a restore may undo recent safeguards.`;
          this.#report(new Error(message, { cause }));
        }
      }
    });
  }

  /** A database that has gone back in time may have lost a hold or a longer period, so it erases nothing. */
  refuseErasure(write: Write): void {
    if (this.#lost.length === 0 || !ERASURES.includes(write)) return;
    throw new StoreError('unavailable', 'Nothing is erased until an operator has run vcon-server restore --in-place.');
  }

  #behind(): SetupError {
    return new SetupError(
      'wrong-store',
      `The database has gone back in time: it lacks ${this.#lost.length} of the entries in ${this.path}, ` +
        'such as holds, revocations and erasures. If it was restored or failed over, run vcon-server restore --in-place. ' +
        'If they were made in a copy of the database instead, move that file away, and it is written anew.',
    );
  }

  #report(error: Error): void {
    if (this.#reported !== error.message) this.#options.onTrouble(error);
    this.#reported = error.message;
  }

  async close(): Promise<void> {
    await this.#poll?.stop();
    await this.#copying.run(async () => this.#file?.close());
  }
}

/** A driver whose commits resolve only once their journal entries are in the file too. */
export async function withJournalFile(driver: Driver, store: string, options: MirrorOptions): Promise<Driver> {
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
          mirror.refuseErasure(write);
          if (write.table === insertEntry.table) logs.push(row.log as number);
          session.defer(write, row);
        };
        return work({ ...session, defer });
      });
      if (logs.length > 0) await mirror.sync([...new Set(logs)]);
      return result;
    },
    async close() {
      await mirror.close();
      await driver.close();
    },
  };
}
