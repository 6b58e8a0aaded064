import { type Caller, type MemoryBudget, Reservation } from '@strongroom/vcon-store';
import type { Request, Response } from 'express';
import type { Services } from '../context.ts';
import { explain } from '../log.ts';
import type { Operation } from '../operations/operation.ts';
import { Call } from '../pipeline.ts';
import { Problem, problemOf } from '../problems.ts';
import { openBody } from './body.ts';
import { inputReader } from './input.ts';
import { type HttpRequest, problemReply, type Reply, type Route } from './route.ts';
import { signalOf } from './send.ts';

/** Whose keys a listener takes. */
export type Audience = 'everyone' | 'tenants' | 'operators';

export type Endpoint = (request: Request, response: Response) => Promise<Reply>;

/** The HTTP adapter: it authenticates, and runs a route's operation through the pipeline. It never rejects. */
export function endpoint(
  services: Services,
  budget: MemoryBudget,
  audience: Audience,
  operation: Operation,
  route: Route,
): Endpoint {
  const { decoder, encoder, webhook } = route;
  const { limits } = services.config;
  const { body: bytes, inflated } = decoder?.streams ? limits : limits.json;
  const bodyLimits = { bytes, inflated, seconds: limits.timeouts.read };
  const readInput = inputReader(operation, route);

  return async (request, response) => {
    const { headers, url, params } = request;
    const query = url.includes('?') ? url.slice(url.indexOf('?') + 1) : '';
    const webhookKey = webhook && headers['x-conserver-api-token'];
    let memory: Reservation | undefined;
    const onSent = () => memory?.release();
    try {
      const principal = await authenticate(
        services,
        audience,
        webhookKey ? `Bearer ${webhookKey}` : headers.authorization,
      );
      const signal = webhook ? undefined : signalOf(request.socket);
      memory = new Reservation(budget, principal.tenant, signal);
      const call = new Call(services, principal, route.action?.(query) ?? operation.action, { signal, memory });
      let sent: HttpRequest;
      return await call.run(operation, {
        names: params,
        async decode() {
          const body = openBody(request, response, bodyLimits);
          const maxWhole = headers['content-encoding'] ? limits.json.inflated : limits.json.body;
          const received = Buffer.isBuffer(body) ? { body } : await call.receive(body, maxWhole, decoder?.streams);
          sent = { headers, query, range: (size) => request.range(size), ...received };
          return readInput(params, sent);
        },
        async encode(result) {
          if (encoder.size) await call.reserveWhole(encoder.size(result, sent));
          const { status, headers, body } = await encoder.encode(result, sent);
          const isStream = typeof body === 'object' && 'chunks' in body;
          return { status, headers, body: isStream ? await call.startSending(body) : body, onSent };
        },
      });
    } catch (error) {
      onSent();
      const { code, message } = problemOf(error);
      if (webhook) services.log.warn('refused', { route: route.path, problem: code, detail: message });
      return problemReply(error);
    }
  };
}

async function authenticate({ store, log }: Services, audience: Audience, authorization = ''): Promise<Caller> {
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
