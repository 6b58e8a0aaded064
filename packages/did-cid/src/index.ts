export { canonicalJson, hashJson, hashText, sha256 } from './canonical.ts';
export { addressedJson, fileCid, isCid, jsonCid, opid } from './cid.ts';
export { didOf, didSuffix, isForeignDid, isSameDid, isValidDid } from './did.ts';
export type * from './documents.ts';
export { invalidOperation, NodeError, type NodeErrorCode } from './errors.ts';
export {
  jwkToPoint,
  type PublicJwk,
  privateJwkOf,
  publicJwkOf,
  signDigest,
  verifyDigest,
} from './keys.ts';
export {
  type ArchonNode,
  type BlobKind,
  type Block,
  type DidcommRelay,
  MAX_BLOB_BYTES,
  type MailboxEntry,
  type RelayAuth,
  type Where,
} from './node.ts';
export type * from './operations.ts';
export {
  addProof,
  isValidDate,
  isWellFormedProof,
  type Proof,
  type Signed,
  signerOf,
  verifyProof,
} from './proof.ts';
export {
  checkOperation,
  checkRegistries,
  checkSignature,
  checkSuccession,
  isJsonObject,
  isRegistryName,
  MAX_OPERATION_LENGTH,
} from './rules.ts';
