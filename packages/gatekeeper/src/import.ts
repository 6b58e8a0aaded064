// Events from another node: queued first, then processed, because they may arrive in any order.
import {
  type ChangeOperation,
  type CreateOperation,
  checkOperation,
  type DidEvent,
  didSuffix,
  isJsonObject,
  isRegistryName,
  isValidDate,
  NodeError,
  opid,
} from '@strongroom/did-cid';
import { checkAsRecorded, controllerOf } from './authority.ts';
import type { Sql } from './database.ts';
import { continueFrom, eventsOf, findVersion, findVersionById, startHistory, updateCreateEvent } from './log.ts';
import { resolutionOf } from './resolve.ts';
import { isSameOperation } from './submit.ts';

export interface QueueCounts {
  queued: number;
  /** Already in the queue. */
  processed: number;
  rejected: number;
  /** The length of the queue. */
  total: number;
}

type Outcome = 'added' | 'merged' | 'rejected' | 'pending';
export type ProcessCounts = Record<Outcome, number>;

export function queueEvents(sql: Sql, events: readonly unknown[]): QueueCounts {
  const wellFormed = events.filter(isEvent);
  let queued = 0;
  for (const event of wellFormed) {
    const key = `${event.registry}/${opid(event.operation)}`;
    queued += sql.run`INSERT OR IGNORE INTO pending_events (key, event) VALUES (${key}, ${JSON.stringify(event)})`
      .changes;
  }
  const { total } = sql.get`SELECT count(*) AS total FROM pending_events` as { total: number };
  return { queued, processed: wellFormed.length - queued, rejected: events.length - wellFormed.length, total };
}

function isEvent(value: unknown): value is DidEvent {
  if (!isJsonObject(value) || !isRegistryName(value.registry) || !isValidDate(value.time)) return false;
  const { ordinal = [], operation } = value;
  return Array.isArray(ordinal) && ordinal.every(Number.isFinite) && passes(() => checkOperation(operation));
}

/** Applies the queue. Events whose predecessor or controller is still unknown stay in it. */
export function processEvents(sql: Sql): ProcessCounts {
  const counts = { added: 0, merged: 0, rejected: 0, pending: 0 };
  const rows = sql.all`SELECT id, event FROM pending_events ORDER BY id` as { id: number; event: string }[];
  let waiting = rows.map(({ id, event }) => ({
    id,
    event: JSON.parse(event) as DidEvent,
    outcome: 'pending' as Outcome,
  }));
  const settle = ({ id, outcome }: (typeof waiting)[number]) => {
    counts[outcome] += 1;
    if (outcome !== 'pending') sql.run`DELETE FROM pending_events WHERE id = ${id}`;
  };

  // A refusal is final only once nothing more can be added: the key that signed may come with a later event.
  for (let before = Number.POSITIVE_INFINITY; waiting.length < before; ) {
    before = waiting.length;
    waiting = waiting.filter((entry) => {
      entry.outcome = apply(sql, entry.event);
      const applied = entry.outcome === 'added' || entry.outcome === 'merged';
      if (applied) settle(entry);
      return !applied;
    });
  }
  waiting.forEach(settle);
  return counts;
}

function apply(sql: Sql, event: DidEvent): Outcome {
  const { operation } = event;
  return operation.type === 'create' ? applyCreate(sql, event, operation) : applyChange(sql, event, operation);
}

function applyCreate(sql: Sql, event: DidEvent, operation: CreateOperation): Outcome {
  const first = findVersion(sql, opid(operation), { number: 1 });
  if (first) {
    if (first.arrived_on === first.registry || event.registry !== first.registry) return 'merged';
    updateCreateEvent(sql, first, event);
    return 'added';
  }
  if (isUnknown(sql, controllerOf(operation))) return 'pending';
  if (!passes(() => checkAsRecorded(sql, operation))) return 'rejected';
  startHistory(sql, { ...event, operation });
  return 'added';
}

function applyChange(sql: Sql, event: DidEvent, operation: ChangeOperation): Outcome {
  const suffix = didSuffix(operation.did);
  const base = findVersionById(sql, suffix, operation.previd);
  if (!base) return 'pending';
  const [existing] = eventsOf(sql, suffix, base.number + 1, 1);
  const onRegistry = event.registry === base.registry;

  if (existing && isSameOperation(existing.operation, operation)) {
    if (existing.registry === base.registry || !onRegistry) return 'merged';
    continueFrom(sql, base, [{ ...event, operation: existing.operation }, ...eventsOf(sql, suffix, base.number + 2)]);
    return 'added';
  }
  if (existing && !(onRegistry && (existing.registry !== base.registry || precedes(event, existing))))
    return 'rejected';

  const previous = resolutionOf(sql, operation.did, base);
  if (isUnknown(sql, controllerOf(operation, previous))) return 'pending';
  if (!passes(() => checkAsRecorded(sql, operation, previous))) return 'rejected';
  continueFrom(sql, base, [event]);
  return 'added';
}

function precedes({ ordinal: a = [] }: DidEvent, { ordinal: b = [] }: DidEvent): boolean {
  const at = a.findIndex((part, index) => part !== b[index]);
  return (a[at] ?? 0) < (b[at] ?? 0);
}

function isUnknown(sql: Sql, did: string | undefined): boolean {
  return did !== undefined && !findVersion(sql, didSuffix(did));
}

function passes(check: () => void): boolean {
  try {
    check();
    return true;
  } catch (error) {
    if (error instanceof NodeError) return false;
    throw error;
  }
}
