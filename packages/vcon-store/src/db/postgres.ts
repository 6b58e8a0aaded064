import pg from 'pg';
import {
  clauses,
  type Dialect,
  type Driver,
  type Parameter,
  type Session,
  type Snapshot,
  StatementError,
  unreachable,
  type Write,
  WriteQueue,
} from './driver.ts';
import { ARRAY_TYPES, binaryArray } from './postgres-arrays.ts';

/** Settings for `pg`'s pool, such as `{ connectionString }`. */
export type PostgresConfig = pg.PoolConfig;

const DEFAULTS: PostgresConfig = {
  application_name: 'vcon-server',
  max: 16,
  keepAlive: true,
  connectionTimeoutMillis: 5000,
  statement_timeout: 30_000,
  lock_timeout: 10_000,
  // A server that freezes while it holds a tenant's lock must not stop the others for long.
  idle_in_transaction_session_timeout: 15_000,
};

/** A plan made for an empty table reads all of a tenant's rows, and PostgreSQL would keep it until autovacuum came by. */
const PLAN_LIFE_MS = 2000;

// Every statement here has an index made for it, and planning one takes longer than running it.
const SESSION_SETTINGS = `
  SET enable_seqscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off; SET enable_material = off;
  SET jit = off; SET plan_cache_mode = force_generic_plan; SET default_transaction_isolation = 'read committed';
  SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`;

const dialect: Dialect = {
  name: 'postgres',
  text: 'TEXT COLLATE "C"',
  bytes: 'BYTEA',
  clustered: '',
  findTable: 'SELECT 1 FROM pg_class WHERE relname = $1 AND pg_table_is_visible(oid)',
  lockSchema: "SELECT pg_advisory_xact_lock(hashtext('vcon-server schema'))",
};

/** SQLSTATEs for a lost connection, a refused login, a shutdown, a timeout or a standby: worth trying again later. */
const UNREACHABLE = /^(08|28|3D|57|53300|55P03|25006|25P03)/;

const classify = (error: unknown) =>
  error instanceof pg.DatabaseError && !UNREACHABLE.test(error.code ?? '')
    ? new StatementError(error)
    : unreachable(error);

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

/** Refuses a standby, whose connections would stay in the pool, failing every write, long after a failover. */
async function prepareSession(client: pg.PoolClient): Promise<void> {
  const [, { rows }] = await Promise.all([client.query(SESSION_SETTINGS), client.query('SHOW transaction_read_only')]);
  if (rows[0].transaction_read_only === 'on') throw new Error('This PostgreSQL server is a standby, or read-only.');
}

function numbered<Key>(numbers: Map<Key, number>, key: Key): number {
  if (!numbers.has(key)) numbers.set(key, numbers.size);
  return numbers.get(key) as number;
}

/** `pg` leaves the socket open when it gives up a login, as for want of a password, until the server times it out. */
class TidyClient extends pg.Client {
  override connect(): Promise<pg.Client>;
  override connect(done: (error: Error) => void): void;
  override connect(done?: (error: Error) => void): unknown {
    if (!done) return super.connect();
    return super.connect((error: Error) => {
      if (error) this.connection.stream.destroy();
      done(error);
    });
  }
}

const isBadUrl = (error: unknown) => error instanceof TypeError && 'code' in error && error.code === 'ERR_INVALID_URL';
const BAD_URL = 'Its URL is malformed. In a password, write # as %23, / as %2F and ? as %3F.';

class PostgresDriver implements Driver {
  readonly dialect = dialect;
  readonly #pool: pg.Pool;
  readonly #plannedAt = new WeakMap<pg.PoolClient, number>();
  readonly #statementNumbers = new Map<string, number>();
  readonly #writeNumbers = new Map<Write, number>();
  readonly #writeTexts = new Map<string, string>();

  constructor(config: PostgresConfig) {
    const types = new pg.TypeOverrides();
    types.setTypeParser(pg.types.builtins.INT8, Number);
    const settings = { ...DEFAULTS, ...config };
    // The server's own timeout cannot fire across a network that has gone silent.
    const query_timeout = settings.statement_timeout ? settings.statement_timeout + 5000 : undefined;
    this.#pool = new pg.Pool({ query_timeout, ...settings, types, pipeline: true, Client: TidyClient });
    // A broken connection fails its queries and leaves the pool. Unheard, its event would end the process.
    this.#pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  }

  async #connect(): Promise<pg.PoolClient> {
    let client: pg.PoolClient | undefined;
    try {
      client = await this.#pool.connect();
      const plannedAt = this.#plannedAt.get(client);
      if (plannedAt === undefined || performance.now() - plannedAt > PLAN_LIFE_MS) {
        await (plannedAt === undefined ? prepareSession(client) : client.query('DISCARD PLANS'));
        this.#plannedAt.set(client, performance.now());
      }
      return client;
    } catch (error) {
      client?.release(true);
      throw unreachable(isBadUrl(error) ? new Error(BAD_URL) : error);
    }
  }

  /** Statements issued in one tick leave in one packet and share a round trip. */
  async #send<Row>(client: pg.PoolClient, text: string, values?: Parameter[]): Promise<Row[]> {
    const { stream } = client.connection;
    stream.cork();
    process.nextTick(() => stream.uncork());
    try {
      const name = values && `s${numbered(this.#statementNumbers, text)}`;
      return (await client.query({ text, name, values })).rows;
    } catch (error) {
      throw classify(error);
    }
  }

  /** Not `async`: a write that cannot be encoded must throw before the COMMIT behind it is sent. */
  #flush(client: pg.PoolClient, queue: WriteQueue): Promise<unknown> {
    const order = (write: Write) => numbered(this.#writeNumbers, write);
    const queued = queue.take().sort(([a], [b]) => order(a) - order(b));
    if (queued.length === 0) return Promise.resolve();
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
    return this.#send(client, text, arrays);
  }

  async query<Row>(text: string, ...parameters: Parameter[]): Promise<Row[]> {
    const client = await this.#connect();
    try {
      const rows = await this.#send<Row>(client, text, parameters);
      client.release();
      return rows;
    } catch (error) {
      client.release(true);
      throw error;
    }
  }

  async transaction<T>(work: (session: Session) => Promise<T>): Promise<T> {
    const client = await this.#connect();
    const queue = new WriteQueue();
    const session: Session = {
      query: (text, ...parameters) => this.#send(client, text, parameters),
      script: async (text) => void (await this.#send(client, text)),
      defer: queue.defer,
      flush: async () => void (await this.#flush(client, queue)),
    };
    try {
      const [begun, worked] = await Promise.allSettled([session.script('BEGIN'), work(session)]);
      if (begun.status === 'rejected') throw begun.reason;
      if (worked.status === 'rejected') throw worked.reason;
      // If the writes fail, PostgreSQL takes the COMMIT behind them as a ROLLBACK.
      await Promise.all([this.#flush(client, queue), session.script('COMMIT')]);
      client.release();
      return worked.value;
    } catch (error) {
      await this.#rollBack(client);
      throw error;
    }
  }

  #rollBack(client: pg.PoolClient): Promise<void> {
    return this.#send(client, 'ROLLBACK').then(
      () => client.release(),
      () => client.release(true),
    );
  }

  async snapshot(): Promise<Snapshot> {
    const client = await this.#connect();
    const close = () => this.#rollBack(client);
    try {
      await this.#send(
        client,
        'BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL idle_in_transaction_session_timeout = 0; SELECT 1',
      );
    } catch (error) {
      await close();
      throw error;
    }
    return { query: (text, ...parameters) => this.#send(client, text, parameters), close };
  }

  /** Any number of servers may share a PostgreSQL database. */
  claim(): void {}

  /** Old row versions and the write-ahead log are PostgreSQL's to remove. Rotating keys makes them useless. */
  async scrub(): Promise<void> {}

  async close(): Promise<void> {
    if (!this.#pool.ending) await this.#pool.end();
  }
}

export const openPostgres = (config: PostgresConfig): Driver => new PostgresDriver(config);
