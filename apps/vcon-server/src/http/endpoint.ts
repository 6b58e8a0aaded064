import type { Caller } from '@strongroom/vcon-store';
import type { Request, Response } from 'express';
import { Context, type Services } from '../context.ts';
import { explain } from '../log.ts';
import type { Operation } from '../operations/operation.ts';
import { targetOf } from '../operations/target.ts';
import { Problem, problemOf } from '../problems.ts';
import { readBody } from './body.ts';
import { inputReader } from './input.ts';
import { Claim, type Room } from './room.ts';
import type { Reply, Route } from './route.ts';

/** Whose keys a listener takes. */
export type Audience = 'everyone' | 'tenants' | 'operators';

export type Endpoint = (request: Request, response: Response) => Promise<Reply>;

/** The path of every request that needs a key: key, listener, scope, body, input, work, reply. It never rejects. */
export function endpoint(
  services: Services,
  room: Room,
  audience: Audience,
  operation: Operation,
  route: Route,
): Endpoint {
  const { scope, counted } = operation;
  const readInput = inputReader(operation, route);

  async function perform(request: Request, response: Response): Promise<Reply> {
    const { headers, url } = request;
    const webhookKey = route.webhook && headers['x-conserver-api-token'];
    const caller = await admit(services, audience, webhookKey ? `Bearer ${webhookKey}` : headers.authorization);
    const query = url.includes('?') ? url.slice(url.indexOf('?') + 1) : '';
    const claim = new Claim(room, caller.tenant);
    const context = new Context(services, caller, route.action?.(query) ?? operation.action, claim);
    try {
      if (scope && !caller.scopes.includes(scope)) throw new Problem('forbidden', `This needs the ${scope} scope.`);
      const sent = { headers, query, body: await readBody(request, response, services.config.limits, claim) };
      const result = await operation.run(readInput(request.params, sent), context);
      await claim.transfer(route.gives.size?.(result) ?? 0);
      return await route.gives.write(result, sent);
    } catch (error) {
      const target = targetOf(request.params);
      await context.recordFailure(error, { counted, target });
      if (scope === 'tenant_admin' && error instanceof Problem && error.code !== 'forbidden') {
        // What a tenant's administrator attempts is on the operator's record too.
        await services.store.log(null, caller.id).record({ action: context.action, status: error.status, target });
      }
      throw error;
    } finally {
      claim.endWork();
      if (claim.isTransferring) whenSent(response, () => claim.endTransfer());
    }
  }

  function refuse(error: unknown): Reply {
    const { code, message } = problemOf(error);
    if (route.webhook) services.log.warn('refused', { route: route.path, problem: code, detail: message });
    return problemReply(error);
  }

  return (request, response) => perform(request, response).catch(refuse);
}

/** The socket is watched too, since an answer that is queued behind another learns nothing of its closing. */
function whenSent(response: Response, done: () => void): void {
  const { socket } = response.req;
  if (socket.destroyed) {
    done();
    return;
  }
  socket.once('close', done);
  response.once('finish', () => {
    socket.off('close', done);
    done();
  });
}

async function admit({ store, log }: Services, audience: Audience, authorization = ''): Promise<Caller> {
  const caller = await store.authenticate(/^Bearer +(\S+)$/i.exec(authorization)?.[1]).catch((error) => {
    if (problemOf(error).status >= 500) log.error('cannot check keys', { error: explain(error) });
    throw error;
  });
  if (audience === 'everyone' || (audience === 'operators') === (caller.tenant === null)) return caller;
  // The refusal stands whether or not it can be counted.
  await store
    .log(caller.tenant, caller.id)
    .count({ action: 'wrong_listener', status: 403 })
    .catch(() => {});
  throw new Problem('wrong-listener', `This address takes only the keys of ${audience}.`);
}

export function problemReply(error: unknown): Reply {
  const { status, document } = problemOf(error);
  const headers = {
    'content-type': 'application/problem+json',
    ...(status === 401 && { 'www-authenticate': 'Bearer' }),
  };
  return { status, headers, body: JSON.stringify(document) };
}
