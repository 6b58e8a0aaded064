import { canonicalJson, sha256 } from './canonical.ts';
import { signDigest, verifyDigest } from './keys.ts';

const PROOF_TYPE = 'EcdsaSecp256k1Signature2019';

/** The signature covers the object alone: every other member of the proof, `created` included, is a bare claim. */
export interface Proof {
  type: typeof PROOF_TYPE;
  created: string;
  /** `<signer DID>#key-N`, or just `#key-1` when an agent creates itself. */
  verificationMethod: string;
  proofPurpose: 'authentication' | 'assertionMethod';
  proofValue: string;
}

export type Signed<T> = T & { proof: Proof };

function digestWithoutProof(object: object): Buffer {
  return sha256(canonicalJson({ ...object, proof: undefined }));
}

/** Signs an object, replacing any proof that it had. */
export function addProof<T extends object>(
  object: T,
  privateKey: Uint8Array,
  { created, verificationMethod, proofPurpose }: Omit<Proof, 'type' | 'proofValue'>,
): Signed<T> {
  const proofValue = signDigest(digestWithoutProof(object), privateKey).toString('base64url');
  return { ...object, proof: { type: PROOF_TYPE, created, verificationMethod, proofPurpose, proofValue } };
}

export function verifyProof(object: { proof: Pick<Proof, 'proofValue'> }, publicJwk: unknown): boolean {
  return verifyDigest(digestWithoutProof(object), Buffer.from(object.proof.proofValue, 'base64url'), publicJwk);
}

/** The DID that a proof names as its signer. */
export function signerOf({ verificationMethod }: Pick<Proof, 'verificationMethod'>): string {
  return verificationMethod.replace(/#.*/s, '');
}

/** Whether `Date` can read this text, which is all that Archon asks of a date. */
export function isValidDate(value: unknown): value is string {
  return typeof value === 'string' && !Number.isNaN(Date.parse(value));
}

export function isWellFormedProof(value: unknown): value is Proof {
  const { type, created, proofPurpose, verificationMethod, proofValue } = (value ?? {}) as Partial<Proof>;
  return (
    type === PROOF_TYPE &&
    isValidDate(created) &&
    (proofPurpose === 'authentication' || proofPurpose === 'assertionMethod') &&
    typeof verificationMethod === 'string' &&
    /^(did:[^#]*)?#/.test(verificationMethod) &&
    typeof proofValue === 'string' &&
    proofValue !== ''
  );
}
