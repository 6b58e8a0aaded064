import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/**
 * Stands on loopback in front of a node, recording requests. Set `intercept` to play a faulty one: it gets the request
 * and `pass`, which asks the real node, and returns `[status, body, headers]`, `'hang up'`, or nothing to let it by.
 */
export async function proxyTo(target) {
  const proxy = { url: '', requests: [], intercept: undefined, stop: () => server.close().closeAllConnections() };
  const server = createServer(async (incoming, response) => {
    const { method, url: path, headers } = incoming;
    const body = await buffer(incoming);
    const route = `${method} ${path.replace('/api/v1', '')}`;
    proxy.requests.push(route);
    const pass = async () => {
      const outgoing = forward(target + path, { method, headers: { ...headers, host: new URL(target).host } });
      const [answer] = await once(outgoing.end(body), 'response');
      return [answer.statusCode, await buffer(answer)];
    };
    const answer = (await proxy.intercept?.({ route, body, pass })) ?? (await pass());
    if (answer === 'hang up') return response.destroy();
    const [status, content, extra] = answer;
    response
      .writeHead(status, extra)
      .end(Buffer.isBuffer(content) || typeof content === 'string' ? content : JSON.stringify(content));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(proxy.stop);
  proxy.url = `http://127.0.0.1:${server.address().port}`;
  return proxy;
}

/** A person whose server reaches the world's node through a proxy. */
export async function behindProxy(world, name, env = {}) {
  const proxy = await proxyTo(await world.serve());
  const user = await world.person(name, { env: { ARCHON_NODE_URL: proxy.url, ...env } });
  proxy.requests.length = 0;
  return { user, proxy };
}
