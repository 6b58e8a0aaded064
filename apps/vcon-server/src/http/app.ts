import express, { type ErrorRequestHandler, type Express, type Response } from 'express';
import { consoleRoutes } from '../console/routes.ts';
import type { Services } from '../context.ts';
import type { Metrics } from '../metrics.ts';
import type { Operation } from '../operations/operation.ts';
import { type Audience, type Endpoint, endpoint } from './endpoint.ts';
import { readinessProbe } from './readiness.ts';
import type { Room } from './room.ts';
import type { Reply } from './route.ts';

const SLICE_BYTES = 128 * 1024;

let requestCount = 0;

/** What the listeners of one server share. */
export interface Shared {
  operations: readonly Operation[];
  room: Room;
  metrics: Metrics;
}

/** The routes of one listener. An unknown path or a wrong method is answered before any key is looked at. */
export function createApp(services: Services, { operations, room, metrics }: Shared, audience: Audience): Express {
  const app = express().disable('x-powered-by').enable('strict routing').enable('case sensitive routing');

  const paths = new Map<string, Map<string, Endpoint>>();
  for (const operation of operations) {
    for (const route of operation.routes) {
      const methods = paths.get(route.path) ?? new Map<string, Endpoint>();
      paths.set(route.path, methods.set(route.method, endpoint(services, room, audience, operation, route)));
    }
  }
  paths.set('/ready', new Map([['GET', readinessProbe(services.store)]]));

  for (const [path, methods] of [...paths, ...consoleRoutes(services, audience)]) {
    const notAllowed: Reply = { status: 405, headers: { allow: [...methods.keys()].join(', ') } };
    app.all(path.replace(/\{(\w+)\}/g, ':$1'), async (request, response) => {
      const started = performance.now();
      const { method } = request;
      const reply = (await methods.get(method === 'HEAD' ? 'GET' : method)?.(request, response)) ?? notAllowed;
      send(response, reply);
      // A client that stops reading a long answer must not keep it in memory for ever.
      if (!response.writableEnded) response.setTimeout(services.config.limits.timeouts.idle * 1000);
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
  const undecodable: ErrorRequestHandler = (_error, _request, response, _next) => send(response, { status: 404 });
  return app.use((_request, response) => send(response, { status: 404 })).use(undecodable);
}

function send(response: Response, { status, headers, body = '' }: Reply): void {
  response.writeHead(status, {
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
    ...(status !== 204 && { 'content-length': Buffer.byteLength(body) }),
    ...headers,
  });
  // A connection counts as idle once its response has ended, and a stop closes those. So a long one ends when sent.
  if (body.length < response.writableHighWaterMark) response.end(body);
  else sendInSlices(response, typeof body === 'string' ? Buffer.from(body) : body);
}

/** A TLS connection keeps a buffer as large as its largest write for as long as it stays open. */
function sendInSlices(response: Response, rest: Uint8Array): void {
  response.write(rest.subarray(0, SLICE_BYTES), (error) => {
    if (error || rest.length <= SLICE_BYTES) response.end();
    else sendInSlices(response, rest.subarray(SLICE_BYTES));
  });
}
