import type { EventEmitter } from 'node:events';
import pg from 'pg';
import { type Parameter, StatementError, unreachable } from './driver.ts';

/** Settings for `pg`'s pool, such as `{ connectionString }`. */
export type HostConfig = pg.PoolConfig;

const DEFAULTS = { application_name: 'vcon-server', max: 16, keepAlive: true, connectionTimeoutMillis: 5000 };

/** A plan made for an empty table reads all of a tenant's rows, and PostgreSQL would keep it until autovacuum came by. */
const PLAN_LIFE_MS = 2000;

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

const isBadUrl = (error: unknown) => error instanceof TypeError && 'code' in error && error.code === 'ERR_INVALID_URL';
const BAD_URL = 'Its URL is malformed. In a password, write # as %23, / as %2F and ? as %3F.';

export function numbered<Key>(numbers: Map<Key, number>, key: Key): number {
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

const statementNumbers = new Map<string, number>();

/**
 * One connection of a pool. A pooler such as PgBouncer may give each transaction another backend, which other programs
 * use too. So through a pooler no statement is named, and the settings last for one transaction.
 */
export class Connection {
  readonly #client: pg.PoolClient;
  /** Undefined on a direct connection, which has the settings already. */
  #localSettings: string | undefined;
  #plannedAt = performance.now();

  private constructor(client: pg.PoolClient) {
    this.#client = client;
  }

  /** Refuses a standby, whose connections would stay in the pool, failing every write, long after a failover. */
  static async prepare(client: pg.PoolClient & { processID?: number }, settings: object): Promise<Connection> {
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

  /** Statements issued in one tick leave in one packet and share a round trip. */
  async send<Row>(text: string, values?: Parameter[]): Promise<Row[]> {
    const { stream } = this.#client.connection;
    stream.cork();
    process.nextTick(() => stream.uncork());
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

  constructor({ statement_timeout = 30_000, lock_timeout = 10_000, ...config }: HostConfig) {
    // `pg` would send the timeouts as start-up parameters, which PgBouncer refuses.
    this.#settings = {
      ...PLANNER_SETTINGS,
      statement_timeout: Number(statement_timeout),
      lock_timeout,
      // A server that freezes while it holds a tenant's lock must not stop the others for long.
      idle_in_transaction_session_timeout: 15_000,
    };
    const types = new pg.TypeOverrides();
    types.setTypeParser(pg.types.builtins.INT8, Number);
    // The server's own timeout cannot fire across a network that has gone silent.
    const query_timeout = statement_timeout ? statement_timeout + 5000 : undefined;
    this.#pool = new pg.Pool({ ...DEFAULTS, query_timeout, ...config, types, pipeline: true, Client: TidyClient });
    // A broken connection fails its queries and leaves the pool. Unheard, its event would end the process.
    const ignoreErrors = (emitter: EventEmitter) => emitter.on('error', () => {});
    ignoreErrors(this.#pool.on('connect', ignoreErrors));
  }

  async connect(): Promise<Connection> {
    let client: pg.PoolClient | undefined;
    try {
      client = await this.#pool.connect();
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
