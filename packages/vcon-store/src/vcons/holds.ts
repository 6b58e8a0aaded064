import type { Lookups } from '../commit/lookups.ts';
import type { TenantTransaction } from '../commit/tenant-transaction.ts';
import type { TenantContext } from '../context.ts';
import type { Tenant } from '../crypto/tenant.ts';
import * as tables from '../db/tables.ts';
import { StoreError } from '../errors.ts';
import { random } from '../ids.ts';
import { appendToJournal } from '../journal/entry.ts';
import { findWaiting, type Waiting } from '../retention/waiting.ts';
import { formatTime, type Micros } from '../time.ts';
import { kept, onVcon, type Recorder, VCON, type VconRow } from './vcon.ts';

const MAX_REASON_LENGTH = 1000;
const MAX_HOLDS = 100;

export interface HoldRow {
  uuid: string;
  id: string;
  seq: number;
  author: string;
  placed_at: Micros;
  reason: Uint8Array | null;
  released_at: Micros | null;
}

export interface Hold {
  /** The id of the key that placed it, or `cli`. */
  author: string;
  id: string;
  placed_at: string;
  reason: string | null;
}

export interface Placed {
  /** Its id. */
  hold: string;
  /** How many the vCon now has. */
  holds: number;
}

export interface Released {
  /** How many the vCon still has. */
  holds: number;
  waiting?: Waiting;
}

const setHeld = tables.vcons.update('held');
const setReleased = tables.holds.update('released_at', 'reason');

export const reasonPurpose = (uuid: string) => `hold ${uuid}`;

/** The id that the migration to schema 3 gives a vCon's one hold. It is the same in every copy of the store. */
export const migratedHoldId = (uuid: string) => uuid.replaceAll('-', '').slice(16);

export const isInForce = (hold: HoldRow) => hold.released_at === null;

export const lastRelease = (holds: HoldRow[]) =>
  holds.reduce((last, hold) => Math.max(last, hold.released_at ?? 0), 0) || null;

/** Released ones too, oldest first. */
export async function holdsOf(lookups: Pick<Lookups, 'query'>, uuid: string): Promise<HoldRow[]> {
  return lookups.query<HoldRow>('SELECT * FROM holds WHERE tenant = $1 AND uuid = $2 ORDER BY seq', uuid);
}

export function describeHold(tenant: Tenant, { author, id, placed_at, reason, uuid }: HoldRow): Hold {
  return {
    author,
    id,
    placed_at: formatTime(placed_at),
    reason: reason && tenant.unwrapText(reason, reasonPurpose(uuid)),
  };
}

interface Holding {
  vcon: VconRow | undefined;
  holds: HoldRow[];
  tenantTx: TenantTransaction;
  record: Recorder;
}

export function onHolds<Result>(
  context: TenantContext,
  uuid: string,
  action: 'hold' | 'release',
  decide: (holding: Holding) => Result,
): Promise<Result> {
  return onVcon(context, uuid, {
    action,
    changes: true,
    load: (lookups) => Promise.all([lookups.find(VCON, uuid), holdsOf(lookups, uuid)]),
    decide: ([[vcon], holds], record, tenantTx) => decide({ vcon, holds, tenantTx, record }),
  });
}

export interface NewHold {
  uuid: string;
  /** Its id. */
  hold: string;
  author: string;
  reason: string | null;
  /** Now, if absent. */
  placedAt?: Micros;
}

export function addHold({ tenantTx, record }: Holding, { uuid, hold, author, reason, placedAt }: NewHold): void {
  const { seq, at } = record(204, undefined, undefined, { hold });
  const tenant = tenantTx.tenant.number;
  const placed_at = placedAt ?? at;
  const sealed = reason === null ? null : tenantTx.tenant.wrapText(reason, reasonPurpose(uuid));
  tenantTx.defer(tables.holds.insert, {
    tenant,
    uuid,
    id: hold,
    seq,
    author,
    placed_at,
    reason: sealed,
    released_at: null,
  });
  tenantTx.defer(setHeld, { tenant, uuid, held: 1 });
  appendToJournal(tenantTx, { kind: 'hold', uuid, hold, author, placedAt: placed_at, reason });
}

/** The row stays, without its reason, because the wait is counted from its release. */
export function endHold({ tenantTx, record, holds }: Holding, { uuid, id }: HoldRow): void {
  const { at } = record(204, undefined, undefined, { hold: id });
  const tenant = tenantTx.tenant.number;
  tenantTx.defer(setReleased, { tenant, uuid, id, released_at: at, reason: null });
  if (holds.filter(isInForce).length === 1) tenantTx.defer(setHeld, { tenant, uuid, held: 0 });
  appendToJournal(tenantTx, { kind: 'release', uuid, hold: id });
}

const comparable = (reason: string | null) => (reason ?? '').trim().normalize();

/** Adds a hold, unless one with the same reason is in force. Having no reason counts as one reason. */
export function placeHold(context: TenantContext, uuid: string, reason = ''): Promise<Placed> {
  return onHolds(context, uuid, 'hold', (holding) => {
    if (reason.length > MAX_REASON_LENGTH) {
      throw new StoreError('invalid-body', `A hold's reason is at most ${MAX_REASON_LENGTH} characters.`);
    }
    kept(holding.vcon);
    const { tenant } = holding.tenantTx;
    const inForce = holding.holds.filter(isInForce);
    const same = inForce.find((hold) => comparable(describeHold(tenant, hold).reason) === comparable(reason));
    if (same) {
      holding.record(204, undefined, undefined, { hold: same.id });
      return { hold: same.id, holds: inForce.length };
    }
    if (inForce.length >= MAX_HOLDS) throw new StoreError('invalid-body', `A vCon has at most ${MAX_HOLDS} holds.`);
    const hold = random(8).toString('hex');
    addHold(holding, { uuid, hold, author: context.actor, reason: comparable(reason) ? reason : null });
    return { hold, holds: inForce.length + 1 };
  });
}

/** Releases the hold named, or else the only one. Doing so again changes nothing. */
export async function releaseHold(context: TenantContext, uuid: string, id?: string): Promise<Released> {
  const holds = await onHolds(context, uuid, 'release', (holding) => {
    kept(holding.vcon);
    const inForce = holding.holds.filter(isInForce);
    if (id === undefined && inForce.length > 1) {
      const ids = inForce.map((hold) => hold.id).join(', ');
      const advice = `List the vCon's holds to see their reasons, and pass one as hold: ${ids}.`;
      throw new StoreError('several-holds', `Nothing was released. ${advice}`);
    }
    const hold = id === undefined ? inForce[0] : holding.holds.find((other) => other.id === id);
    if (id !== undefined && !hold) throw new StoreError('unknown-hold', 'The vCon has no hold with this id.');
    if (hold && isInForce(hold)) {
      endHold(holding, hold);
      return inForce.length - 1;
    }
    holding.record(204, undefined, undefined, hold && { hold: hold.id });
    return inForce.length;
  });
  const waiting = holds === 0 && (await findWaiting(context, uuid));
  return { holds, ...(waiting && { waiting }) };
}

export function listHolds(context: TenantContext, uuid: string): Promise<Hold[]> {
  return onVcon(context, uuid, {
    action: 'legal_holds',
    load: (lookups) => Promise.all([lookups.find(VCON, uuid), holdsOf(lookups, uuid)]),
    decide([[vcon], holds], record, tenantTx) {
      kept(vcon);
      const inForce = holds.filter(isInForce).map((hold) => describeHold(tenantTx.tenant, hold));
      record(200);
      return inForce;
    },
  });
}
