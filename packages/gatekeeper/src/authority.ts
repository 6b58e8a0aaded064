// Who may sign for a DID.
import {
  checkSignature,
  checkSuccession,
  type DidDocument,
  didSuffix,
  invalidOperation,
  isSameDid,
  type Operation,
  type Resolution,
} from '@strongroom/did-cid';
import type { Sql } from './database.ts';
import { eventsOf } from './log.ts';
import { resolve } from './resolve.ts';
import { documentOf } from './sections.ts';

/** The DID whose key must sign, or undefined if the subject signs for itself. `previous` is the version changed. */
export function controllerOf(operation: Operation, previous?: Resolution): string | undefined {
  if (operation.type === 'create') return operation.registration.type === 'asset' ? operation.controller : undefined;
  const controller = previous?.didDocument.controller;
  return controller && !isSameDid(controller, operation.did) ? controller : undefined;
}

/** The confirmed version of a controller. Only an agent can be one, so there are no chains to follow. */
export function resolveController(sql: Sql, did: string, versionTime?: string): Resolution {
  const controller = resolve(sql, did, { confirm: true, versionTime });
  if (controller.didResolutionMetadata.error) throw invalidOperation('controller not found');
  if (controller.didDocumentRegistration?.type !== 'agent') throw invalidOperation('controller is not an agent');
  if (controller.didDocumentMetadata.deactivated)
    throw invalidOperation('DID deactivated', 'the controller is revoked');
  return controller;
}

/** Checks an operation as a part of history: against the key in force at the time that its proof claims. */
export function checkAsRecorded(sql: Sql, operation: Operation, previous?: Resolution): void {
  if (previous && operation.type !== 'create') checkSuccession(operation, previous);
  const controller = controllerOf(operation, previous);
  const own: DidDocument = previous?.didDocument ?? documentOf(operation, '');
  checkSignature(operation, controller ? resolveController(sql, controller, operation.proof.created).didDocument : own);
}

/** Checks a DID's first `versions` operations again. */
export function checkHistory(sql: Sql, did: string, versions: number): void {
  eventsOf(sql, didSuffix(did), 1, versions).forEach(({ operation }, index) => {
    checkAsRecorded(sql, operation, index > 0 ? resolve(sql, did, { versionSequence: index }) : undefined);
  });
}
