import {
  isJsonObject,
  isSameDid,
  isValidDid,
  isWellFormedProof,
  type Proof,
  type Signed,
  signerOf,
  verifyProof,
} from '@strongroom/did-cid';
import { invalidParameter, keymasterError } from '../errors.ts';
import type { JsonObject } from '../json.ts';
import { quoted } from '../text.ts';
import { publicKeyOf, sign, signingKey } from './keys.ts';
import type { Session } from './session.ts';

const PROOF_TYPE: Proof['type'] = 'EcdsaSecp256k1Signature2019';

/** Whether some verifier could take an object for a credential. Wider than the test of a well-formed one. */
export const looksLikeCredential = (object: object) =>
  'credentialSubject' in object || hasType(object, 'VerifiableCredential');

const looksLikePresentation = (object: object) =>
  'verifiableCredential' in object || hasType(object, 'VerifiablePresentation');

const hasType = (object: object, name: string) => 'type' in object && [object.type].flat().includes(name);

/** Signs a JSON object as the acting ID, replacing any proof that it had. */
export async function signObject<T extends object>(session: Session, object: T): Promise<Signed<T>> {
  if (session.keymaster.store.readOnly && (looksLikeCredential(object) || looksLikePresentation(object))) {
    throw keymasterError('this server is read-only (ARCHON_MCP_READ_ONLY), so it signs no credential or presentation');
  }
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

/**
 * Checks a proof against the key that its signer had at the time, and gives the signer or what is wrong. A proof that
 * cannot be checked throws: it may well be good.
 */
export async function checkProof(
  session: Session,
  object: JsonObject,
): Promise<{ signer: string } | { fault: string }> {
  const { proof } = object;
  if (!proof) return { fault: 'it has no proof' };
  requireKnownType(proof);
  if (!isWellFormedProof(proof) || !signerOf(proof)) return { fault: 'its proof is malformed' };
  const signer = signerOf(proof);
  const [then, now] = await Promise.all([
    session.resolve(signer, { versionTime: proof.created }),
    session.resolve(signer),
  ]);
  if (then.didDocumentMetadata.deactivated) return { fault: `its signer, ${signer}, had been revoked by then` };
  const key = publicKeyOf(then.didDocument);
  if (!verifyProof({ ...object, proof }, key)) return { fault: `it is not what ${signer} signed` };
  if (now.didDocument.verificationMethod?.[0]?.publicKeyJwk?.x !== key.x) {
    session.note(`${signer} has since retired the key that made this proof, and a proof's date can be forged.`);
  }
  return { signer };
}

function requireKnownType(proof: unknown): void {
  const types = [proof]
    .flat()
    .flatMap((each) => (isJsonObject(each) && typeof each.type === 'string' ? each.type : []));
  const isSet = Array.isArray(proof);
  if (types.length === 0 || (!isSet && types[0] === PROOF_TYPE)) return;
  const named = `${isSet ? 'a list of proofs' : 'a proof'} of type ${quoted(types.join(', '))}`;
  throw invalidParameter(`${named} cannot be checked, so it may be good or bad. Only a single ${PROOF_TYPE} proof can`);
}
