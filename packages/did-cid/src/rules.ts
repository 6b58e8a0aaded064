// What a node asks of an operation, in Archon's order and words. The rules are pure, so that a wallet can run them
// too and name the cause when a node refuses without giving one.
import { isSameDid } from './did.ts';
import type { DidDocument, Registration, Resolution } from './documents.ts';
import { invalidOperation } from './errors.ts';
import type { ChangeOperation, CreateOperation, DocumentSections, Operation } from './operations.ts';
import { isValidDate, isWellFormedProof, signerOf, verifyProof } from './proof.ts';

/** Counted in UTF-16 code units of the operation's JSON. */
export const MAX_OPERATION_LENGTH = 65_536;
/** Archon states no limit, but hashing a value recurses through it. */
const MAX_NESTING = 500;

export function isRegistryName(value: unknown): value is string {
  return typeof value === 'string' && /^[A-Za-z0-9][A-Za-z0-9:_-]{0,127}$/.test(value);
}

export function isJsonObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Checks all that can be told from the operation alone, which is everything but its signature and `previd`. */
export function checkOperation(value: unknown): asserts value is Operation {
  if (!isJsonObject(value)) throw invalidOperation('missing');
  if (nestsDeeperThan(MAX_NESTING, value)) throw invalidOperation('size', `nested more than ${MAX_NESTING} deep`);
  const { length } = JSON.stringify(value);
  if (length > MAX_OPERATION_LENGTH) {
    throw invalidOperation('size', `${length} characters of JSON, and a node takes at most ${MAX_OPERATION_LENGTH}`);
  }
  if (value.type === 'create') checkCreate(value);
  else if (value.type === 'update' || value.type === 'delete') checkChange(value);
  else throw invalidOperation(`type=${value.type}`);
}

function nestsDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((member) => nestsDeeperThan(levels - 1, member));
}

function checkCreate({ created, registration, proof, publicJwk, controller }: Partial<CreateOperation>): void {
  if (!isValidDate(created)) throw invalidOperation(`created=${created}`);
  checkRegistration(registration);
  if (!isWellFormedProof(proof)) throw invalidOperation('proof', 'malformed');
  if (registration.type === 'asset') {
    if (!controller || signerOf(proof) !== controller) throw invalidOperation('signer is not controller');
    return;
  }
  if (proof.verificationMethod !== '#key-1') {
    throw invalidOperation('proof.verificationMethod must be #key-1 for agent create');
  }
  if (!publicJwk) throw invalidOperation('publicJwk');
}

function checkRegistration(registration: unknown): asserts registration is Registration {
  if (!isJsonObject(registration)) throw invalidOperation('registration');
  const { version, type, registry, validUntil, prefix } = registration;
  if (version !== 1) throw invalidOperation(`registration.version=${version}`);
  if (type !== 'agent' && type !== 'asset') throw invalidOperation(`registration.type=${type}`);
  if (!isRegistryName(registry)) throw invalidOperation(`registration.registry=${registry}`);
  if (validUntil && !isValidDate(validUntil)) throw invalidOperation(`registration.validUntil=${validUntil}`);
  if (prefix !== undefined && !(typeof prefix === 'string' && /^did(:[\w.-]{1,64}){1,4}$/.test(prefix))) {
    throw invalidOperation(`registration.prefix=${prefix}`);
  }
}

function checkChange({ type, did, proof, previd, doc }: Record<string, unknown>): void {
  if (typeof did !== 'string' || !did) throw invalidOperation('missing operation.did');
  if (!isWellFormedProof(proof)) throw invalidOperation('proof', 'malformed');
  if (typeof previd !== 'string') throw invalidOperation('missing operation.previd');
  if (type === 'update') checkSections(doc, did);
}

function checkSections(doc: unknown, did: string): void {
  const { didDocument, didDocumentData, didDocumentRegistration }: DocumentSections = isJsonObject(doc) ? doc : {};
  if (!didDocument && !didDocumentData && !didDocumentRegistration) throw invalidOperation('doc', 'it changes nothing');
  if (didDocumentRegistration) checkRegistration(didDocumentRegistration);
  if (!didDocument) return;
  if (!isJsonObject(didDocument)) throw invalidOperation('doc.didDocument');
  const { id = did, controller = '' } = didDocument;
  if (typeof id !== 'string' || !isSameDid(id, did)) throw invalidOperation('doc.didDocument.id', 'not this DID');
  if (typeof controller !== 'string') throw invalidOperation('doc.didDocument.controller');
}

/** Checks that a change follows `latest`, the DID's newest version whether confirmed or not. */
export function checkSuccession(operation: ChangeOperation, latest: Resolution): void {
  const { deactivated, versionId } = latest.didDocumentMetadata;
  if (!versionId) throw invalidOperation('DID not found');
  if (deactivated) throw invalidOperation('DID deactivated');
  if (operation.previd !== versionId) throw invalidOperation('previd', `the latest version is ${versionId}`);
}

/** Checks the signature against `signer`: the agent itself, or an asset's controller. */
export function checkSignature(operation: Operation, signer: DidDocument): void {
  const key = signer.verificationMethod?.[0]?.publicKeyJwk;
  if (!key) throw invalidOperation('didDocument missing verificationMethod', 'the signer is not an active agent');
  if (key.kty !== 'EC') throw invalidOperation('verification key is not a secp256k1 key');
  if (!verifyProof(operation, key)) throw invalidOperation('proof', 'not signed by the key that controls the DID');
}

/** Checks that the node offers each registry involved. `basis` is the DID being changed or a new asset's controller. */
export function checkRegistries(operation: Operation, offered: readonly string[], basis?: Resolution): void {
  const present = basis?.didDocumentRegistration?.registry;
  const involved = [];
  if (operation.type === 'create') {
    const { registry } = operation.registration;
    if (present === 'local' && registry !== 'local') throw invalidOperation(`non-local registry=${registry}`);
    involved.push(registry);
  } else {
    involved.push(present, operation.type === 'update' ? operation.doc.didDocumentRegistration?.registry : undefined);
  }
  const missing = involved.find((registry) => registry && !offered.includes(registry));
  if (missing) throw invalidOperation(`registry ${missing} not supported`);
}
