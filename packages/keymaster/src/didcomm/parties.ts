// What DID documents say about DIDComm. Other people write them, so nothing about their shape is assumed.
import type { DidDocument, VerificationMethod } from '@strongroom/did-cid';
import { z } from 'zod';
import { agentDocument } from '../core/keys.ts';
import type { Session } from '../core/session.ts';
import { invalidDid, keymasterError } from '../errors.ts';
import type { OwnParty, Party } from './envelope.ts';
import { didKeyDocument, x25519OfMultikey } from './multikey.ts';
import { type X25519KeyPair, x25519Jwk, x25519KeyPair } from './x25519.ts';

export const KEY_FRAGMENT = '#key-agreement-1';
export const SERVICE_TYPE = 'DIDCommMessaging';

const Route = z.union([
  z.string().transform((uri) => ({ uri, routingKeys: [] })),
  z.object({ uri: z.string(), routingKeys: z.array(z.string()).max(8).default([]) }),
]);

/** Where a DID takes its mail, and the mediators that it passes through, outermost first. */
export type Route = { uri: string; routingKeys: string[] };

export const didOfKid = (kid: string) => kid.replace(/#.*/s, '');
const fragmentOf = (kid: unknown) => (typeof kid === 'string' ? kid.slice(kid.indexOf('#') + 1) : undefined);
const listOf = <T>(list: T[] | undefined) => (Array.isArray(list) ? list : []);

/** The latest document of a DID. Names are not looked up, since this DID may come from a stranger's envelope. */
export async function documentOf(session: Session, did: string): Promise<DidDocument> {
  if (!did.startsWith('did:')) throw invalidDid('bad format');
  return did.startsWith('did:key:') ? didKeyDocument(did) : agentDocument(session, did);
}

export function methodOf(document: DidDocument, kid: string): VerificationMethod | undefined {
  return listOf(document.verificationMethod).find((method) => fragmentOf(method?.id) === fragmentOf(kid));
}

/** The key to encrypt to: the one that a kid names or, for a bare DID, its first. It must be listed for key agreement. */
export async function partyOf(session: Session, didOrKid: string): Promise<Party> {
  const did = didOfKid(didOrKid);
  const document = await documentOf(session, did);
  const listed = listOf(document.keyAgreement).filter((id) => typeof id === 'string');
  const [first] = listed;
  if (!first) throw keymasterError(`DID has no published keyAgreement key; call publishDidComm first (${did})`);
  const kid = did === didOrKid ? first.replace(/^#/, `${did}#`) : didOrKid;
  const method = listed.some((id) => fragmentOf(id) === fragmentOf(kid)) && methodOf(document, kid);
  if (!method) throw keymasterError(`keyAgreement verification method not found (${kid})`);

  const { publicKeyJwk: jwk, publicKeyMultibase = '' } = method;
  const x = jwk?.crv === 'X25519' ? jwk.x : (await x25519OfMultikey(publicKeyMultibase))?.toString('base64url');
  if (!x) throw keymasterError('keyAgreement verification method is not an X25519 key');
  return { kid, publicJwk: x25519Jwk(x) };
}

/** Importing a secret takes longer than agreeing on a key with it. */
const imported = new WeakMap<Uint8Array, X25519KeyPair>();

export function ownKeyPair({ keys, actor }: Session): X25519KeyPair {
  const secret = keys.keyAgreement(actor.account);
  const pair = imported.get(secret) ?? x25519KeyPair(secret);
  imported.set(secret, pair);
  return pair;
}

/** The acting ID as a sender. Recipients look its key up, so it must be published. */
export async function ownParty(session: Session): Promise<OwnParty> {
  const { kid, publicJwk } = await partyOf(session, session.actor.did);
  const own = ownKeyPair(session);
  if (publicJwk.x !== own.publicJwk.x) throw keymasterError(`${kid} is not from this wallet; publish DIDComm again`);
  return { kid, ...own };
}

export async function routeOf(session: Session, did: string): Promise<Route | undefined> {
  const service = listOf((await documentOf(session, did)).service).find((entry) => entry?.type === SERVICE_TYPE);
  return Route.safeParse([service?.serviceEndpoint].flat()[0]).data;
}
