import { isCid, opid } from './cid.ts';
import type { CreateOperation } from './operations.ts';

/** Several times the length of a real DID. Parsing base58 takes time quadratic in the length. */
const MAX_DID_LENGTH = 512;

/** The text after the last colon. A node finds a DID by it, whatever the prefix. */
export function didSuffix(did: string): string {
  return did.slice(did.lastIndexOf(':') + 1);
}

/** Whether this is a DID that a node could hold: `did:`, a method, and a CID at the end. */
export function isValidDid(value: unknown): value is string {
  if (typeof value !== 'string' || value.length > MAX_DID_LENGTH) return false;
  return value.startsWith('did:') && value.split(':').length >= 3 && isCid(didSuffix(value));
}

/** Whether this is a DID of another method, such as `did:web`. */
export function isForeignDid(did = ''): boolean {
  return did.startsWith('did:') && !did.startsWith('did:cid:') && !isValidDid(did);
}

/** A node finds its own DIDs by suffix alone. In other methods, the whole DID counts. */
export function isSameDid(a: string, b: string): boolean {
  return a === b || (didSuffix(a) === didSuffix(b) && isValidDid(a) && isValidDid(b));
}

/** The DID that a create operation makes on a node with the default prefix. */
export function didOf(operation: CreateOperation): string {
  return `${operation.registration.prefix ?? 'did:cid'}:${opid(operation)}`;
}
