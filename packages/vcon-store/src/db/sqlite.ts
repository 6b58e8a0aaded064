import { closeSync, existsSync, mkdirSync, openSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from '@photostructure/sqlite';
import { SetupError } from '../errors.ts';
import { Mutex } from '../mutex.ts';
import {
  clauses,
  type Dialect,
  DiskFullError,
  type Driver,
  type Parameter,
  type Session,
  type Snapshot,
  StatementError,
  unreachable,
  type Write,
  WriteQueue,
} from './driver.ts';
import { SqliteReserve } from './sqlite-reserve.ts';

export const databaseFile = (directory: string) => join(directory, 'store.sqlite');

const LOCK_TIMEOUT_MS = 10_000;
/** Long enough for a server that was just killed to be gone. */
const CLAIM_TIMEOUT_MS = 1000;
const SCRUB_TIMEOUT_MS = 250;
const SCRUB_RETRY_MS = 1000;

const PAGE_BYTES = 8192;

/** The disk reserve must be able to take in the whole write-ahead log, and have most of itself left. */
const writerSettings = (reserveBytes: number) => `
  PRAGMA page_size = ${PAGE_BYTES};
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = FULL;
  PRAGMA fullfsync = ON;
  PRAGMA secure_delete = ON;
  PRAGMA temp_store = MEMORY;
  PRAGMA cache_size = -32768;
  PRAGMA wal_autocheckpoint = ${Math.ceil(reserveBytes / 4 / PAGE_BYTES)};
  PRAGMA journal_size_limit = 33554432;`;

const dialect: Dialect = {
  name: 'sqlite',
  text: 'TEXT',
  bytes: 'BLOB',
  clustered: 'WITHOUT ROWID',
  findTable: 'SELECT 1 FROM sqlite_schema WHERE name = $1',
  // A transaction already holds the only write lock.
  lockSchema: 'SELECT 1',
};

const translate = (text: string) =>
  text
    .replaceAll(/= ANY\((\$\d+)\)/g, 'IN (SELECT value FROM json_each($1))')
    .replaceAll(/unnest\((\$\d+)::text\[\]\) AS (\w+) \(value\)/g, 'json_each($1) AS $2')
    .replaceAll(/\$(\d+)/g, '?$1')
    .replaceAll(/\/\* (INDEXED BY \w+) \*\//g, '$1')
    .replace(/ FOR UPDATE( SKIP LOCKED)?/, '');

function writeText(write: Write): string {
  const names = Object.keys(write.columns);
  const { set, where } = clauses(write, (column) => `$${names.indexOf(column) + 1}`);
  if (write.verb === 'update') return `UPDATE ${write.table} SET ${set} WHERE ${where}`;
  if (write.verb === 'delete') return `DELETE FROM ${write.table} WHERE ${where}`;
  return `INSERT INTO ${write.table} (${names}) VALUES (${names.map((_, index) => `$${index + 1}`)})`;
}

/** By SQLite's own text for SQLITE_BUSY, since the binding leaves the number off a prepared statement's error. */
const isBusy = (error: unknown) => error instanceof Error && error.message.includes('database is locked');

/** SQLite's own busy timeout would stop the event loop, so the waiting is done here. */
export async function retryWhileBusy<T>(attempt: () => T): Promise<T> {
  for (let deadline: number | undefined; ; await sleep(1)) {
    try {
      return attempt();
    } catch (error) {
      if (!isBusy(error)) throw new StatementError(error);
      deadline ??= performance.now() + LOCK_TIMEOUT_MS;
      if (performance.now() > deadline) throw unreachable(error);
    }
  }
}

/** SQLite gives its other files this one's mode. Closing a file drops the process's locks on it, so only when new. */
export function privateFile(file: string): string {
  if (!existsSync(file)) closeSync(openSync(file, 'a', 0o600));
  return file;
}

export class Connection {
  readonly database: DatabaseSyncInstance;
  readonly #statements = new Map<string | Write, StatementSyncInstance>();

  constructor(file: string) {
    this.database = new DatabaseSync(file, { timeout: 0 });
  }

  prepared(source: string | Write): StatementSyncInstance {
    let statement = this.#statements.get(source);
    if (!statement) {
      statement = this.database.prepare(translate(typeof source === 'string' ? source : writeText(source)));
      this.#statements.set(source, statement);
    }
    return statement;
  }

  rows<Row>(text: string, parameters: Parameter[]): Row[] {
    return this.prepared(text).all(...parameters.map((p) => (Array.isArray(p) ? JSON.stringify(p) : p)));
  }

  readonly query = <Row>(text: string, ...parameters: Parameter[]) =>
    retryWhileBusy(() => this.rows<Row>(text, parameters));

  readonly script = (text: string) => retryWhileBusy(() => this.database.exec(text));

  close(): void {
    this.#statements.clear();
    if (this.database.isOpen) this.database.close();
  }
}

/**
 * The binding cannot finalize a statement, so a closed connection keeps its files open until its statements are
 * collected. Call this before deleting those files, which Windows refuses while they are open.
 */
export async function releaseClosedFiles(): Promise<void> {
  const [v8, vm] = await Promise.all([import('node:v8'), import('node:vm')]);
  v8.setFlagsFromString('--expose-gc');
  vm.runInNewContext('gc')();
  // Finalizers run after the collection.
  await nextTurn();
}

class SqliteDriver implements Driver {
  readonly dialect = dialect;
  readonly #file: string;
  readonly #writer: Connection;
  readonly #reader: Connection;
  readonly #spares: Connection[] = [];
  readonly #writing = new Mutex();
  readonly #reserve: SqliteReserve;
  #claim: DatabaseSyncInstance | undefined;
  #scrubRetry: NodeJS.Timeout | undefined;

  constructor(file: string, writer: Connection, reserve: SqliteReserve) {
    this.#file = file;
    this.#reserve = reserve;
    this.#writer = writer;
    this.#reader = new Connection(file);
  }

  /** A commit empties the page cache of every other connection, so the writer reads too whenever it is free. */
  query<Row>(text: string, ...parameters: Parameter[]): Promise<Row[]> {
    return retryWhileBusy(() =>
      (this.#writer.database.isTransaction ? this.#reader : this.#writer).rows(text, parameters),
    );
  }

  transaction<T>(work: (session: Session) => Promise<T>): Promise<T> {
    const queue = new WriteQueue();
    return this.#writing.run(async () => {
      const diskIsFull = this.#reserve.isNeeded();
      if (diskIsFull) {
        // The write-ahead log then starts over, in the space that it has.
        await this.#checkpoint('PASSIVE').catch(() => {});
        this.#reserve.makeRoom();
      }
      return this.#reserve.spendOn(
        () => this.#attempt(work, queue, diskIsFull),
        () => !queue.addsBodies,
      );
    });
  }

  async #attempt<T>(work: (session: Session) => Promise<T>, queue: WriteQueue, diskIsFull: boolean): Promise<T> {
    const writer = this.#writer;
    const flush = () =>
      retryWhileBusy(() => {
        if (diskIsFull && queue.addsBodies) throw new DiskFullError();
        for (const [write, rows] of queue.take()) {
          const statement = writer.prepared(write);
          const names = Object.keys(write.columns);
          for (const row of rows) statement.run(...names.map((name) => row[name]));
        }
      });
    await writer.query('BEGIN IMMEDIATE');
    try {
      const result = await work({ query: writer.query, script: writer.script, defer: queue.defer, flush });
      await flush();
      await writer.query('COMMIT');
      return result;
    } finally {
      // What a failed attempt had queued must not reach the next.
      queue.take();
      if (writer.database.isTransaction) await writer.query('ROLLBACK');
    }
  }

  async snapshot(): Promise<Snapshot> {
    const connection = this.#spares.pop() ?? new Connection(this.#file);
    await connection.query('BEGIN');
    await connection.query('SELECT 1 FROM sqlite_schema LIMIT 1');
    const close = async () => {
      await connection.query('ROLLBACK');
      this.#spares.push(connection);
    };
    return { query: connection.query, close };
  }

  async instance(): Promise<string> {
    return `sqlite ${statSync(this.#file, { bigint: true }).ino} ${realpathSync(this.#file)}`;
  }

  claim(): void {
    const directory = dirname(this.#file);
    this.#claim = tryLock(join(directory, 'serve.lock'));
    if (!this.#claim)
      throw new SetupError('in-use', `Another server is using ${directory}. To run several, use PostgreSQL.`);
    this.#reserve.keepFilled();
  }

  #checkpoint(mode: 'PASSIVE' | 'TRUNCATE'): Promise<{ busy: number }[]> {
    return this.#reserve.spendOn(() => this.#writer.query(`PRAGMA wal_checkpoint(${mode})`));
  }

  /** Old pages stay in the write-ahead log until it is truncated, which has to wait for any open snapshot. */
  async scrub(timeoutMs = SCRUB_TIMEOUT_MS): Promise<void> {
    const deadline = performance.now() + timeoutMs;
    clearTimeout(this.#scrubRetry);
    do {
      const [outcome] = await this.#writing.run(() => this.#checkpoint('TRUNCATE'));
      if (!outcome?.busy) return;
      await sleep(2);
    } while (performance.now() < deadline);
    const retry = () => this.#writer.database.isOpen && this.scrub(0).catch(() => {});
    this.#scrubRetry = setTimeout(retry, SCRUB_RETRY_MS).unref();
  }

  /** The binding really closes a connection only once its statements are collected, so this checkpoints first. */
  async close(): Promise<void> {
    await this.scrub(0).catch(() => {});
    clearTimeout(this.#scrubRetry);
    await this.#reserve.close();
    await this.#writing.run(async () => {
      for (const connection of [...this.#spares, this.#reader, this.#writer]) connection.close();
      if (this.#claim?.isOpen) this.#claim.close();
    });
  }
}

/**
 * Holds a lock until `close`, or gives undefined if it is taken. The lock is on an empty database, because the system
 * drops that with its process and Node.js has no `flock`.
 */
export function tryLock(file: string, timeout = CLAIM_TIMEOUT_MS): DatabaseSyncInstance | undefined {
  const lock = new DatabaseSync(privateFile(file), { timeout });
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return lock;
  } catch (error) {
    lock.close();
    if (isBusy(error)) return undefined;
    throw error;
  }
}

export function refuseForeignDirectory(directory: string): void {
  if (!existsSync(join(directory, 'server.sqlite'))) return;
  throw new SetupError(
    'foreign-data',
    `${directory} is a data directory of the Rust vcon-server, whose format is not ours. It was left untouched. ` +
      'Choose another data_dir, and move the vCons over HTTP.',
  );
}

export async function openSqlite(directory: string): Promise<Driver> {
  refuseForeignDirectory(directory);
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  const reserve = new SqliteReserve(directory);
  reserve.makeRoom();
  const file = privateFile(databaseFile(directory));
  const writer = new Connection(file);
  await writer.script(writerSettings(reserve.wanted));
  return new SqliteDriver(file, writer, reserve);
}
