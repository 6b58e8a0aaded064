// The history of each DID. Nothing here checks an operation.
import { type CreateOperation, type DidEvent, didOf, type Operation, opid } from '@strongroom/did-cid';
import type { Sql } from './database.ts';
import { indexMentions } from './query.ts';
import { dataOf, registrationOf } from './sections.ts';

/** A row of `versions`, less its operation. */
export interface Version {
  did_id: number;
  number: number;
  opid: string;
  kind: Operation['type'];
  arrived_on: string;
  time: string;
  in_force_at: number;
  confirmed: 0 | 1;
  registry: string;
  document_from: number;
  data_from: number;
  registration_from: number;
}

/** The columns of a version that are computed from the versions before it. */
export type Summary = Omit<Version, 'kind' | 'arrived_on' | 'time'>;

/** Which version to stop at; the latest, if none is given. */
export interface Bounds {
  time?: number | undefined;
  number?: number | undefined;
  confirmed?: boolean | undefined;
}

const NO_BOUND = Number.MAX_SAFE_INTEGER;

export function findVersion(sql: Sql, suffix: string, bounds: Bounds = {}): Version | undefined {
  return sql.get`
    SELECT did_id, number, opid, kind, arrived_on, time, in_force_at, confirmed, registry,
           document_from, data_from, registration_from
    FROM versions
    WHERE did_id = (SELECT id FROM dids WHERE suffix = ${suffix}) AND number <= ${bounds.number ?? NO_BOUND}
      AND in_force_at <= ${bounds.time ?? NO_BOUND} AND confirmed >= ${bounds.confirmed ? 1 : 0}
    ORDER BY number DESC LIMIT 1` as Version | undefined;
}

export function findVersionById(sql: Sql, suffix: string, versionId: string): Version | undefined {
  const found = sql.get`
    SELECT number FROM versions JOIN dids ON dids.id = did_id WHERE opid = ${versionId} AND suffix = ${suffix}`;
  return found ? findVersion(sql, suffix, found as { number: number }) : undefined;
}

/** Reads a DID's operations by version number, each at most once. */
export function operationsOf(sql: Sql, { did_id }: Pick<Version, 'did_id'>): (number: number) => Operation {
  const read = new Map<number, Operation>();
  return (number) => {
    const select = () => sql.get`SELECT operation FROM versions WHERE did_id = ${did_id} AND number = ${number}`;
    const operation = read.get(number) ?? JSON.parse((select() as { operation: string }).operation);
    read.set(number, operation);
    return operation;
  };
}

/** A DID's events, from version `from` on and at most `count` of them. */
export function eventsOf(sql: Sql, suffix: string, from = 1, count = NO_BOUND): DidEvent[] {
  const rows = sql.all`
    SELECT arrived_on AS registry, time, ordinal, did, opid, operation FROM versions JOIN dids ON dids.id = did_id
    WHERE suffix = ${suffix} AND number >= ${from} ORDER BY number LIMIT ${count}`;
  return (rows as Record<keyof DidEvent, string>[]).map((row) => ({
    ...row,
    ordinal: JSON.parse(row.ordinal) ?? undefined,
    operation: JSON.parse(row.operation),
  }));
}

export function allDids(sql: Sql): string[] {
  return (sql.all`SELECT did FROM dids ORDER BY id` as { did: string }[]).map(({ did }) => did);
}

/** Starts a DID's history. */
export function startHistory(sql: Sql, event: DidEvent & { operation: CreateOperation }): void {
  const { operation } = event;
  const suffix = opid(operation);
  const { lastInsertRowid } = sql.run`
    INSERT INTO dids (suffix, did, type, latest)
    VALUES (${suffix}, ${didOf(operation)}, ${operation.registration.type}, 1)`;
  const first: Summary = {
    did_id: Number(lastInsertRowid),
    number: 1,
    opid: suffix,
    in_force_at: -NO_BOUND,
    confirmed: 1,
    registry: operation.registration.registry,
    document_from: 1,
    data_from: 1,
    registration_from: 1,
  };
  record(sql, event, first);
  summarise(sql, first);
}

/** Makes `events` the whole history after `base`, dropping whatever followed it. Gives the new latest version. */
export function continueFrom(sql: Sql, base: Summary, events: DidEvent[]): Summary {
  sql.run`DELETE FROM versions WHERE did_id = ${base.did_id} AND number > ${base.number}`;
  let previous = base;
  for (const event of events) {
    previous = successor(previous, event);
    record(sql, event, previous);
  }
  summarise(sql, previous);
  return previous;
}

function successor(previous: Summary, { operation, registry, time }: DidEvent): Summary {
  const number = previous.number + 1;
  const revoked = operation.type === 'delete';
  const doc = operation.type === 'update' ? operation.doc : {};
  return {
    did_id: previous.did_id,
    number,
    opid: opid(operation),
    // Resolution stops at the first event that is too late, so a version is never in force before its predecessor.
    in_force_at: Math.max(previous.in_force_at, Date.parse(time)),
    confirmed: previous.confirmed && registry === previous.registry ? 1 : 0,
    registry: doc.didDocumentRegistration?.registry ?? previous.registry,
    document_from: revoked || doc.didDocument ? number : previous.document_from,
    data_from: revoked || doc.didDocumentData ? number : previous.data_from,
    registration_from: doc.didDocumentRegistration ? number : previous.registration_from,
  };
}

function record(sql: Sql, { operation, registry, time, ordinal }: DidEvent, version: Summary): void {
  sql.run`
    INSERT INTO versions VALUES (
      ${version.did_id}, ${version.number}, ${version.opid}, ${operation.type}, ${registry}, ${time},
      ${JSON.stringify(ordinal ?? null)}, ${version.in_force_at}, ${version.confirmed}, ${version.registry},
      ${version.document_from}, ${version.data_from}, ${version.registration_from}, ${JSON.stringify(operation)})`;
}

/** Brings `dids` and the index up to the version that is now the latest. */
function summarise(sql: Sql, latest: Summary): void {
  const operation = operationsOf(sql, latest);
  const { validUntil } = registrationOf(operation(latest.registration_from));
  const expiry = validUntil ? Date.parse(validUntil) : null;
  sql.run`UPDATE dids SET latest = ${latest.number}, expires_at = ${expiry} WHERE id = ${latest.did_id}`;
  indexMentions(sql, latest.did_id, dataOf(operation(latest.data_from)));
}

/** Records that a DID's create operation has arrived on another registry. Nothing else depends on that. */
export function updateCreateEvent(sql: Sql, { did_id }: Version, { registry, time, ordinal }: DidEvent): void {
  sql.run`
    UPDATE versions SET arrived_on = ${registry}, time = ${time}, ordinal = ${JSON.stringify(ordinal ?? null)}
    WHERE did_id = ${did_id} AND number = 1`;
}

/** Erases each DID whose `validUntil` has passed. */
export function eraseExpired(sql: Sql, now: Date): void {
  sql.run`DELETE FROM dids WHERE expires_at < ${now.getTime()}`;
}
