import { PassThrough } from 'node:stream';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { LineTransport } from '../src/transport/line-transport.ts';
import { serveLines } from '../src/transport/stdio.ts';
import { serverOf, tool } from './support/servers.ts';

/** A client that writes its own bytes. */
function rawClient(definition) {
  const input = new PassThrough();
  const received = [];
  function write(line, written) {
    received.push(JSON.parse(line));
    written();
  }
  const served = serveLines(serverOf([tool(definition)]), undefined, new LineTransport({ input, write }));
  onTestFinished(() => input.end() && served);

  const send = (message, encoding = 'utf8') =>
    input.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`, encoding);
  const next = (fits) => vi.waitUntil(() => received.find(fits), 5000);
  const clientInfo = { name: 'test', version: '1' };
  const params = { protocolVersion: '2025-06-18', capabilities: { elicitation: {} }, clientInfo };
  send({ id: 'hello', method: 'initialize', params });
  return { send, next, received };
}

const callOf = (args) => ({ id: 'call', method: 'tools/call', params: { name: 'probe', arguments: args } });

test('a request that is not UTF-8 is refused, not run on mangled text', async () => {
  const { send, next } = rawClient({ input: z.object({ name: z.string() }) });
  send(callOf({ name: 'Zoë' }), 'latin1');
  expect(await next(({ id }) => id === 'call')).toMatchObject({
    error: { code: -32700, message: expect.stringContaining('UTF-8') },
  });
});

test('a malformed answer ends the call that waited for it, and is not itself answered', async () => {
  const { send, next, received } = rawClient({ guard: { argument: 'ok', description: 'Sure.', ask: () => 'Sure?' } });
  send(callOf({ ok: true }));
  const asked = await next(({ method }) => method === 'elicitation/create');
  send({ id: asked.id, result: null });
  send({ id: null, error: { code: -32700, message: 'Parse error' } });
  expect((await next(({ id }) => id === 'call')).result.isError).toBe(true);
  expect(received.filter(({ error }) => error)).toEqual([]);
});
