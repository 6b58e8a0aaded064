import { type BackgroundLoop, startLoop } from '../background-loop.ts';
import type { Driver, Sql } from '../db/driver.ts';

// Leases outlive a killed holder, so they run on real time and never on the store's injected clock.
const TERM_MS = 30_000;
const RENEWAL_MS = 10_000;

/** A named lock shared between processes. It is renewed until released, and expires if its holder dies. */
export class Lease {
  readonly #driver: Driver;
  readonly #name: string;
  readonly #holder: string;
  #renewal: BackgroundLoop | undefined;

  constructor(driver: Driver, name: string, holder: string) {
    this.#driver = driver;
    this.#name = name;
    this.#holder = holder;
  }

  /** False if someone else holds it. */
  async take(): Promise<boolean> {
    const now = Date.now();
    const taken = await this.#driver.transaction((session) =>
      session.query(
        `INSERT INTO leases VALUES ($1, $2, $3)
         ON CONFLICT (name) DO UPDATE SET holder = $2, expires_at = $3 WHERE leases.holder = $2 OR leases.expires_at < $4
         RETURNING name`,
        this.#name,
        this.#holder,
        now + TERM_MS,
        now,
      ),
    );
    if (taken.length === 0) return false;
    this.#renewal ??= startLoop(() => this.take(), { intervalMs: RENEWAL_MS, delayMs: RENEWAL_MS });
    return true;
  }

  /** If the database cannot be told, the lease runs out by itself. */
  async release(): Promise<void> {
    await this.#renewal?.stop();
    await this.#driver
      .transaction((session) =>
        session.query(
          'DELETE FROM leases WHERE (name = $1 AND holder = $2) OR expires_at < $3',
          this.#name,
          this.#holder,
          Date.now(),
        ),
      )
      .catch(() => {});
  }
}

/** The holders of the leases named `<kind> <anything>`. */
export async function liveLeases(sql: Sql, kind: 'server' | 'snapshot'): Promise<string[]> {
  const rows = await sql.query<{ holder: string }>(
    'SELECT holder FROM leases WHERE name LIKE $1 AND expires_at >= $2',
    `${kind} %`,
    Date.now(),
  );
  return rows.map((row) => row.holder);
}
