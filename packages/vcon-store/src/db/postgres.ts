import { hasCode } from '../errors.ts';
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
  type Write,
  WriteQueue,
} from './driver.ts';
import { ARRAY_TYPES, binaryArray } from './postgres-arrays.ts';
import { type Connection, type HostConfig, isLockTimeout, numbered } from './postgres-connection.ts';
import { Primary } from './postgres-failover.ts';
import { isDiskFull, PostgresReserve } from './postgres-reserve.ts';

/** One server, or several of which one is the primary. */
export type PostgresConfig = HostConfig | HostConfig[];

const DEFAULT_LOCK_TIMEOUT_MS = 10_000;

const dialect: Dialect = {
  name: 'postgres',
  text: 'TEXT COLLATE "C"',
  bytes: 'BYTEA',
  clustered: '',
  findTable: 'SELECT 1 FROM pg_class WHERE relname = $1 AND pg_table_is_visible(oid)',
  lockSchema: "SELECT pg_advisory_xact_lock(hashtext('vcon-server schema'))",
};

/** All the queued writes as one statement, each column an array, so that a batch costs the same as one request. */
function writeText(writes: Write[]): string {
  let parameter = 0;
  const steps = writes.map((write, index) => {
    const names = Object.keys(write.columns);
    const arrays = Object.values(write.columns).map((type) => `$${++parameter}::${ARRAY_TYPES[type].name}`);
    const input = `unnest(${arrays}) AS input (${names})`;
    const { set, where } = clauses(write, (column) => `input.${column}`);
    const statement = {
      insert: `INSERT INTO ${write.table} (${names}) SELECT * FROM ${input}`,
      update: `UPDATE ${write.table} SET ${set} FROM ${input} WHERE ${where}`,
      delete: `DELETE FROM ${write.table} USING ${input} WHERE ${where}`,
    }[write.verb];
    return `step${index} AS (${statement})`;
  });
  return `WITH ${steps.join(', ')} SELECT`;
}

class PostgresDriver implements Driver {
  readonly dialect = dialect;
  readonly #primary: Primary;
  readonly #reserve = new PostgresReserve(this, (text) =>
    this.#retryWhileLocked(() => this.#attempt((session) => session.script(text))),
  );
  readonly #writeNumbers = new Map<Write, number>();
  readonly #writeTexts = new Map<string, string>();

  readonly #lockTimeoutMs: number;
  readonly #retrying = new Mutex();

  constructor(config: PostgresConfig) {
    const hosts = [config].flat();
    this.#primary = new Primary(hosts);
    // To PostgreSQL, 0 means no limit.
    this.#lockTimeoutMs = (hosts[0]?.lock_timeout ?? DEFAULT_LOCK_TIMEOUT_MS) || Number.POSITIVE_INFINITY;
  }

  /** Waits for a lock in short attempts, so that no waiter keeps its own locks from others for long. */
  async #retryWhileLocked<T>(attempt: () => Promise<T>, retry = attempt): Promise<T> {
    let deadline: number | undefined;
    for (;;) {
      try {
        return await (deadline === undefined ? attempt() : retry());
      } catch (error) {
        deadline ??= performance.now() + this.#lockTimeoutMs;
        if (!isLockTimeout(error) || performance.now() > deadline) throw error;
      }
    }
  }

  /** Not `async`: a write that cannot be encoded must throw before the COMMIT behind it is sent. */
  #flush(connection: Connection, queue: WriteQueue): Promise<unknown> {
    const order = (write: Write) => numbered(this.#writeNumbers, write);
    const queued = queue.take().sort(([a], [b]) => order(a) - order(b));
    if (queued.length === 0) return Promise.resolve();
    if (this.#reserve.isNeeded && queue.addsBodies) throw new StatementError(new DiskFullError());
    const shape = queued.map(([write]) => order(write)).join();
    const text = this.#writeTexts.get(shape) ?? writeText(queued.map(([write]) => write));
    this.#writeTexts.set(shape, text);
    const arrays = queued.flatMap(([write, rows]) =>
      Object.entries(write.columns).map(([name, type]) =>
        binaryArray(
          type,
          rows.map((row) => row[name] ?? null),
        ),
      ),
    );
    return connection.send(text, arrays);
  }

  query<Row>(text: string, ...parameters: Parameter[]): Promise<Row[]> {
    return this.#retryWhileLocked(() => this.#query(text, parameters));
  }

  async #query<Row>(text: string, parameters: Parameter[]): Promise<Row[]> {
    const connection = await this.#primary.connect();
    try {
      const rows = await connection.sendAlone<Row>(text, parameters);
      connection.release();
      return rows;
    } catch (error) {
      await this.#rollBack(connection, error);
      throw error;
    }
  }

  /** On a full disk, work that adds no body runs once more, with space from the reserve. */
  transaction<T>(work: (session: Session) => Promise<T>): Promise<T> {
    const queue = new WriteQueue();
    const attempt = () => this.#attempt(work, queue);
    // Retries go one at a time, so all that wait for a frozen server's locks tie up one connection between them.
    const run = () => this.#retryWhileLocked(attempt, () => this.#retrying.run(attempt));
    return run().catch(async (error) => {
      if (!isDiskFull(error)) throw error;
      this.#reserve.isNeeded = true;
      if (queue.addsBodies || !(await this.#reserve.spend().catch(() => false))) throw error;
      return run();
    });
  }

  async #attempt<T>(work: (session: Session) => Promise<T>, queue = new WriteQueue()): Promise<T> {
    const connection = await this.#primary.connect();
    const session: Session = {
      query: (text, ...parameters) => connection.send(text, parameters),
      script: async (text) => void (await connection.send(text)),
      defer: queue.defer,
      flush: async () => void (await this.#flush(connection, queue)),
    };
    try {
      const [begun, worked] = await Promise.allSettled([connection.begin(), work(session)]);
      if (begun.status === 'rejected') throw begun.reason;
      if (worked.status === 'rejected') throw worked.reason;
      // If the writes fail, PostgreSQL takes the COMMIT behind them as a ROLLBACK.
      await Promise.all([this.#flush(connection, queue), session.script('COMMIT')]);
      connection.release();
      return worked.value;
    } catch (error) {
      // What a failed attempt had queued must not reach the next.
      queue.take();
      await this.#rollBack(connection, error);
      throw error;
    }
  }

  /** A connection whose server may be gone, or no longer the primary, is closed instead, which rolls back too. */
  async #rollBack(connection: Connection, error?: unknown): Promise<void> {
    if (hasCode(error, 'unavailable') && !isLockTimeout(error)) {
      this.#primary.forgetChoice();
      return connection.release(true);
    }
    await connection.send('ROLLBACK').then(
      () => connection.release(),
      () => connection.release(true),
    );
  }

  async snapshot(): Promise<Snapshot> {
    const connection = await this.#primary.connect();
    try {
      await Promise.all([
        connection.begin('ISOLATION LEVEL REPEATABLE READ READ ONLY'),
        connection.send('SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL lock_timeout = 0; SELECT 1'),
      ]);
    } catch (error) {
      await this.#rollBack(connection, error);
      throw error;
    }
    return {
      query: (text, ...parameters) => connection.send(text, parameters),
      close: () => this.#rollBack(connection),
    };
  }

  /** A streaming replica shares both numbers with its primary. A database loaded from a dump does not. */
  async instance(): Promise<string> {
    const [database] = await this.query<{ oid: number }>(
      'SELECT oid FROM pg_database WHERE datname = current_database()',
    );
    // An administrator can withhold this function.
    const [cluster] = await this.query<{ id: string }>(
      'SELECT system_identifier::text AS id FROM pg_control_system()',
    ).catch((error) => (error instanceof StatementError ? [] : Promise.reject(error)));
    return `postgres ${cluster?.id ?? 0} ${database?.oid}`;
  }

  /** Any number of servers may share a PostgreSQL database. */
  claim(): void {
    this.#reserve.keepFilled();
  }

  /** Old row versions and the write-ahead log are PostgreSQL's to remove. Rotating keys makes them useless. */
  async scrub(): Promise<void> {}

  async close(): Promise<void> {
    await this.#reserve.close();
    await this.#primary.close();
  }
}

export const openPostgres = (config: PostgresConfig): Driver => new PostgresDriver(config);
