import type { AuditAction } from '../audit/actions.ts';
import {
  type AuditRow,
  COUNTED,
  countIsGenuine,
  countMac,
  type Detail,
  FIRST_STATE,
  link,
  PLAIN,
} from '../audit/chain.ts';
import { type Profile, Tenant } from '../crypto/tenant.ts';
import type { Session } from '../db/driver.ts';
import * as tables from '../db/tables.ts';
import { random } from '../ids.ts';
import { floorTo, MINUTE, type Micros } from '../time.ts';

export interface TenantRow {
  tenant: number;
  id: string;
  state: 'active' | 'removing' | 'removed';
  revision: number;
  log_seq: number;
  log_state: Uint8Array;
  /** Counts can rise only in records of this minute, from seq `open_from` on. */
  open_minute: Micros;
  open_from: number;
  /** How many data keys are wrapped under the current tenant key. */
  wraps: number;
  /** Purges since the tenant key last changed; for the server, removals since the master key did. */
  erasures: number;
  first_erasure_at: Micros | null;
  /** The clock at the last sweep, and the earliest that it has read since. 0 until the log has a record. */
  swept_at: Micros;
  earliest_at: Micros;
}

export interface Entry {
  actor: string;
  action: AuditAction;
  status: number | null;
  target?: string | null | undefined;
  version?: string | null | undefined;
  detail?: Detail | undefined;
}

/** A server whose clock is behind by less than this adds to the counters of the minute that another server began. */
const CLOCK_SKEW = 5 * MINUTE;

const saveRow = tables.tenants.update(
  'state',
  'revision',
  'log_seq',
  'log_state',
  'open_minute',
  'open_from',
  'wraps',
  'erasures',
  'first_erasure_at',
  'swept_at',
  'earliest_at',
);
const saveProfile = tables.profiles.update('sealed');
const saveCount = tables.audit.update('count', 'count_mark');

const newRevision = () => random(6).readUIntBE(0, 6);

/** Adds a tenant with an empty log. */
export function insertTenant(session: Session, tenant: Tenant): void {
  session.defer(tables.profiles.insert, { tenant: tenant.number, sealed: tenant.sealProfile() });
  session.defer(tables.tenants.insert, {
    tenant: tenant.number,
    id: tenant.id,
    state: 'active',
    revision: newRevision(),
    log_seq: 0,
    log_state: FIRST_STATE,
    open_minute: 0,
    open_from: 1,
    wraps: 0,
    erasures: 0,
    first_erasure_at: null,
    swept_at: 0,
    earliest_at: 0,
  });
}

/** One tenant, locked for one transaction: its keys, its row and the end of its audit log. */
export class TenantTransaction {
  tenant: Tenant;
  /** Saved when the transaction ends. */
  readonly row: TenantRow;
  readonly defer: Session['defer'];
  readonly now: () => Micros;
  readonly #lastSavedSeq: number;
  readonly #counted = new Set<AuditRow>();

  constructor(tenant: Tenant, row: TenantRow, session: Session, now: () => Micros) {
    this.tenant = tenant;
    this.row = row;
    this.defer = session.defer;
    this.now = now;
    this.#lastSavedSeq = row.log_seq;
  }

  record(entry: Entry, kind = PLAIN): AuditRow {
    const at = this.now();
    this.#advanceMinute(at);
    this.row.swept_at ||= at;
    this.row.earliest_at = Math.min(this.row.earliest_at || at, at);
    const row = this.#append(entry, kind, at);
    this.defer(tables.audit.insert, row);
    return row;
  }

  /**
   * Adds to this minute's counter for the same actor, action, status and target, or starts one. `recent` holds the
   * actor's stored counters.
   */
  count(entry: Entry, recent: AuditRow[], events = 1): void {
    this.#advanceMinute(this.now());
    const isSame = (row: AuditRow) =>
      row.seq >= this.row.open_from &&
      row.actor === entry.actor &&
      row.action === entry.action &&
      row.status === entry.status &&
      row.target === (entry.target ?? null);
    // Raising a count that was tampered with would give it a genuine MAC.
    const counter =
      [...this.#counted].find(isSame) ?? recent.find((row) => isSame(row) && countIsGenuine(this.tenant.chainKey, row));
    if (counter) counter.count += events;
    this.#counted.add(counter ?? { ...this.#append(entry, COUNTED, this.row.open_minute), count: events });
  }

  changeProfile(changes: Partial<Profile>, rootKey = this.tenant.rootKey): void {
    const { id, number, profile } = this.tenant;
    this.tenant = new Tenant(id, { ...profile, ...changes }, rootKey);
    this.row.revision = newRevision();
    this.defer(saveProfile, { tenant: number, sealed: this.tenant.sealProfile() });
  }

  noteErasure(): void {
    this.row.erasures += 1;
    this.row.first_erasure_at ??= this.now();
  }

  forgetErasures(): void {
    this.row.erasures = 0;
    this.row.first_erasure_at = null;
  }

  close(): void {
    for (const row of this.#counted) {
      row.count_mark = countMac(this.tenant.chainKey, row);
      if (row.seq > this.#lastSavedSeq) this.defer(tables.audit.insert, row);
      else this.defer(saveCount, row);
    }
    this.defer(saveRow, this.row);
  }

  #advanceMinute(now: Micros): void {
    const minute = floorTo(MINUTE, now);
    if (minute <= this.row.open_minute && minute > this.row.open_minute - CLOCK_SKEW) return;
    this.row.open_minute = minute;
    this.row.open_from = this.row.log_seq + 1;
  }

  #append({ actor, action, status, target = null, version = null, detail }: Entry, kind: number, at: Micros): AuditRow {
    const seq = ++this.row.log_seq;
    const { number: tenant, chainKey } = this.tenant;
    const row: AuditRow = {
      tenant,
      seq,
      kind,
      at,
      actor,
      action,
      target,
      version,
      status,
      count: 1,
      mark: FIRST_STATE,
      count_mark: null,
      detail: detail ? JSON.stringify(detail) : null,
    };
    ({ mac: row.mark, state: this.row.log_state } = link(chainKey, this.row.log_state, row));
    return row;
  }
}
