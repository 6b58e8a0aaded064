import { isJsonObject, isSameDid, isValidDate, type Resolution } from '@strongroom/did-cid';
import { checkProof } from '../core/proofs.ts';
import type { Session } from '../core/session.ts';
import { invalidParameter, unlessRefused } from '../errors.ts';
import type { JsonObject } from '../json.ts';
import { openMessage, parseMessage } from '../messages/index.ts';

/** A W3C verifiable credential. Others write these, so no more is assumed than Archon's own test of one. */
export interface Credential extends JsonObject {
  '@context': unknown[];
  type: unknown[];
}

export const isCredential = (value: unknown): value is Credential =>
  isJsonObject(value) &&
  Array.isArray(value['@context']) &&
  Array.isArray(value.type) &&
  Boolean(value.issuer) &&
  Boolean(value.credentialSubject);

const idOf = (value: unknown) => (isJsonObject(value) && typeof value.id === 'string' ? value.id : undefined);
export const subjectOf = (credential: JsonObject) => idOf(credential.credentialSubject);
export const schemaIdOf = (credential: JsonObject) => idOf(credential.credentialSchema);

/** Whether a credential's field names this DID, under whatever prefix. */
export const names = (field: unknown, did: string | undefined) =>
  typeof field === 'string' && field.startsWith('did:') && did !== undefined && isSameDid(field, did);

/** A date that cannot be read puts the credential out of force. */
export function isInForce({ validFrom, validUntil }: Credential, now: Date): boolean {
  const started = !validFrom || (isValidDate(validFrom) && Date.parse(validFrom) <= now.getTime());
  return started && (!validUntil || (isValidDate(validUntil) && now.getTime() <= Date.parse(validUntil)));
}

/** Opens an encrypted credential. `text` is its exact plaintext, which is what the issuer's public hash covers. */
export async function openCredential(session: Session, asset: Resolution) {
  const text = await openMessage(session, asset);
  const credential = parseMessage(text);
  if (!isCredential(credential)) throw invalidParameter('did is not a credential');
  return { credential, text };
}

/** A valid proof by anyone else is worth nothing, so the signer must be the issuer. */
export async function isSignedByIssuer(session: Session, credential: Credential): Promise<boolean> {
  const proof = await unlessRefused(checkProof(session, credential));
  if (!proof || !names(credential.issuer, proof.signer)) return false;
  if (proof.retired) {
    session.note(`The issuer ${proof.signer} has since retired the key that signed this credential.`);
  }
  return true;
}
