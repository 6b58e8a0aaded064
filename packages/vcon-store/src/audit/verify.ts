import { createHash, createHmac } from 'node:crypto';
import type { TenantRow } from '../commit/tenant-transaction.ts';
import type { Tenant } from '../crypto/tenant.ts';
import type { Sql } from '../db/driver.ts';
import { StoreError } from '../errors.ts';
import type { LongJob } from '../maintenance/pace.ts';
import { yieldIfDue } from '../scheduler.ts';
import { purgeSeqOf } from '../vcons/version.ts';
import { type AuditRow, COUNTED, countIsGenuine, FIRST_STATE, link, STORED } from './chain.ts';
import type { Fault } from './fault.ts';
import { Safeguards } from './safeguards.ts';

export interface Verification {
  /** To keep elsewhere and pass to a later verification. Null unless the log is intact. */
  checkpoint: string | null;
  /** The first one found. */
  fault: Fault | null;
  intact: boolean;
  /** How many records were verified, counting from the first. */
  records: number;
}

export interface VerifyOptions extends LongJob {
  checkpoint?: string | undefined;
}

interface JoinedRow extends AuditRow {
  kept_id: string | null;
  kept_uuid: string | null;
  kept_at: number | null;
  wrapped: Uint8Array | null;
}

const SLICE = 250;
const ROWS_PER_YIELD = 50;
const CHECKPOINT = /^1\.(\d{1,15})\.(\d{1,15})\.[\w-]{43}$/;

/** A digest of a log up to one seq: its last MAC, and the counts that could no longer rise by then. */
class Checkpoint {
  readonly seq: number;
  readonly #openFrom: number;
  readonly #digest = createHash('sha256');

  constructor(seq: number, openFrom: number) {
    this.seq = seq;
    this.#openFrom = openFrom;
  }

  static parse(text: string): Checkpoint {
    const [, seq, openFrom] = CHECKPOINT.exec(text) ?? [];
    if (seq) return new Checkpoint(Number(seq), Number(openFrom));
    throw new StoreError('bad-query', 'checkpoint must be one that an earlier verification gave.');
  }

  follow(row: AuditRow): void {
    if (row.kind === COUNTED && row.seq < this.#openFrom) this.#digest.update(`${row.seq} ${row.count},`);
    if (row.seq === this.seq) this.#digest.update(row.mark);
  }

  format(key: Uint8Array): string {
    const prefix = `1.${this.seq}.${this.#openFrom}`;
    const proof = createHmac('sha256', key).update(`checkpoint ${prefix}`).update(this.#digest.digest());
    return `${prefix}.${proof.digest('base64url')}`;
  }
}

/** The records in a slice whose version is neither kept as recorded nor accounted for by a purge. */
async function unaccountedFor(sql: Sql, tenant: number, rows: JoinedRow[]): Promise<Set<JoinedRow>> {
  const isKept = (row: JoinedRow) =>
    row.kept_id === row.version && row.kept_uuid === row.target && row.kept_at === row.at;
  const absent = rows.filter((row) => row.kind === STORED && !isKept(row));
  const purges = await sql.query<{ version: string }>(
    "SELECT version FROM audit WHERE tenant = $1 AND seq = ANY($2) AND action = 'purge'",
    tenant,
    absent.map((row) => purgeSeqOf(row.wrapped)),
  );
  const purged = new Set<string | null>(purges.map((purge) => purge.version));
  return new Set(absent.filter((row) => !purged.has(row.version)));
}

/** Walks a log from its first record. `sql` must be a snapshot. */
export async function verifyLog(sql: Sql, tenant: Tenant, options: VerifyOptions): Promise<Verification> {
  const { number, chainKey } = tenant;
  const job = { tenant: tenant.id, signal: options.signal };
  const [head] = (await sql.query('SELECT * FROM tenants WHERE tenant = $1', number)) as [TenantRow];
  const given = options.checkpoint?.trim();
  const earlier = given === undefined ? undefined : Checkpoint.parse(given);
  const latest = new Checkpoint(head.log_seq, head.open_from);
  const safeguards = new Safeguards();
  let records = 0;
  let state = FIRST_STATE;
  let lostVersion: Fault | undefined;
  const broken = (fault: Fault): Verification => ({ checkpoint: null, fault, intact: false, records });
  const brokenAtNext = (kind: Fault['kind'], what: string) =>
    broken({ detail: `Record ${records + 1} ${what}.`, kind, seq: records + 1 });

  for (let more = true; more; ) {
    await yieldIfDue(job);
    const rows = await sql.query<JoinedRow>(
      `SELECT a.*, v.id AS kept_id, v.uuid AS kept_uuid, v.stored_at AS kept_at, k.wrapped FROM audit a
       LEFT JOIN versions v ON a.kind = 2 AND v.tenant = a.tenant AND v.seq = a.seq
       LEFT JOIN data_keys k ON a.kind = 2 AND v.id IS NULL AND k.tenant = a.tenant AND k.seq = a.seq
       WHERE a.tenant = $1 AND a.seq > $2 ORDER BY a.seq LIMIT $3`,
      number,
      records,
      SLICE,
    );
    const withoutVersion = await unaccountedFor(sql, number, rows);
    for (const row of rows) {
      if (records % ROWS_PER_YIELD === 0) await yieldIfDue(job);
      if (row.seq !== records + 1) return brokenAtNext('removed', 'is missing');
      const next = link(chainKey, state, row);
      if (!next.mac.equals(row.mark)) return brokenAtNext('changed', 'was changed, or moved from another place');
      if (row.kind === COUNTED && !countIsGenuine(chainKey, row)) return brokenAtNext('changed', 'has a false count');
      if (withoutVersion.has(row)) {
        const detail = `Record ${row.seq} stored version ${row.version}, which is neither kept as stored nor purged.`;
        lostVersion ??= { detail, kind: 'version', seq: row.seq };
      }
      earlier?.follow(row);
      latest.follow(row);
      safeguards.follow(row);
      state = next.state;
      records += 1;
    }
    options.onProgress?.(records, head.log_seq);
    more = rows.length === SLICE;
  }

  if (records !== head.log_seq || Buffer.compare(state, head.log_state) !== 0) {
    return brokenAtNext('removed', 'and any after it were cut off, or the head of the log was changed');
  }
  if (earlier && earlier.seq > records) {
    return brokenAtNext('rolled-back', `is missing, though the checkpoint saw ${earlier.seq} records`);
  }
  if (earlier && earlier.format(chainKey) !== given) {
    const detail = `Records 1 to ${earlier.seq} are not those that the checkpoint saw, or it is another log's.`;
    return broken({ detail, kind: 'rolled-back', seq: earlier.seq });
  }
  // Last, because a tampered purge record would look like a lost version too.
  const fault = lostVersion ?? (await safeguards.findUndone(sql, number));
  if (fault) return broken(fault);
  return { checkpoint: latest.format(chainKey), fault: null, intact: true, records };
}
