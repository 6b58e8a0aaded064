import type { TenantContext } from '../context.ts';
import { inSnapshot } from '../db/driver.ts';
import { checkLimit } from '../vcons/cursor.ts';
import { type Activity, type ActivityFilter, countActivity } from './activity.ts';
import { type AuditFilter, type AuditRecord, auditSlices } from './read.ts';
import { type AuditEvent, count, record, recorded, recordFailure } from './record.ts';
import { type Verification, type VerifyOptions, verifyLog } from './verify.ts';

export interface AuditQuery extends AuditFilter {
  /** 1 to 10000; 1000 if absent. */
  limit?: number | undefined;
}

/** One audit log, as one actor uses it. Writes made in the same turn of the event loop share a commit. */
export class AuditLog {
  readonly #context: TenantContext;

  constructor(context: TenantContext) {
    this.#context = context;
  }

  /** Writes one record for something that happened outside the store, such as a refusal for a missing scope. */
  record(event: AuditEvent): Promise<void> {
    return record(this.#context, event);
  }

  /**
   * Adds to this minute's counter of such events. Called before an operation is awaited, it joins that one's commit.
   */
  count(event: AuditEvent, events = 1): Promise<void> {
    return count(this.#context, event, events);
  }

  /** A page of the log. The read's own record follows the page. */
  read(query: AuditQuery = {}): Promise<AuditRecord[]> {
    return recorded(this.#context, { action: 'audit_read' }, async () => {
      const limit = checkLimit(query.limit ?? 1000, 10_000);
      const page: AuditRecord[] = [];
      for await (const records of auditSlices(this.#context, query, limit)) page.push(...records);
      return page;
    });
  }

  /** The log's events, counted over time. */
  activity(filter: ActivityFilter = {}): Promise<Activity> {
    return recorded(this.#context, { action: 'audit_read' }, () => countActivity(this.#context, filter));
  }

  /** Names the first record that was changed, removed or moved, and any version that is not as its record says. */
  async verify(options: VerifyOptions = {}): Promise<Verification> {
    const attempt = { action: 'audit_verify' } as const;
    const verification = await this.#verify({ ...options, signal: options.signal ?? this.#context.signal }).catch(
      (error) => recordFailure(this.#context, attempt, error),
    );
    // A tampered log may refuse new records. The fault is then reported anyway.
    await this.record({ ...attempt, status: 200 }).catch((error) => verification.intact && Promise.reject(error));
    return verification;
  }

  /** A verification holds a connection while it reads a whole log, so only a few run at once, and one per log. */
  #verify(options: VerifyOptions): Promise<Verification> {
    const { driver, keyring, tenant, verifications } = this.#context;
    const { signal } = options;
    const run = async () => {
      const release = await verifications.slots.acquire(tenant, 1, signal);
      return inSnapshot(driver, async (sql) => verifyLog(sql, await keyring.find(sql, tenant), options)).finally(
        release,
      );
    };
    return verifications.perLog.run(tenant, run, signal);
  }

  /** The whole log as it stands, in bounded memory. This leaves no record. */
  async *export(filter: AuditFilter = {}): AsyncGenerator<AuditRecord> {
    for await (const records of auditSlices(this.#context, filter)) yield* records;
  }
}
