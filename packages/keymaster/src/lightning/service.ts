// The node's custodial Lightning service, and the keys that an ID holds to it.
import type { z } from 'zod';
import type { Session } from '../core/session.ts';
import { keymasterError, messageOf, NetworkError, WalletError } from '../errors.ts';
import type { Gateway, GatewayRequest } from '../net/gateway.ts';
import { type HttpReply, mayHaveTakenEffect } from '../net/http.ts';
import type { IdInfo, LightningKeys } from '../store/forms.ts';

/** The most that the node spends on routing: LNbits' fee reserve. */
export const maxFee = (sats: number) => Math.max(2, Math.ceil(sats / 100));

const notOffered = (reason = '') => keymasterError(`this node does not offer Lightning${reason}`);

export async function lightningGateway({ keymaster: { gateway } }: Session): Promise<Gateway> {
  if (!gateway) throw notOffered(' (the built-in node never does: set ARCHON_NODE_URL to a node that does)');
  if (!(await gateway.offers('lightning'))) throw notOffered();
  return gateway;
}

/** Calls a route under `/lightning`, with POST unless the request says otherwise. */
export function send(gateway: Gateway, route: string, request: GatewayRequest): Promise<HttpReply> {
  return gateway.request(`/api/v1/lightning/${route}`, { method: 'POST', ...request });
}

/** The content of a reply, or the error that it amounts to. */
export function answerOf<T>(gateway: Gateway, reply: HttpReply, shape: z.ZodType<T>): T {
  const { ok, status, errorMessage, json } = reply;
  if (status === 501 || (status === 404 && errorMessage === 'Endpoint not found')) throw notOffered();
  if (status === 400 || status === 404) throw keymasterError(`the node's Lightning service refused: ${errorMessage}`);
  if (!ok) throw gateway.failure(reply);
  const { data } = shape.safeParse(json);
  if (data === undefined) throw new NetworkError('bad-answer', `${gateway.origin} gave an unusable Lightning answer`);
  return data;
}

/** For any route but the two that pay. Each of the others can be called twice at no cost. */
export async function call<T>(
  gateway: Gateway,
  route: string,
  request: GatewayRequest,
  shape: z.ZodType<T>,
): Promise<T> {
  let reply: HttpReply | undefined;
  try {
    reply = await send(gateway, route, request);
    return answerOf(gateway, reply, shape);
  } catch (error) {
    if (request.safe || !mayHaveTakenEffect(reply ?? error)) throw error;
    const advice = 'It is unknown whether the node did this. Repeat the call: it does no harm';
    throw new NetworkError('no-answer', `${messageOf(error)}. ${advice}`);
  }
}

/** An ID's keys by node origin. Old wallets hold a single set with no origin, which counts as the present node's. */
export function keysByOrigin({ lightning = {} }: Readonly<IdInfo>, origin: string): Record<string, LightningKeys> {
  const { walletId, adminKey, invoiceKey, ...byOrigin } = lightning as LightningKeys;
  return { ...(adminKey && { [origin]: { walletId, adminKey, invoiceKey } }), ...byOrigin };
}

export type Account = LightningKeys & { gateway: Gateway };

/** The gateway, and the acting ID's keys there. */
export async function account(session: Session): Promise<Account> {
  const gateway = await lightningGateway(session);
  const all = keysByOrigin(session.actor, gateway.origin);
  const keys = all[gateway.origin];
  if (keys) return { ...keys, gateway };
  const where = Object.keys(all).length > 0 ? ` on ${gateway.origin}` : '';
  const message = `Lightning not configured: No Lightning wallet configured for ${session.actor.did}${where}`;
  throw new WalletError('lightning-not-configured', message);
}
