import type { Driver } from '../db/driver.ts';
import { pause } from '../maintenance/pace.ts';

const PAGES_PER_STEP = 64;
/** After a rewrite, the next waits this many times as long as it took. */
const COOLDOWN_FACTOR = 10;

/**
 * FTS5 only marks the terms of a removed entry as deleted. Merging its segments into one, in short steps, is what
 * takes them off the disk. Its own `secure-delete` option would hold up every purge for tens of milliseconds a version.
 * PostgreSQL's vacuum does the same by itself.
 */
export async function compactTerms(driver: Driver, signal: AbortSignal): Promise<void> {
  if (driver.dialect.name !== 'sqlite') return;
  const started = Date.now();
  const [due] = await driver.query<{ removed: number }>(
    'SELECT removed FROM search_removals WHERE removed > compacted AND resting_until <= $1',
    started,
  );
  if (!due) return;

  // A negative number starts a merge of all segments, and a positive one goes on with it.
  for (let pages = -PAGES_PER_STEP; await merge(driver, pages); pages = PAGES_PER_STEP) {
    if (signal.aborted) return;
    await pause();
  }
  const restingUntil = Date.now() + COOLDOWN_FACTOR * (Date.now() - started);
  await driver.transaction((session) =>
    session.query('UPDATE search_removals SET compacted = $1, resting_until = $2', due.removed, restingUntil),
  );
  await driver.scrub();
}

/** Whether there was any merging to do, which FTS5 shows by changing two rows or more. */
function merge(driver: Driver, pages: number): Promise<boolean> {
  return driver.transaction(async (session) => {
    const changes = async () => (await session.query<{ n: number }>('SELECT total_changes() AS n'))[0]?.n ?? 0;
    const before = await changes();
    await session.query("INSERT INTO search_terms (search_terms, rank) VALUES ('merge', CAST($1 AS INTEGER))", pages);
    return (await changes()) - before >= 2;
  });
}
