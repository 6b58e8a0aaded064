import { createHmac } from 'node:crypto';
import type { Micros } from '../time.ts';

// The kinds of record, as stored in the column `kind`.
export const PLAIN = 0;
/** A counter of similar events in one minute. */
export const COUNTED = 1;
/** The record of a new version. The version's row has the same seq (position in the log). */
export const STORED = 2;

export interface AuditRow {
  tenant: number;
  seq: number;
  kind: number;
  at: Micros;
  actor: string;
  action: string;
  target: string | null;
  version: string | null;
  status: number | null;
  count: number;
  mark: Uint8Array;
  count_mark: Uint8Array | null;
  /** A `Detail`, as JSON. */
  detail: string | null;
}

/** Ids, periods and times that describe what was done. Never content, nor a client's own text. */
export type Detail = Record<string, string | number | null>;

export const parseDetail = (detail: string | null): Detail | undefined =>
  detail === null ? undefined : JSON.parse(detail);

const HALF = 16;

export const FIRST_STATE: Uint8Array = Buffer.alloc(HALF);

/**
 * Adds a record to a chain. Half of the hash stays with the record as its MAC, in the column `mark`. The other half is
 * the chain's state. Only the latest state is kept, so someone who cuts off the end of a log cannot make its head agree.
 */
export function link(key: Uint8Array, state: Uint8Array, row: Omit<AuditRow, 'mark' | 'count_mark'>) {
  const { seq, kind, at, actor, action, target, version, status, count, detail } = row;
  const fields = [seq, kind, at, actor, action, target, version, status, kind === COUNTED ? null : count];
  // Only if there is one, so that records from before schema 3 keep their MACs.
  if (detail !== null) fields.push(detail);
  const hash = createHmac('sha256', key).update(state).update(JSON.stringify(fields)).digest();
  return { mac: hash.subarray(0, HALF), state: hash.subarray(HALF) };
}

/** A count rises after its record joined the chain, so it has a MAC of its own. */
export const countMac = (key: Uint8Array, { mark, count }: Pick<AuditRow, 'mark' | 'count'>) =>
  createHmac('sha256', key).update(mark).update(`count ${count}`).digest().subarray(0, HALF);

export const countIsGenuine = (key: Uint8Array, row: AuditRow) =>
  row.count_mark !== null && countMac(key, row).equals(row.count_mark);
