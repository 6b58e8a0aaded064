import { isJsonObject } from '@strongroom/did-cid';
import { checkProof, looksLikeCredential } from '../core/proofs.ts';
import type { Session } from '../core/session.ts';
import { invalidParameter } from '../errors.ts';
import type { JsonObject } from '../json.ts';
import { claimsFault, prefetchSchema } from './claims.ts';
import { signatureFault, validityFault } from './credential.ts';
import { statusFault } from './status.ts';

/** Whether a signed object can be relied on. A `false` comes with a note that says why. */
export async function verifyObject(session: Session, object: JsonObject): Promise<boolean> {
  const fault = await (looksLikeCredential(object) ? credentialFault : objectFault)(session, object);
  if (fault) session.note(`Not valid: ${fault}.`);
  return !fault;
}

async function credentialFault(session: Session, credential: JsonObject): Promise<string | undefined> {
  prefetchSchema(session, credential);
  return (
    (await signatureFault(session, credential)) ??
    validityFault(credential, session.now()) ??
    (await statusFault(session, credential)) ??
    claimsFault(session, credential)
  );
}

/** A presentation is no better than the credentials in it. */
async function objectFault(session: Session, object: JsonObject): Promise<string | undefined> {
  const proof = await checkProof(session, object);
  if ('fault' in proof) return proof.fault;
  for (const [index, credential] of [object.verifiableCredential ?? []].flat().entries()) {
    const name = `verifiableCredential[${index}]`;
    if (!isJsonObject(credential)) throw invalidParameter(`${name} is not a JSON object, so it cannot be checked`);
    const fault = await credentialFault(session, credential);
    if (fault) return `${name}: ${fault}`;
  }
  return undefined;
}
