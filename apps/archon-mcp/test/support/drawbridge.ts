// A stand-in for Drawbridge, the public front of an Archon node. Lightning and Herald cannot run in a test, so they
// are fakes built from Archon's source. Everything else goes on to the real built-in node.
import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

const GATEKEEPER_ROUTE = /^\/api\/v1\/(dids?|ipfs|registries|query|block)\b/;
/** All that a Drawbridge says when its Gatekeeper refuses, fails or does not answer. */
export const UPSTREAM_ERROR = [502, { error: 'Upstream gatekeeper error' }];

/**
 * Starts the front on loopback. `routes` maps `METHOD /path` to a handler, which gets `{ body, query, headers, last }`
 * and gives `[status, json]`. A `*` stands for the last segment. Routes may be added or replaced at any time, and a
 * handler that gives `'hang up'` drops the connection.
 */
export async function startDrawbridge(world) {
  const upstream = await world.serve();
  const routes = {
    'GET /api/v1/capabilities': () => [200, { didcomm: true, lightning: true, names: true, explorer: false }],
  };
  /** Every request so far, as `METHOD /path`. */
  const seen = [];

  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const content = await buffer(request);
    const route = `${method} ${url.replace(/\?.*/, '')}`;
    seen.push(route);
    const handler = routes[route] ?? routes[route.replace(/[^/]*$/, '*')];
    const reply = ([status, json]) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(json));
    if (!handler) {
      const relayBack = (answer) =>
        answer.statusCode >= 400 && GATEKEEPER_ROUTE.test(url)
          ? answer.resume().on('end', () => reply(UPSTREAM_ERROR))
          : answer.pipe(response.writeHead(answer.statusCode, answer.headers));
      return forward(upstream + url, { method, headers }, relayBack)
        .on('error', () => response.destroy())
        .end(content);
    }
    const body = content.length > 0 ? JSON.parse(content) : {};
    const query = Object.fromEntries(new URL(url, upstream).searchParams);
    const answer = await handler({ body, query, headers, last: decodeURIComponent(route.split('/').at(-1)) });
    if (answer === 'hang up') return response.destroy();
    reply(answer);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);

  const host = `127.0.0.1:${server.address().port}`;
  const url = `http://${host}`;
  /** `world.person`, on this front. */
  const person = (name, { env = {}, ...options } = {}) =>
    world.person(name, { ...options, env: { ARCHON_NODE_URL: url, ...env } });
  /** Lets a route do its work once more, and then answers with what `answer` gives instead. */
  const loseAnswer = (route, answer) => {
    const handler = routes[route];
    routes[route] = async (request) => {
      routes[route] = handler;
      await handler(request);
      return answer();
    };
  };
  return { url, host, routes, seen, person, loseAnswer, close, now: world.clock.now };
}
