import type { MemoryBudget } from '@strongroom/vcon-store';
import express, { type ErrorRequestHandler, type Express, type Response } from 'express';
import { consoleRoutes } from '../console/routes.ts';
import type { Services } from '../context.ts';
import { explain } from '../log.ts';
import type { Metrics } from '../metrics.ts';
import type { Operation } from '../operations/operation.ts';
import { discardBody } from './body.ts';
import { type Audience, type Endpoint, endpoint } from './endpoint.ts';
import { readinessProbe } from './readiness.ts';
import type { Reply } from './route.ts';
import { send } from './send.ts';

let requestCount = 0;

/** What the listeners of one server share. */
export interface Shared {
  operations: readonly Operation[];
  budget: MemoryBudget;
  metrics: Metrics;
}

/** The routes of one listener. An unknown path or a wrong method is answered before any key is looked at. */
export function createApp(services: Services, { operations, budget, metrics }: Shared, audience: Audience): Express {
  const app = express().disable('x-powered-by').enable('strict routing').enable('case sensitive routing');
  const { timeouts } = services.config.limits;

  function answer(response: Response, reply: Reply): void {
    discardBody(response.req, timeouts.read);
    send(response, reply, timeouts.idle)
      .catch((error) => services.log.error('answer cut short', { error: explain(error) }))
      .then(reply.onSent);
  }

  const paths = new Map<string, Map<string, Endpoint>>();
  for (const operation of operations) {
    for (const route of operation.routes) {
      const methods = paths.get(route.path) ?? new Map<string, Endpoint>();
      paths.set(route.path, methods.set(route.method, endpoint(services, budget, audience, operation, route)));
    }
  }
  paths.set('/ready', new Map([['GET', readinessProbe(services.store)]]));

  for (const [path, methods] of [...paths, ...consoleRoutes(services, audience)]) {
    const notAllowed: Reply = { status: 405, headers: { allow: [...methods.keys()].join(', ') } };
    app.all(path.replace(/\{(\w+)\}/g, ':$1'), async (request, response) => {
      const started = performance.now();
      const { method } = request;
      const reply = (await methods.get(method === 'HEAD' ? 'GET' : method)?.(request, response)) ?? notAllowed;
      answer(response, reply);
      const elapsed = performance.now() - started;
      metrics.requests.observe({ method, route: path, status: reply.status }, elapsed / 1000);
      const duration_ms = Math.round(elapsed);
      services.log.info('request', {
        request_id: ++requestCount,
        method,
        route: path,
        status: reply.status,
        duration_ms,
      });
    });
  }

  // The router's own errors are paths that do not decode.
  const undecodable: ErrorRequestHandler = (_error, _request, response, _next) => answer(response, { status: 404 });
  return app.use((_request, response) => answer(response, { status: 404 })).use(undecodable);
}
