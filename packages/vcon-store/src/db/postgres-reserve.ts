import pg from 'pg';
import type { Sql } from './driver.ts';
import { Reserve } from './reserve.ts';

const PARTS = Array.from({ length: 8 }, (_, index) => `disk_reserve_${index}`);
/** A row of this size takes a page of its own, so a part is 2 MiB. */
const ROW_BYTES = 8000;
const ROWS = 256;

const SIZES = `SELECT name, pg_relation_size(to_regclass(name)) AS bytes FROM unnest($1::text[]) AS parts (name)`;

export const isDiskFull = (error: unknown) =>
  error instanceof Error && error.cause instanceof pg.DatabaseError && error.cause.code === '53100';

/** Unlogged tables of deleted rows, which take space but add nothing to the write-ahead log, a replica or a dump. */
export class PostgresReserve extends Reserve {
  /** From when the disk was found full until the reserve is whole again. */
  isNeeded = false;
  readonly #driver: Sql;
  readonly #script: (text: string) => Promise<void>;

  constructor(driver: Sql, script: (text: string) => Promise<void>) {
    super();
    this.#driver = driver;
    this.#script = script;
  }

  #sizes = () => this.#driver.query<{ name: string; bytes: number | null }>(SIZES, PARTS);

  /** Frees one part. False if none is left. */
  async spend(): Promise<boolean> {
    const part = (await this.#sizes()).find(({ bytes }) => bytes);
    if (part) await this.#script(`DROP TABLE IF EXISTS ${part.name}`);
    return part !== undefined;
  }

  protected async grow(): Promise<boolean> {
    const { name } = (await this.#sizes()).find(({ bytes }) => (bytes ?? 0) < ROWS * ROW_BYTES) ?? {};
    if (name === undefined) {
      this.isNeeded = false;
      return false;
    }
    await this.#script(`
      CREATE UNLOGGED TABLE IF NOT EXISTS ${name} (filler TEXT) WITH (autovacuum_enabled = false);
      ALTER TABLE ${name} ALTER filler SET STORAGE PLAIN;
      INSERT INTO ${name} SELECT repeat('.', ${ROW_BYTES}) FROM generate_series(1, ${ROWS});
      DELETE FROM ${name}`);
    return true;
  }
}
