import {
  isJsonObject,
  isSameDid,
  isValidDid,
  isWellFormedProof,
  type Signed,
  signerOf,
  verifyProof,
} from '@strongroom/did-cid';
import { invalidParameter } from '../errors.ts';
import { publicKeyOf, sign, signingKey } from './keys.ts';
import type { Session } from './session.ts';

/** Signs a JSON object as the acting ID, replacing any proof that it had. */
export async function signObject<T extends object>(session: Session, object: T): Promise<Signed<T>> {
  if (isOperationShaped(object)) {
    throw invalidParameter('the object is shaped like a DID operation, and a node would carry it out once signed');
  }
  if ('did' in object && (await controls(session, object.did))) {
    throw invalidParameter(
      "the object's `did` is the signer or one of its assets, so anyone could have Archon's node add it to that " +
        "DID's history, which would then fail verification. Give that member another name",
    );
  }
  return sign(session, object, await signingKey(session), 'assertionMethod');
}

/**
 * Nodes take a proof of any purpose. Archon's treats every operation but `create` as a change to `did`, whatever its
 * `type`, and does not insist on `previd`.
 */
function isOperationShaped(object: object): boolean {
  const { type, did, registration, previd, doc }: Record<string, unknown> = { ...object };
  const typed = type === 'create' || type === 'update' || type === 'delete';
  return Boolean((typed && (did || registration)) || (did && (previd || doc)));
}

async function controls({ actor, resolver }: Session, did: unknown): Promise<boolean> {
  if (!isValidDid(did)) return false;
  return isSameDid((await resolver.resolve(did)).didDocument.controller ?? did, actor.did);
}

export interface ProofCheck {
  signer: string;
  /** The signer has since rotated or been revoked. A proof's time is not signed, so this one may be backdated. */
  retired: boolean;
}

/** Checks a proof against the key that its signer had at the time. `undefined` means that it is not valid. */
export async function checkProof(session: Session, object: unknown): Promise<ProofCheck | undefined> {
  if (!isJsonObject(object) || !isWellFormedProof(object.proof)) return undefined;
  const { proof } = object;
  const signer = signerOf(proof);
  if (!signer) return undefined;
  const [then, now] = await Promise.all([
    session.resolve(signer, { versionTime: proof.created }),
    session.resolve(signer),
  ]);
  if (then.didDocumentMetadata.deactivated) return undefined;
  const key = publicKeyOf(then.didDocument);
  if (!verifyProof({ ...object, proof }, key)) return undefined;
  return { signer, retired: now.didDocument.verificationMethod?.[0]?.publicKeyJwk?.x !== key.x };
}

/** `checkProof` as a yes or no, with a note if the key has been retired. */
export async function verifyObject(session: Session, object: unknown): Promise<boolean> {
  const check = await checkProof(session, object);
  if (check?.retired) {
    session.note(`${check.signer} has since retired the key that made this proof, and a proof's date can be forged.`);
  }
  return check !== undefined;
}
