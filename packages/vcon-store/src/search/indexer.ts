import { openTenants } from '../admin/tenants.ts';
import type { Context } from '../context.ts';
import type { Tenant } from '../crypto/tenant.ts';
import type { Session } from '../db/driver.ts';
import { pause } from '../maintenance/pace.ts';
import type { RequestScope } from '../memory/budget.ts';
import { yieldIfDue } from '../scheduler.ts';
import { parseVersion } from '../vcons/scan.ts';
import { walkVersions } from '../vcons/walk.ts';
import { compactTerms } from './compact.ts';
import { indexSql } from './dialects.ts';
import { editionOf, TermKey } from './term-key.ts';

export interface Indexing {
  /** Versions that were added to an index. */
  indexed: number;
  /** One error for each tenant whose index is not up to date. Its searches are slower meanwhile, and still right. */
  failures: unknown[];
}

interface Progress {
  tenant: number;
  edition: string;
  indexed_through: number;
}

/** The edition of an index that is being emptied. No search asks for it. */
const RETIRED = '';
// These bound how long one commit holds SQLite, and with it the event loop.
const TERMS_PER_COMMIT = 10_000;
const MAX_TERMS = 30_000;
const REMOVALS_PER_COMMIT = 32;
const HASHES_PER_YIELD = 200;

/**
 * Brings every tenant's index in line with its setting, its key and its versions. Each step is one commit that also
 * says how far it got, so a crash loses one step, and any number of servers may do this at once.
 */
export async function updateIndexes(context: Context, signal: AbortSignal): Promise<Indexing> {
  const { driver, keyring } = context;
  const result: Indexing = { indexed: 0, failures: [] };
  const keys = new Map<Tenant, TermKey>();
  const failed = new Set<string>();

  /** Whether there may be more to do. */
  async function step(tenant: Tenant, progress: Progress | undefined): Promise<boolean> {
    const edition = tenant.profile.search === 'index' ? editionOf(tenant) : undefined;
    if (progress && progress.edition !== edition) return retireSome(context, progress);
    if (!edition) return false;
    if (!progress) {
      const begin = 'INSERT INTO search_progress VALUES ($1, $2, 0) ON CONFLICT DO NOTHING';
      await driver.transaction((session) => session.query(begin, tenant.number, edition));
      return true;
    }
    const key = keys.get(tenant) ?? new TermKey(tenant);
    keys.set(tenant, key);
    const { entries, isFull } = await nextEntries(
      { ...context, tenant: tenant.id, signal },
      key,
      progress.indexed_through,
    );
    if (entries.size > 0 && (await addEntries(context, progress, entries))) result.indexed += entries.size;
    return isFull;
  }

  // A step for each tenant in turn, so that a long build holds up nobody else's index.
  for (let isBusy = true; isBusy && !signal.aborted; ) {
    isBusy = false;
    const rows = await driver.query<Progress>('SELECT * FROM search_progress');
    const progress = new Map(rows.map((row) => [row.tenant, row]));
    for (const tenant of await openTenants(driver, keyring)) {
      if (failed.has(tenant.id) || signal.aborted) continue;
      try {
        if (await step(tenant, progress.get(tenant.number))) isBusy = true;
      } catch (error) {
        failed.add(tenant.id);
        if (!signal.aborted) result.failures.push(error);
      }
    }
    await compactTerms(driver, signal);
    if (isBusy) await pause();
  }
  return result;
}

/** The terms of the next versions, by seq. Hidden versions are among them, since a restore can bring one back. */
async function nextEntries(context: Context & RequestScope & { tenant: string }, key: TermKey, after: number) {
  const entries = new Map<number, string>();
  let terms = 0;
  for await (const { tenant, rows } of walkVersions(context, { after })) {
    for (const row of rows) {
      await yieldIfDue(context);
      const words = await parseVersion(context, tenant, row, 'terms', MAX_TERMS);
      const numbers = words ? await numbersOf(words, key, tenant.id) : [key.anything];
      entries.set(row.seq, ` ${numbers.join(' ')} `);
      terms += numbers.length + 1;
      if (terms >= TERMS_PER_COMMIT) return { entries, isFull: true };
    }
  }
  return { entries, isFull: false };
}

/** Sorted, so that an entry does not tell in which order its words were said. */
async function numbersOf(terms: string[], key: TermKey, tenant: string): Promise<Uint32Array> {
  const numbers = new Uint32Array(terms.length);
  for (const [at, term] of terms.entries()) {
    numbers[at] = key.numberOf(term);
    if (at % HASHES_PER_YIELD === 0) await yieldIfDue({ tenant });
  }
  return numbers.sort();
}

/** Compare-and-set on a tenant's progress. False if another server has changed it. */
async function advance(session: Session, from: Progress, edition: string, through: number): Promise<boolean> {
  const moved = await session.query(
    `UPDATE search_progress SET edition = $4, indexed_through = $5
     WHERE tenant = $1 AND edition = $2 AND indexed_through = $3 RETURNING tenant`,
    ...[from.tenant, from.edition, from.indexed_through, edition, through],
  );
  return moved.length > 0;
}

function addEntries({ driver }: Context, progress: Progress, entries: Map<number, string>): Promise<boolean> {
  return driver.transaction(async (session) => {
    if (!(await advance(session, progress, progress.edition, Math.max(...entries.keys())))) return false;
    await session.query(indexSql(driver.dialect).insert, progress.tenant, JSON.stringify(Object.fromEntries(entries)));
    return true;
  });
}

async function retireSome({ driver }: Context, progress: Progress): Promise<true> {
  await driver.transaction(async (session) => {
    if (!(await advance(session, progress, RETIRED, 0))) return;
    const removed = await session.query(
      `DELETE FROM search_entries WHERE tenant = $1 AND seq IN
         (SELECT seq FROM search_entries WHERE tenant = $1 ORDER BY seq LIMIT $2) RETURNING seq`,
      progress.tenant,
      REMOVALS_PER_COMMIT,
    );
    if (removed.length === 0) await session.query('DELETE FROM search_progress WHERE tenant = $1', progress.tenant);
  });
  return true;
}
