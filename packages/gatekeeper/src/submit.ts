import {
  type ChangeOperation,
  type CreateOperation,
  canonicalJson,
  checkRegistries,
  checkSignature,
  checkSuccession,
  type DidEvent,
  didOf,
  didSuffix,
  invalidOperation,
  type Operation,
  type Resolution,
} from '@strongroom/did-cid';
import { controllerOf, resolveController } from './authority.ts';
import type { Sql } from './database.ts';
import { continueFrom, eventsOf, findVersion, findVersionById, type Summary, startHistory } from './log.ts';
import { resolutionOf, resolve } from './resolve.ts';
import { documentOf } from './sections.ts';

export const REGISTRIES = ['local', 'hyperswarm'] as const;

/** Checks a well-formed operation against the present state and records it, confirmed. Gives its DID. */
export function submit(sql: Sql, operation: Operation, now: Date): string {
  return operation.type === 'create' ? create(sql, operation, now) : change(sql, operation, now);
}

function create(sql: Sql, operation: CreateOperation, now: Date): string {
  const did = didOf(operation);
  if (findVersion(sql, didSuffix(did))) return did;
  const controller = checkSigner(sql, operation);
  checkRegistries(operation, REGISTRIES, controller);
  startHistory(sql, { ...eventFor(operation, operation.registration.registry, now), operation });
  return did;
}

function change(sql: Sql, operation: ChangeOperation, now: Date): string {
  const { did } = operation;
  const suffix = didSuffix(did);
  const latest = findVersion(sql, suffix);
  if (!latest) throw invalidOperation('DID not found');
  if (operation.previd !== latest.opid && isRecorded(sql, operation)) return did;

  const previous = resolutionOf(sql, did, latest);
  checkSuccession(operation, previous);
  checkSigner(sql, operation, previous);
  checkRegistries(operation, REGISTRIES, previous);
  const successor = operation.type === 'update' ? operation.doc.didDocument : undefined;
  if (successor && (successor.controller || previous.didDocument.controller)) {
    resolveController(sql, successor.controller ?? '');
  }
  appendConfirmed(sql, suffix, latest, operation, now);
  return did;
}

/** Gives the controller, if there is one. */
function checkSigner(sql: Sql, operation: Operation, previous?: Resolution): Resolution | undefined {
  const did = controllerOf(operation, previous);
  if (!did) {
    checkSignature(operation, previous?.didDocument ?? documentOf(operation, ''));
    return undefined;
  }
  // The proof's time is unsigned, so a retired key could claim any. The present key must have signed, and the time
  // must select that key too, or the history would not verify later.
  const controller = resolveController(sql, did);
  checkSignature(operation, controller.didDocument);
  const claimed = resolve(sql, did, { confirm: true, versionTime: operation.proof.created });
  if (claimed.didDocumentMetadata.versionId !== controller.didDocumentMetadata.versionId) {
    checkSignature(operation, claimed.didDocument);
  }
  return controller;
}

/** Whether two operations are one: the same content and signature. The rest of a proof is unsigned, and may differ. */
export function isSameOperation(a: Operation, b: Operation): boolean {
  const signed = (operation: Operation) => canonicalJson({ ...operation, proof: operation.proof.proofValue });
  return signed(a) === signed(b);
}

function isRecorded(sql: Sql, operation: ChangeOperation): boolean {
  const suffix = didSuffix(operation.did);
  const base = findVersionById(sql, suffix, operation.previd);
  const [next] = base ? eventsOf(sql, suffix, base.number + 1, 1) : [];
  return next !== undefined && isSameOperation(next.operation, operation);
}

/** Imported changes that were still waiting for their registry are confirmed along with the new one. */
function appendConfirmed(sql: Sql, suffix: string, latest: Summary, operation: Operation, now: Date): void {
  let base = latest.confirmed ? latest : (findVersion(sql, suffix, { confirmed: true }) ?? latest);
  const waiting = base === latest ? [] : eventsOf(sql, suffix, base.number + 1);
  for (const next of [...waiting.map((event) => event.operation), operation]) {
    base = continueFrom(sql, base, [eventFor(next, base.registry, now)]);
  }
}

/** The event that the registry would send back. An operation cannot be dated before the node received it. */
function eventFor(operation: Operation, registry: string, now: Date): DidEvent {
  const received = new Date(Math.max(now.getTime(), Date.parse(operation.proof.created)));
  return {
    registry,
    time: received.toISOString(),
    ordinal: registry === 'local' ? [0] : [now.getTime(), 0],
    operation,
  };
}
