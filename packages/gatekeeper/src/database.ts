import { closeSync, existsSync, mkdirSync, openSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DatabaseSync, type DatabaseSyncInstance, type SQLTagStoreInstance } from '@photostructure/sqlite';
import { NodeError } from '@strongroom/did-cid';
import { MIGRATIONS } from './schema.ts';

/** Runs tagged templates as prepared statements, each `${value}` a bound parameter. */
export type Sql = SQLTagStoreInstance;

const IN_MEMORY = ':memory:';
const BUSY_TIMEOUT_MS = 30_000;

/** The node's SQLite file. Any number of processes may share it, and it is only made by the first write. */
export class Database {
  readonly #path: string;
  readonly #readOnly: boolean;
  #sql: Sql | undefined;
  #empty: Sql | undefined;

  constructor(dataDir: string, readOnly: boolean) {
    this.#path = dataDir === IN_MEMORY ? IN_MEMORY : join(dataDir, 'node.db');
    this.#readOnly = readOnly;
  }

  /** Runs `work` in a read transaction. */
  read<T>(work: (sql: Sql) => T): T {
    if (!this.#sql && existsSync(this.#path)) this.#sql = open(this.#path);
    if (this.#sql) return transact(this.#sql, 'DEFERRED', work);
    this.#empty ??= open(IN_MEMORY);
    return work(this.#empty);
  }

  /** Runs `work` in a write transaction, exclusive across processes. It is on disk when this returns. */
  write<T>(work: (sql: Sql) => T): T {
    if (this.#readOnly) throw new NodeError('unsupported', 'The node is open for reading only');
    this.#sql ??= open(this.#path);
    return transact(this.#sql, 'IMMEDIATE', work);
  }

  close(): void {
    this.#sql?.db.close();
    this.#empty?.db.close();
    this.#sql = this.#empty = undefined;
  }
}

function transact<T>(sql: Sql, mode: 'DEFERRED' | 'IMMEDIATE', work: (sql: Sql) => T): T {
  sql.db.exec(`BEGIN ${mode}`);
  try {
    const result = work(sql);
    sql.db.exec('COMMIT');
    return result;
  } finally {
    if (sql.db.isTransaction) sql.db.exec('ROLLBACK');
  }
}

function open(path: string): Sql {
  if (path !== IN_MEMORY && !existsSync(path)) {
    // Made here for its mode, which SQLite copies to the files that it keeps beside it.
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    closeSync(openSync(path, 'a', 0o600));
  }
  const db = new DatabaseSync(path, { timeout: BUSY_TIMEOUT_MS, enableForeignKeyConstraints: true });
  try {
    const sql = db.createTagStore();
    const schema = schemaOf(sql);
    if (schema > MIGRATIONS.length) {
      throw new Error(`it has schema ${schema} and this program knows ${MIGRATIONS.length}. Use a newer release`);
    }
    db.exec('PRAGMA synchronous = FULL; PRAGMA fullfsync = ON');
    if (schema < MIGRATIONS.length) migrate(sql);
    return sql;
  } catch (cause) {
    db.close();
    throw new NodeError('unavailable', `Cannot open the node's data at ${path}: ${(cause as Error).message}`, {
      cause,
    });
  }
}

function schemaOf(sql: Sql): number {
  return (sql.get`PRAGMA user_version` as { user_version: number }).user_version;
}

function migrate(sql: Sql): void {
  enterWalMode(sql.db);
  transact(sql, 'IMMEDIATE', () => {
    // Read again under the lock: another process may have migrated meanwhile.
    for (const step of MIGRATIONS.slice(schemaOf(sql))) sql.db.exec(step);
    sql.db.exec(`PRAGMA user_version = ${MIGRATIONS.length}`);
  });
}

/** When two processes switch at once, SQLite fails one straight away instead of applying its busy timeout. */
function enterWalMode(db: DatabaseSyncInstance): void {
  for (const deadline = Date.now() + BUSY_TIMEOUT_MS; ; ) {
    try {
      db.exec('PRAGMA journal_mode = WAL');
      return;
    } catch (error) {
      if (!/locked/.test(String(error)) || Date.now() > deadline) throw error;
    }
  }
}
