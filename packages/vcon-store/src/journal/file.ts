import { existsSync, mkdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Sql } from '../db/driver.ts';
import { Connection, privateFile, retryWhileBusy } from '../db/sqlite.ts';
import { SetupError } from '../errors.ts';
import type { SealedEntry } from './entry.ts';

const FORMAT = 1;
const SLICE = 500;

const SCHEMA = `
  -- diverged is 1 from when the database was seen to go back in time, until it has every entry again.
  CREATE TABLE IF NOT EXISTS about (format INTEGER PRIMARY KEY, store TEXT NOT NULL, diverged INTEGER NOT NULL);
  CREATE TABLE IF NOT EXISTS entries (id TEXT PRIMARY KEY, tenant INTEGER NOT NULL, sealed BLOB NOT NULL) WITHOUT ROWID;
  -- The last entry copied from each log.
  CREATE TABLE IF NOT EXISTS heads (log INTEGER PRIMARY KEY, seq INTEGER NOT NULL, id TEXT NOT NULL);`;

interface Position {
  log: number;
  seq: number;
  id: string;
}

export const journalFileIn = (folder: string, store: string) => join(folder, `journal-${store}.sqlite`);

const inodeOf = (path: string) => statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;

/** The journal apart from the data: every entry that the store ever had, whatever became of its database. */
export class JournalFile {
  readonly path: string;
  readonly #connection: Connection;
  readonly #inode: bigint | undefined;

  private constructor(path: string) {
    this.path = path;
    this.#connection = new Connection(path);
    this.#inode = inodeOf(path);
  }

  /** Refuses a file that is not this store's journal. With `create`, makes a missing one. */
  static async open(path: string, store: string, { create = false } = {}): Promise<JournalFile> {
    const refusal = (fault: string, cause?: unknown) =>
      new SetupError('bad-journal', `The journal ${path} ${fault}.`, { cause });
    if (!create && !existsSync(path)) throw refusal('is missing');
    if (create) mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    const file = new JournalFile(privateFile(path));
    try {
      const { query, database } = file.#connection;
      if (create && (await query('SELECT 1 FROM sqlite_schema')).length === 0) {
        await file.#write(() =>
          database.exec(`${SCHEMA} INSERT OR IGNORE INTO about VALUES (${FORMAT}, '${store}', 0)`),
        );
      }
      const [about] = await query<{ format: number; store: string }>('SELECT format, store FROM about');
      if (about?.format !== FORMAT) throw refusal('was made by a newer vcon-server');
      if (about.store !== store) throw refusal("is another store's");
      return file;
    } catch (error) {
      file.close();
      throw error instanceof SetupError
        ? error
        : refusal('cannot be read. If it is damaged, move it away to go on without it', (error as Error).cause);
    }
  }

  /** False once the file has been deleted, moved or replaced, after which writing to it is of no use. */
  isAtPath(): boolean {
    return inodeOf(this.path) === this.#inode;
  }

  /** Copies the entries that are new in these logs, or in all. True if the database has been seen to go back in time. */
  async copyFrom(sql: Sql, logs?: number[]): Promise<boolean> {
    const known = await this.#connection.query<Position>('SELECT log, seq, id FROM heads');
    let heads = known.filter(({ log }) => !logs || logs.includes(log));
    const ids = heads.map(({ id }) => id);
    const found = await sql.query<Position>('SELECT log, seq, id FROM journal WHERE id = ANY($1)', ids);
    const positions = new Set(found.map(({ log, seq, id }) => `${log} ${seq} ${id}`));
    if (heads.some(({ log, seq, id }) => !positions.has(`${log} ${seq} ${id}`))) {
      await this.#write(() => this.#connection.database.exec('UPDATE about SET diverged = 1; DELETE FROM heads'));
      heads = [];
    }

    const copied = new Map(heads.map(({ log, seq }) => [log, seq]));
    const latest = logs?.map((log) => ({ log, seq: Infinity })) ?? (await latestSeqs(sql));
    for (const { log, seq } of latest) {
      const after = copied.get(log) ?? -1;
      if (seq !== null && seq > after) await this.#copyLog(sql, log, after);
    }
    return (await this.#connection.query('SELECT 1 FROM about WHERE diverged = 1')).length > 0;
  }

  async #copyLog(sql: Sql, log: number, after: number): Promise<void> {
    for (let last: Position = { log, seq: after + 1, id: '' }, more = true; more; ) {
      const rows = await sql.query<Position & SealedEntry>(
        'SELECT * FROM journal WHERE log = $1 AND (seq, id) > ($2, $3) ORDER BY seq, id LIMIT $4',
        log,
        last.seq,
        last.id,
        SLICE,
      );
      last = rows.at(-1) ?? last;
      more = rows.length === SLICE;
      if (last.id === '') return;
      await this.#write(() => {
        const insert = this.#connection.prepared('INSERT OR IGNORE INTO entries VALUES ($1, $2, $3)');
        for (const { id, tenant, sealed } of rows) insert.run(id, tenant, sealed);
        // Entries can share a seq, so the head moves only once the log is copied to its end.
        if (!more)
          this.#connection.prepared('INSERT OR REPLACE INTO heads VALUES ($1, $2, $3)').run(log, last.seq, last.id);
      });
    }
  }

  /** The entries that a database does not have. */
  async missingFrom(sql: Sql): Promise<SealedEntry[]> {
    const missing: SealedEntry[] = [];
    for (let after: string | undefined = ''; after !== undefined; ) {
      const entries: SealedEntry[] = await this.#connection.query(
        'SELECT * FROM entries WHERE id > $1 ORDER BY id LIMIT $2',
        after,
        SLICE,
      );
      const ids = entries.map(({ id }) => id);
      const rows = await sql.query<{ id: string }>('SELECT id FROM journal WHERE id = ANY($1)', ids);
      const present = new Set(rows.map(({ id }) => id));
      missing.push(...entries.filter(({ id }) => !present.has(id)));
      after = entries[SLICE - 1]?.id;
    }
    return missing;
  }

  /** Whether a database has more entries than this file. */
  async isShorterThan(sql: Sql): Promise<boolean> {
    const [here] = await this.#connection.query<{ size: number }>('SELECT count(*) AS size FROM entries');
    const [there] = await sql.query<{ size: number }>('SELECT count(*) AS size FROM journal');
    return (here?.size ?? 0) < (there?.size ?? 0);
  }

  markConverged(): Promise<void> {
    return this.#write(() => this.#connection.database.exec('UPDATE about SET diverged = 0'));
  }

  /** One synchronous transaction, started over while another process has the file. */
  #write(change: () => void): Promise<void> {
    const { database } = this.#connection;
    return retryWhileBusy(() => {
      try {
        database.exec('BEGIN IMMEDIATE');
        change();
        database.exec('COMMIT');
      } finally {
        if (database.isTransaction) database.exec('ROLLBACK');
      }
    });
  }

  close(): void {
    this.#connection.close();
  }
}

const latestSeqs = (sql: Sql) =>
  sql.query<{ log: number; seq: number | null }>(
    'SELECT t.tenant AS log, (SELECT max(j.seq) FROM journal j WHERE j.log = t.tenant) AS seq FROM tenants t',
  );
