import { StoreError } from '../errors.ts';

export type Value = string | number | Uint8Array | null;
export type Parameter = Value | readonly (string | number)[];

/**
 * Runs PostgreSQL's spelling of SQL: `$1`, `FOR UPDATE`, and for a list `= ANY($1)` or
 * `unnest($1::text[]) AS name (value)`. The SQLite driver translates those, and obeys an `INDEXED BY` written as a
 * comment, for where it would rather scan a tenant's rows than use a partial index.
 */
export interface Sql {
  query<Row>(text: string, ...parameters: Parameter[]): Promise<Row[]>;
}

export type ColumnType = 'int' | 'text' | 'bytes';
export type Columns = Record<string, ColumnType>;
export type RowOf<C extends Columns> = {
  [Name in keyof C]: { int: number; text: string; bytes: Uint8Array }[C[Name]] | null;
};

/** One kind of write, which a driver applies to many rows at once. */
export interface Write<C extends Columns = Columns> {
  verb: 'insert' | 'update' | 'delete';
  table: string;
  columns: C;
  /** The columns that find the row to update or delete. */
  key: readonly string[];
}

export interface Session extends Sql {
  /** Runs several statements that take no parameters. */
  script(text: string): Promise<void>;
  /** Queues a write until `flush` or the commit. Queued writes are unordered, so no two may touch one row. */
  defer<C extends Columns>(write: Write<C>, row: NoInfer<RowOf<C>>): void;
  flush(): Promise<void>;
}

/** The SQL that differs between SQLite and PostgreSQL. */
export interface Dialect {
  name: 'sqlite' | 'postgres';
  text: string;
  bytes: string;
  /** Follows a table of small rows that are best kept in the order of their key. */
  clustered: string;
  /** Gives a row if the table named by `$1` exists. */
  findTable: string;
  /** Keeps other starters out until the transaction ends. */
  lockSchema: string;
}

export interface Snapshot extends Sql {
  close(): Promise<void>;
}

/** `Driver.query` sees only what is committed and synced. */
export interface Driver extends Sql {
  dialect: Dialect;
  /** The file that the journal is copied to, if it is. */
  journalFile?: string;
  /** Resolves once the commit is on disk. `work` may be rolled back and run again. */
  transaction<T>(work: (session: Session) => Promise<T>): Promise<T>;
  /** The database as it is now, kept consistent until it is closed. */
  snapshot(): Promise<Snapshot>;
  /** Tells this database from its copies, which hold the same rows. */
  instance(): Promise<string>;
  /** For a server. Keeps a disk reserve, and refuses if another server has the data directory. */
  claim(): void;
  /** Removes overwritten bytes from the database's files, as far as the database allows. */
  scrub(): Promise<void>;
  close(): Promise<void>;
}

/** The database was reached and refused a statement. Nothing of the transaction was kept. */
export class StatementError extends StoreError {
  constructor(cause: unknown) {
    super('internal', 'The database refused a statement.', { cause });
  }
}

/** The cause of a `StatementError` for a body that was refused to keep the disk reserve. */
export class DiskFullError extends Error {
  constructor() {
    super('The disk is full. No vCon is stored until it has room again.');
  }
}

export const unreachable = (cause: unknown) => new StoreError('unavailable', 'The database is unavailable.', { cause });

/** The deferred writes of one transaction. */
export class WriteQueue {
  /** Whether the transaction has queued a vCon's body, which is the first thing refused when the disk is full. */
  addsBodies = false;
  #rows = new Map<Write, RowOf<Columns>[]>();

  readonly defer = (write: Write, row: RowOf<Columns>): void => {
    this.addsBodies ||= write.verb === 'insert' && (write.table === 'versions' || write.table === 'chunks');
    const rows = this.#rows.get(write);
    if (rows) rows.push(row);
    else this.#rows.set(write, [row]);
  };

  take(): [Write, RowOf<Columns>[]][] {
    const queued = [...this.#rows];
    this.#rows.clear();
    return queued;
  }
}

/** The `SET` and `WHERE` clauses of a write, given how the dialect refers to a column's new value. */
export function clauses({ table, columns, key }: Write, newValue: (column: string) => string) {
  const changed = Object.keys(columns).filter((column) => !key.includes(column));
  return {
    set: changed.map((column) => `${column} = ${newValue(column)}`).join(', '),
    where: key.map((column) => `${table}.${column} = ${newValue(column)}`).join(' AND '),
  };
}

export async function inSnapshot<T>(driver: Driver, read: (sql: Sql) => Promise<T>): Promise<T> {
  const snapshot = await driver.snapshot();
  try {
    return await read(snapshot);
  } finally {
    await snapshot.close();
  }
}
