import type { Parameter, Sql } from '../db/driver.ts';

/** A query for many keys of one tenant: `$1` is the tenant's number and `$2` the keys. */
export interface Lookup<Row> {
  text: string;
  keyOf(row: Row): string;
}

/** Batches the lookups of a commit's jobs, so that each kind of lookup is one query per tenant. */
export class Lookups {
  readonly #sql: Sql;
  readonly #tenant: number;
  readonly #gathering = new Map<Lookup<unknown>, { keys: Set<string>; rows: Promise<unknown[]> }>();

  constructor(sql: Sql, tenant: number) {
    this.#sql = sql;
    this.#tenant = tenant;
  }

  async find<Row>(lookup: Lookup<Row>, key: string): Promise<Row[]> {
    let gathered = this.#gathering.get(lookup);
    if (!gathered) {
      const keys = new Set<string>();
      const rows = Promise.resolve().then(() => {
        this.#gathering.delete(lookup);
        return this.#sql.query(lookup.text, this.#tenant, [...keys]);
      });
      gathered = { keys, rows };
      this.#gathering.set(lookup, gathered);
    }
    gathered.keys.add(key);
    return ((await gathered.rows) as Row[]).filter((row) => lookup.keyOf(row) === key);
  }

  /** A query of one job's own. `$1` is the tenant's number. */
  query<Row>(text: string, ...parameters: Parameter[]): Promise<Row[]> {
    return this.#sql.query<Row>(text, this.#tenant, ...parameters);
  }
}
