import { type DidcommRelay, NodeError, type RelayAuth, sha256, signDigest } from '@strongroom/did-cid';
import { z } from 'zod';
import { signingKey } from '../core/keys.ts';
import type { Session } from '../core/session.ts';
import { invalidParameter, keymasterError, NetworkError } from '../errors.ts';
import type { HttpReply, HttpRequest } from '../net/http.ts';
import { ENVELOPE_TYPE } from './envelope.ts';

/**
 * A relay's challenge is signed exactly as a DID operation is, so a relay that could choose any text could obtain an
 * operation. This alphabet can spell neither JSON nor the input of a JWS.
 */
const HARMLESS_CHALLENGE = /^[\w-]{16,128}$/;

const Challenge = z.object({ challenge: z.string() });
const Stored = z.object({ ids: z.array(z.string()) });
const Mailbox = z.object({
  messages: z.array(z.object({ id: z.string(), message: z.string(), received: z.string().catch('') })),
});
const Removed = z.object({ removed: z.number() });
const Advertised = z.object({ endpoint: z.string().nullish() });

/** The endpoint of the node's own relay, if it has one. */
export async function nodeEndpoint({ keymaster: { node, gateway } }: Session): Promise<string | undefined> {
  if (!gateway) return node.relay?.endpoint;
  const [offered, reply] = await Promise.all([gateway.offers('didcomm'), gateway.request('/api/v1/didcomm-endpoint')]);
  if (!offered || reply.status === 404 || reply.status === 501) return undefined;
  if (!reply.ok) throw gateway.failure(reply);
  return Advertised.safeParse(reply.json).data?.endpoint ?? undefined;
}

export async function nodeRelay({ keymaster: { node, gateway } }: Session): Promise<DidcommRelay> {
  if (node.relay) return node.relay;
  if (!gateway || !(await gateway.offers('didcomm')))
    throw keymasterError('this node does not offer DIDComm messaging');
  return httpRelay((route, request) => gateway.request(`/didcomm/api/v1/${route}`, request));
}

/** The relay at `endpoint`, or the node's own. */
export async function relayAt(session: Session, endpoint: string | undefined): Promise<DidcommRelay> {
  const { node, outbound } = session.keymaster;
  if (!endpoint || isSameEndpoint(endpoint, node.relay?.endpoint)) return nodeRelay(session);
  const base = normalEndpoint(endpoint);
  return httpRelay((route, request) => outbound.request(`${base}/api/v1/${route}`, request));
}

/** The same text for endpoints that differ only in the case of scheme and host, or in trailing slashes. */
export function normalEndpoint(endpoint: string): string {
  if (!URL.canParse(endpoint)) throw invalidParameter(`the DIDComm endpoint ${endpoint.slice(0, 200)} is not a URL`);
  return new URL(endpoint).href.replace(/\/+$/, '');
}

export const isSameEndpoint = (a: string, b: string | undefined) =>
  b !== undefined && normalEndpoint(a) === normalEndpoint(b);

/** Good for one request. Relays check it against the ID's latest key, confirmed or not. */
export async function authenticate(session: Session, relay: DidcommRelay): Promise<RelayAuth> {
  const [challenge, { privateKey }] = await Promise.all([relay.challenge(), signingKey(session, 'latest')]);
  if (!HARMLESS_CHALLENGE.test(challenge)) {
    throw keymasterError('the relay asked for a signature over something other than a random challenge, and got none');
  }
  return { did: session.actor.did, challenge, signature: signDigest(sha256(challenge), privateKey).toString('hex') };
}

function httpRelay(send: (route: string, request: HttpRequest) => Promise<HttpReply>): DidcommRelay {
  async function call<T>(route: string, request: HttpRequest, answer: z.ZodType<T>): Promise<T> {
    const reply = await send(route, request);
    const said = `the relay answered HTTP ${reply.status} to ${route}`;
    if (reply.status === 501) throw new NodeError('unsupported', `${said} (${reply.errorMessage})`);
    const { data } = answer.safeParse(reply.json);
    if (reply.ok && data) return data;
    throw new NetworkError(
      'bad-answer',
      `${said} (${reply.ok ? 'not the expected JSON' : reply.errorMessage})`,
      reply.status,
    );
  }
  const post = <T>(route: string, json: object, answer: z.ZodType<T>) => call(route, { method: 'POST', json }, answer);
  const headers = { 'content-type': ENVELOPE_TYPE };

  return {
    challenge: async () => (await call('challenge', {}, Challenge)).challenge,
    post: async (body) => (await call('messages', { method: 'POST', headers, body }, Stored)).ids,
    fetch: async (auth) => (await post('messages/fetch', auth, Mailbox)).messages,
    remove: async (auth, ids) => (await post('messages/remove', { ...auth, ids }, Removed)).removed,
    deliver: async (auth, endpoint, message) => (await post('deliver', { ...auth, endpoint, message }, Stored)).ids,
  };
}
