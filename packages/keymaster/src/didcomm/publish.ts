import type { DidDocument } from '@strongroom/did-cid';
import { withoutService, withService } from '../core/services.ts';
import type { Session } from '../core/session.ts';
import { updateDid } from '../core/update.ts';
import { invalidParameter } from '../errors.ts';
import { KEY_FRAGMENT, ownKeyPair, SERVICE_TYPE } from './parties.ts';
import { nodeEndpoint, normalEndpoint } from './relay.ts';

const SERVICE_FRAGMENT = '#didcomm';

/** Puts the acting ID's X25519 key on its document, with `endpoint` or else the node's relay as its mailbox. */
export async function publishDidcomm(
  session: Session,
  { endpoint, routingKeys: mediators = [] }: { endpoint?: string | undefined; routingKeys?: string[] | undefined } = {},
): Promise<void> {
  const { did } = session.actor;
  const uri = endpoint?.trim() || (await nodeEndpoint(session));
  if (uri) normalEndpoint(uri);
  else if (mediators.length > 0) throw invalidParameter('routingKeys need an endpoint, and this node has no relay');
  else session.note('This node has no DIDComm relay, so only the key was published. Give an endpoint to receive mail');

  const routingKeys = await Promise.all(mediators.map((ref) => session.lookup(ref)));
  const id = did + KEY_FRAGMENT;
  const method = { id, controller: did, type: 'JsonWebKey2020', publicKeyJwk: ownKeyPair(session).publicJwk };
  await updateDid(session, did, ({ didDocument }) => {
    const withKey = { ...didDocument, verificationMethod: [...otherMethods(didDocument), method], keyAgreement: [id] };
    if (!uri) return { didDocument: withKey };
    const serviceEndpoint = routingKeys.length > 0 ? { uri, accept: ['didcomm/v2'], routingKeys } : uri;
    return { didDocument: withService(withKey, SERVICE_FRAGMENT, { type: SERVICE_TYPE, serviceEndpoint }) };
  });
}

export function unpublishDidcomm(session: Session): Promise<void> {
  return updateDid(session, session.actor.did, ({ didDocument }) => {
    const { keyAgreement: _withdrawn, ...rest } = withoutService(didDocument, SERVICE_FRAGMENT);
    return { didDocument: { ...rest, verificationMethod: otherMethods(didDocument) } };
  });
}

const otherMethods = ({ verificationMethod = [] }: DidDocument) =>
  verificationMethod.filter(({ id }) => !id?.endsWith(KEY_FRAGMENT));
