import type { EventEmitter } from 'node:events';
import { Socket } from 'node:net';
import pg from 'pg';
import { type Parameter, StatementError, unreachable } from './driver.ts';

/** Settings for `pg`'s pool, such as `{ connectionString }`. */
export type HostConfig = pg.PoolConfig;

const DEFAULTS = { application_name: 'vcon-server', max: 16, keepAlive: true, connectionTimeoutMillis: 5000 };

/**
 * Plans are dropped after this long. One made for an empty table reads all of a tenant's rows, until autovacuum runs.
 */
const PLAN_LIFE_MS = 2000;

/** How long one attempt waits for a lock. The driver tries again until the configured `lock_timeout`. */
const LOCK_ATTEMPT_MS = 100;

// Every statement here has an index made for it, and planning one takes longer than running it.
const PLANNER_SETTINGS = {
  enable_seqscan: 'off',
  enable_hashjoin: 'off',
  enable_mergejoin: 'off',
  enable_material: 'off',
  jit: 'off',
  plan_cache_mode: 'force_generic_plan',
};

/** SQLSTATEs for a lost connection, a refused login, a shutdown, a timeout or a standby: worth trying again later. */
const UNREACHABLE = /^(08|28|3D|57|53300|55P03|25006|25P03)/;

const classify = (error: unknown) =>
  error instanceof pg.DatabaseError && !UNREACHABLE.test(error.code ?? '')
    ? new StatementError(error)
    : unreachable(error);

export const isLockTimeout = (error: unknown) =>
  error instanceof Error && error.cause instanceof pg.DatabaseError && error.cause.code === '55P03';

const isBadUrl = (error: unknown) => error instanceof TypeError && 'code' in error && error.code === 'ERR_INVALID_URL';
const BAD_URL = 'Its URL is malformed. In a password, write # as %23, / as %2F and ? as %3F.';

export function numbered<Key>(numbers: Map<Key, number>, key: Key): number {
  if (!numbers.has(key)) numbers.set(key, numbers.size);
  return numbers.get(key) as number;
}

/**
 * A client on a socket that we supply, through `pg`'s `stream` option. `pg` leaves its socket open when it gives up a
 * login, as when a password is missing, until the server times it out.
 */
class SocketClient extends pg.Client {
  readonly #socket: Socket;

  constructor(config?: pg.ClientConfig) {
    const socket = new Socket();
    // The pool hides the password from a spread.
    super({ ...config, password: config?.password, stream: () => socket });
    this.#socket = socket;
  }

  /** Holds back what is written until the next tick, so that without TLS it leaves in one packet. */
  batchWrites(): void {
    this.#socket.cork();
    process.nextTick(() => this.#socket.uncork());
  }

  override connect(): Promise<pg.Client>;
  override connect(done: (error: Error) => void): void;
  override connect(done?: (error: Error) => void): unknown {
    if (!done) return super.connect();
    return super.connect((error: Error) => {
      if (error) this.#socket.destroy();
      done(error);
    });
  }
}

type PooledClient = pg.PoolClient & SocketClient & { processID?: number };

const statementNumbers = new Map<string, number>();

/**
 * One connection of a pool. A pooler such as PgBouncer may give each transaction another backend, which other programs
 * use too. So through a pooler no statement is named, and the settings last for one transaction.
 */
export class Connection {
  readonly #client: PooledClient;
  /** Undefined on a direct connection, which has the settings already. */
  #localSettings: string | undefined;
  #plannedAt = performance.now();

  private constructor(client: PooledClient) {
    this.#client = client;
  }

  /** Refuses a standby, whose connections would stay in the pool, failing every write, long after a failover. */
  static async prepare(client: PooledClient, settings: object): Promise<Connection> {
    const { rows } = await client.query(
      "SELECT pg_backend_pid() AS pid, current_setting('transaction_read_only') AS read_only",
    );
    if (rows[0].read_only === 'on') throw new Error('This PostgreSQL server is a standby, or read-only.');
    // A pooler greets its clients with a process id of its own making.
    const pooled = rows[0].pid !== client.processID;
    const script = `${Object.entries(settings)
      .map(([name, value]) => `SET ${pooled ? 'LOCAL' : 'SESSION'} ${name} = ${value};`)
      .join(' ')}
      SELECT set_config('synchronous_commit', 'on', ${pooled}) WHERE current_setting('synchronous_commit') = 'off'`;
    const connection = new Connection(client);
    if (pooled) connection.#localSettings = script;
    else await client.query(script);
    return connection;
  }

  async discardOldPlans(): Promise<void> {
    if (this.#localSettings || performance.now() - this.#plannedAt < PLAN_LIFE_MS) return;
    await this.#client.query('DISCARD PLANS');
    this.#plannedAt = performance.now();
  }

  /** Statements issued in one tick share a round trip. */
  async send<Row>(text: string, values?: Parameter[]): Promise<Row[]> {
    this.#client.batchWrites();
    try {
      const name = values && !this.#localSettings ? `s${numbered(statementNumbers, text)}` : undefined;
      return (await this.#client.query({ text, name, values })).rows;
    } catch (error) {
      throw classify(error);
    }
  }

  begin(mode = 'ISOLATION LEVEL READ COMMITTED'): Promise<unknown> {
    return this.send(`BEGIN ${mode}; ${this.#localSettings ?? ''}`);
  }

  /** One statement, as a transaction of its own. */
  async sendAlone<Row>(text: string, values: Parameter[]): Promise<Row[]> {
    if (!this.#localSettings) return this.send(text, values);
    const [, rows] = await Promise.all([this.begin(), this.send<Row>(text, values), this.send('COMMIT')]);
    return rows;
  }

  /** Back to the pool, or if `broken` out of it. */
  release(broken = false): void {
    this.#client.release(broken);
  }
}

/** The pool of connections to one server. */
export class Host {
  readonly #pool: pg.Pool;
  readonly #settings: object;
  readonly #connections = new WeakMap<pg.PoolClient, Connection>();

  constructor({ statement_timeout = 30_000, lock_timeout: _, ...config }: HostConfig) {
    // `pg` would send the timeouts as start-up parameters, which PgBouncer refuses.
    this.#settings = {
      ...PLANNER_SETTINGS,
      statement_timeout: Number(statement_timeout),
      lock_timeout: LOCK_ATTEMPT_MS,
      // A server that freezes while it holds a tenant's lock must not stop the others for long.
      idle_in_transaction_session_timeout: 15_000,
    };
    const types = new pg.TypeOverrides();
    types.setTypeParser(pg.types.builtins.INT8, Number);
    // The server's own timeout cannot fire across a network that has gone silent.
    const query_timeout = statement_timeout ? statement_timeout + 5000 : undefined;
    this.#pool = new pg.Pool({ ...DEFAULTS, query_timeout, ...config, types, pipeline: true, Client: SocketClient });
    // A broken connection fails its queries and leaves the pool. Without a listener, its error would end the process.
    const ignoreErrors = (emitter: EventEmitter) => emitter.on('error', () => {});
    ignoreErrors(this.#pool.on('connect', ignoreErrors));
  }

  async connect(): Promise<Connection> {
    let client: PooledClient | undefined;
    try {
      client = (await this.#pool.connect()) as PooledClient;
      const connection = this.#connections.get(client) ?? (await Connection.prepare(client, this.#settings));
      this.#connections.set(client, connection);
      await connection.discardOldPlans();
      return connection;
    } catch (error) {
      client?.release(true);
      throw unreachable(isBadUrl(error) ? new Error(BAD_URL) : error);
    }
  }

  async close(): Promise<void> {
    if (!this.#pool.ending) await this.#pool.end();
  }
}
