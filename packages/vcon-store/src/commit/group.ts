import { setImmediate as nextTurn } from 'node:timers/promises';
import { hasCode, StoreError } from '../errors.ts';
import { tenantNumber } from '../ids.ts';
import { Lookups } from './lookups.ts';
import type { TenantTransaction } from './tenant-transaction.ts';
import { type Database, requireLocked, transact } from './transaction.ts';

/** One request's share of a commit. It may run more than once, so it acts only through the tenant transaction. */
export interface Job<Result, Loaded = undefined> {
  tenant: string;
  /**
   * What the job reads or changes. A batch does not see its own writes, so a job that follows a change waits for the
   * next.
   */
  subject?: string;
  changes?: boolean;
  /** How many bytes it writes. */
  weight?: number;
  load?(lookups: Lookups): Promise<Loaded>;
  /** If this throws a `StoreError`, only this job fails, and what it had recorded or deferred is still committed. */
  decide(tenantTx: TenantTransaction, loaded: Loaded): Result;
}

interface Pending {
  job: Job<unknown, unknown>;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

// These bound how long one commit holds the event loop and its tenants' locks.
const MAX_JOBS = 64;
const MAX_WEIGHT = 1024 * 1024;
const MAX_GATHERING_TURNS = 4;
/** A job of up to this weight never waits for a later commit because of heavier ones. */
const LIGHT_WEIGHT = MAX_WEIGHT / MAX_JOBS;

/**
 * Jobs that are ready together share one transaction and one sync, and none is answered before it.
 *
 * The shared commit never waits for a tenant's lock, which a frozen server may hold. A tenant that is locked elsewhere
 * gets a queue of its own, which does wait, for as long as it has jobs.
 */
export class GroupCommit {
  /** Commits so far, and the jobs that they carried. */
  readonly totals = { commits: 0, jobs: 0 };
  readonly database: Database;
  readonly #shared: CommitQueue;
  readonly #contended = new Map<string, CommitQueue>();

  constructor(database: Database) {
    this.database = database;
    this.#shared = new CommitQueue(database, this.totals, (pending) => this.#divert(pending));
  }

  run<Result, Loaded>(job: Job<Result, Loaded>): Promise<Result> {
    return new Promise((resolve, reject) => {
      const own = this.#contended.get(job.tenant);
      (own?.isBusy ? own : this.#shared).push({ job, resolve, reject });
    });
  }

  async idle(): Promise<void> {
    await this.#shared.idle();
    await Promise.all([...this.#contended.values()].map((queue) => queue.idle()));
  }

  #divert(pending: Pending): void {
    const { tenant } = pending.job;
    const known = this.#contended.get(tenant);
    const queue = known?.isBusy ? known : new CommitQueue(this.database, this.totals);
    queue.push(pending);
    if (queue === known) return;
    this.#contended.set(tenant, queue);
    void queue.idle().then(() => this.#contended.get(tenant) === queue && this.#contended.delete(tenant));
  }
}

/** Commits its jobs in batches, one batch at a time. */
class CommitQueue {
  readonly #database: Database;
  readonly #totals: GroupCommit['totals'];
  readonly #divert: ((pending: Pending) => void) | undefined;
  #queue: Pending[] = [];
  #draining: Promise<void> | undefined;

  /** `divert` is handed the jobs of tenants that are locked elsewhere. Without it, the queue waits for the lock. */
  constructor(database: Database, totals: GroupCommit['totals'], divert?: (pending: Pending) => void) {
    this.#database = database;
    this.#totals = totals;
    this.#divert = divert;
  }

  get isBusy(): boolean {
    return this.#draining !== undefined;
  }

  push(pending: Pending): void {
    this.#queue.push(pending);
    this.#draining ??= this.#drain();
  }

  async idle(): Promise<void> {
    await this.#draining;
  }

  async #drain(): Promise<void> {
    while (this.#queue.length > 0) {
      await this.#gather();
      await this.#commit(this.#takeBatch());
    }
    this.#draining = undefined;
  }

  /** Yields to the event loop for as long as that brings more jobs, to fill the batch without a timer. */
  async #gather(): Promise<void> {
    for (let turn = 0, seen = -1; turn < MAX_GATHERING_TURNS && seen < this.#queue.length; turn++) {
      seen = turn === 0 ? 0 : this.#queue.length;
      await nextTurn();
    }
  }

  #takeBatch(): Pending[] {
    const batch: Pending[] = [];
    const changed = new Set<string>();
    let weight = 0;
    this.#queue = this.#queue.filter((pending) => {
      const { job } = pending;
      if (batch.length === MAX_JOBS || ((job.weight ?? 0) > LIGHT_WEIGHT && weight >= MAX_WEIGHT)) return true;
      if (job.subject !== undefined) {
        const subject = job.tenant + job.subject;
        if (changed.has(subject)) return true;
        if (job.changes) changed.add(subject);
      }
      weight += job.weight ?? 0;
      batch.push(pending);
      return false;
    });
    return batch;
  }

  async #commit(batch: Pending[]): Promise<void> {
    try {
      const answers = await this.#attempt(batch);
      this.#totals.commits += 1;
      for (const [index, pending] of batch.entries()) {
        const answer = answers[index];
        if (!answer) {
          this.#divert?.(pending);
          continue;
        }
        this.#totals.jobs += 1;
        answer();
      }
    } catch (error) {
      if (hasCode(error, 'unavailable')) {
        // The commit may have happened, so it is not repeated. The queued jobs fail too, rather than each time out.
        for (const { reject } of [...batch, ...this.#queue.splice(0)]) reject(error);
      } else if (batch.length === 1) {
        batch[0]?.reject(error);
      } else {
        for (const pending of batch) await this.#commit([pending]);
      }
    }
  }

  /** Gives, for each job, the function that answers it; undefined if its tenant is locked elsewhere. */
  #attempt(batch: Pending[]): Promise<((() => void) | undefined)[]> {
    return transact(this.#database, async (tx) => {
      const tenants = [...new Set(batch.map(({ job }) => job.tenant))];
      const lookups = new Map(tenants.map((id) => [id, new Lookups(tx, tenantNumber(id))]));
      const [locked, ...loaded] = await settled([
        this.#divert ? tx.tryLockAll(tenants) : tx.lockAll(tenants),
        ...batch.map(({ job }) => job.load?.(lookups.get(job.tenant) as Lookups)),
      ]);
      return batch.map(({ job, resolve, reject }, index) => {
        if (this.#divert && !locked.has(job.tenant)) return undefined;
        try {
          const result = job.decide(requireLocked(locked, job.tenant), loaded[index]);
          return () => resolve(result);
        } catch (error) {
          if (error instanceof StoreError) return () => reject(error);
          throw error;
        }
      });
    });
  }
}

/** `Promise.all`, but no query is still running on the connection when it rejects. */
async function settled<const T extends unknown[]>(promises: T) {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}
