import {
  didSuffix,
  isValidDate,
  isValidDid,
  NodeError,
  type Resolution,
  type ResolveOptions,
} from '@strongroom/did-cid';
import type { Sql } from './database.ts';
import { type Bounds, findVersion, operationsOf, type Version } from './log.ts';
import { dataOf, documentOf, registrationOf } from './sections.ts';

/** The version of a DID that the options select. `verify` is not handled here. */
export function resolve(sql: Sql, did: string, options: ResolveOptions = {}): Resolution {
  const version = findVersion(sql, didSuffix(did), boundsOf(options));
  if (version && /^did:.*:/.test(did)) return resolutionOf(sql, did, version);
  const error = isValidDid(did) ? 'notFound' : 'invalidDid';
  return { didResolutionMetadata: { error }, didDocument: {}, didDocumentMetadata: {} };
}

function boundsOf({ versionTime, versionSequence, confirm }: ResolveOptions): Bounds {
  if (versionTime && !isValidDate(versionTime)) throw new NodeError('invalid_request', 'versionTime is not a date');
  return {
    time: versionTime ? Date.parse(versionTime) : undefined,
    number: versionSequence && versionSequence >= 1 ? versionSequence : undefined,
    confirmed: confirm,
  };
}

export function resolutionOf(sql: Sql, did: string, version: Version): Resolution {
  const operation = operationsOf(sql, version);
  const create = operation(1);
  const { prefix } = registrationOf(create);
  return {
    didDocument: documentOf(operation(version.document_from), did),
    didDocumentMetadata: {
      ...(version.kind === 'delete' && { deactivated: true }),
      ...(create.type === 'create' && { created: wholeSeconds(create.created) }),
      ...(version.kind === 'update' && { updated: wholeSeconds(version.time) }),
      ...(version.kind === 'delete' && { deleted: wholeSeconds(version.time) }),
      ...(prefix && { canonicalId: did }),
      versionId: version.opid,
      versionSequence: String(version.number),
      confirmed: version.confirmed === 1,
    },
    didDocumentData: dataOf(operation(version.data_from)),
    didDocumentRegistration: registrationOf(operation(version.registration_from)),
    didResolutionMetadata: {},
  };
}

function wholeSeconds(time: string): string {
  return new Date(time).toISOString().replace(/\.\d+Z$/, 'Z');
}
