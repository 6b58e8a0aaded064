import { isJsonObject, isSameDid, type Resolution } from '@strongroom/did-cid';
import { isRealDate } from '../core/dates.ts';
import { checkProof } from '../core/proofs.ts';
import type { Session } from '../core/session.ts';
import { invalidParameter, WalletError } from '../errors.ts';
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
export const issuerOf = ({ issuer }: JsonObject) => idOf(issuer) ?? issuer;
export const schemaIdOf = (credential: JsonObject) => idOf(credential.credentialSchema);

/** Whether a credential's field names this DID, under whatever prefix. */
export const refersTo = (field: unknown, did: string | undefined) =>
  typeof field === 'string' && field.startsWith('did:') && did !== undefined && isSameDid(field, did);

/** Version 1 of the data model calls them `issuanceDate` and `expirationDate`. */
const STARTS = ['validFrom', 'issuanceDate'];
const ENDS = ['validUntil', 'expirationDate'];

const timesOf = (credential: JsonObject, members: string[]) =>
  members.filter((name) => credential[name]).map((name) => Date.parse(String(credential[name])));

const periodOf = (credential: JsonObject) => ({
  start: Math.max(...timesOf(credential, STARTS)),
  end: Math.min(...timesOf(credential, ENDS)),
});

/** Why a credential could never be in force. Like every `…Fault`, it is `undefined` where nothing is wrong. */
export function datesFault(credential: JsonObject, isDate = isRealDate): string | undefined {
  const unreal = [...STARTS, ...ENDS].find((name) => credential[name] && !isDate(credential[name]));
  if (unreal) return `${unreal} is not a date that exists, written like 2031-01-31 or 2031-01-31T12:00:00Z`;
  const { start, end } = periodOf(credential);
  return end < start ? 'validUntil is before validFrom, so it would never be valid' : undefined;
}

/** Why a credential is not in force now. */
export function validityFault(credential: JsonObject, now: Date): string | undefined {
  const impossible = datesFault(credential);
  if (impossible) return impossible;
  const { start, end } = periodOf(credential);
  if (end < now.getTime()) return `it expired at ${new Date(end).toISOString()}`;
  return now.getTime() < start ? `it is not valid before ${new Date(start).toISOString()}` : undefined;
}

/** Opens an encrypted credential. `text` is its exact plaintext, which is what the issuer's public hash covers. */
export async function openCredential(session: Session, asset: Resolution) {
  const text = await openMessage(session, asset);
  const credential = parseMessage(text);
  if (!isCredential(credential)) throw invalidParameter('did is not a credential');
  return { credential, text };
}

/** A valid proof by anyone else is worth nothing, so the signer must be the issuer. */
export async function signatureFault(session: Session, credential: JsonObject): Promise<string | undefined> {
  const proof = await checkProof(session, credential);
  if ('fault' in proof) return `it is not signed by its issuer: ${proof.fault}`;
  return refersTo(issuerOf(credential), proof.signer)
    ? undefined
    : `it is not signed by its issuer, but by ${proof.signer}`;
}

/** Only the issuer's own asset can be revoked by the issuer, so a copy elsewhere does not count. */
export const controllerFault = (credential: JsonObject, asset: Resolution) =>
  refersTo(issuerOf(credential), asset.didDocument.controller) ? undefined : 'its issuer does not control its DID';

/** A refusal as a reason to give beside a result. Trouble with the node or the disk is thrown on. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof WalletError)) throw error;
  return error.message.replace(/^Invalid parameter: /, '');
}
