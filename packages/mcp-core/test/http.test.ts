import { json } from 'node:stream/consumers';
import { ProtocolError } from '@modelcontextprotocol/client';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { fetchHandler, PublicError } from '../src/index.ts';
import { CLIENTS, httpClient, info, post, request } from './support/clients.ts';
import { captureLog, latch, listen, serverOf, tool } from './support/servers.ts';

const echo = tool({ input: z.object({ n: z.int() }) });
const envelope = (version = '2026-07-28') => ({
  'io.modelcontextprotocol/protocolVersion': version,
  'io.modelcontextprotocol/clientInfo': info,
  'io.modelcontextprotocol/clientCapabilities': {},
});

test.each(CLIENTS)('the SDK %s client lists and calls', async (kind) => {
  const { sdk: client } = await httpClient(kind, (await listen(serverOf([echo]))).url).connect();
  expect((await client.listTools()).tools).toHaveLength(1);
  expect((await client.callTool({ name: 'probe', arguments: { n: 2 } })).structuredContent).toEqual({ n: 2 });
});

test.each(['2024-11-05', '2025-03-26', '2025-06-18', '2025-11-25'])(
  '%s is answered in JSON, and without sessions is offered only what JSON can carry',
  async (protocolVersion) => {
    const { url } = await listen(serverOf([echo]), { sessions: false });
    const response = await post(url, request('initialize', { protocolVersion, capabilities: {}, clientInfo: info }), {
      accept: 'text/event-stream',
    });
    expect(response.headers.has('mcp-session-id')).toBe(false);
    expect((await response.json()).result).toEqual({
      protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: 'test', version: '1.2.3' },
    });
  },
);

test('a result is the same in both of its forms, whatever its characters', async () => {
  const value = { 'a"\\': ['⟦é😀⟧\\"\n\u0001\u2028\\ud800', null] };
  const { url } = await listen(serverOf([tool({ run: () => value })], { markSuccess: true }));
  const answer = await post(url, { ...request('tools/call', { name: 'probe' }), id: 'é"' });
  expect(await answer.json()).toEqual({
    jsonrpc: '2.0',
    id: 'é"',
    result: { content: [{ type: 'text', text: JSON.stringify(value) }], structuredContent: value, isError: false },
  });
});

const modernCall = request('tools/call', { name: 'probe', arguments: { n: 1 }, _meta: envelope() });
const modern = { 'mcp-protocol-version': '2026-07-28', 'mcp-method': 'tools/call', 'mcp-name': 'probe' };

test.each([
  ['a web page', request('ping'), { origin: 'https://example.com' }, 403, -32000],
  ['a form', request('ping'), { 'content-type': 'text/plain' }, 415, -32000],
  ['broken JSON', '{', {}, 400, -32700],
  ['a batch', [request('ping')], {}, 400, -32600],
  ['no JSON-RPC', { id: 1 }, {}, 400, -32600],
  ['a large body', request('ping', { pad: 'x'.repeat(2000) }), {}, 413, -32000],
  ['null params', request('tools/list', null), {}, 200, undefined],
  ['a list that the server lacks', request('resources/templates/list'), {}, 200, undefined],
  ['an unknown method', request('nope'), {}, 200, -32601],
  ['an unknown old version', request('ping'), { 'mcp-protocol-version': '2023-01-01' }, 400, -32022],
  ['an unknown new version', request('tools/list', { _meta: envelope('2030-01-01') }), {}, 400, -32022],
  ['missing headers', modernCall, {}, 400, -32020],
  ['another name in the header', modernCall, { ...modern, 'mcp-name': 'other' }, 400, -32020],
  ['an unknown modern method', { ...modernCall, method: 'nope' }, { ...modern, 'mcp-method': 'nope' }, 404, -32601],
  ['an encoded name', modernCall, { ...modern, 'mcp-name': `=?base64?${btoa('probe')}?=` }, 200, undefined],
])('%s', async (_, message, headers, status, code) => {
  const response = await post((await listen(serverOf([echo]), { maxBodyBytes: 1000 })).url, message, headers);
  expect([response.status, (await response.json()).error?.code]).toEqual([status, code]);
});

test('methods, credentials and notifications have their statuses', async () => {
  const { url } = await listen(serverOf([]), { authenticate: ({ headers }) => headers.authorization ?? null });
  const notification = { jsonrpc: '2.0', method: 'notifications/initialized' };
  expect((await fetch(url)).status).toBe(405);
  expect((await post(url, notification)).headers.get('www-authenticate')).toBe('Bearer');
  expect((await post(url, notification, { authorization: 'ann' })).status).toBe(202);
});

test('clients that use one id get their own answers, and cannot cancel or speak for each other', async () => {
  const [started, finish] = [latch(), latch()];
  async function run(_args, caller, { client }) {
    if (caller === 'ann') await (started.open() ?? finish.opened);
    return { caller, client };
  }
  const { url } = await listen(serverOf([tool({ run })]), { authenticate: ({ headers }) => headers.authorization });
  const as = (authorization, message) => post(url, message, { authorization });
  const call = async (caller) => (await as(caller, request('tools/call', { name: 'probe' }))).json();

  const ann = call('ann');
  await started.opened;
  await as('eve', { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: 1 } });
  await as(
    'eve',
    request('initialize', { protocolVersion: '2025-11-25', capabilities: { roots: {} }, clientInfo: info }),
  );
  expect((await call('bob')).result.structuredContent).toEqual({ caller: 'bob', client: {} });
  finish.open();
  expect(await ann).toMatchObject({ id: 1, result: { structuredContent: { caller: 'ann' } } });
});

test("what a handler sends after its answer reaches no other client's request of that id", async () => {
  const calls = [];
  function run(_args, _context, call) {
    calls.at(-1)?.progress(1, 1, 'private');
    calls.at(-1)?.log('error', 'private');
    return calls.push(call);
  }
  const { url } = await listen(serverOf([tool({ run })]));
  const _meta = { ...envelope(), progressToken: 1, 'io.modelcontextprotocol/logLevel': 'debug' };
  const call = async () =>
    (
      await post(url, request('tools/call', { name: 'probe', _meta }), { ...modern, accept: 'text/event-stream' })
    ).text();
  await call();
  expect(await call()).not.toContain('private');
  expect(calls).toHaveLength(2);
});

test('hanging up aborts the handler', async () => {
  const hangUp = new AbortController();
  const aborted = latch();
  function run(_args, _context, { signal }) {
    signal.addEventListener('abort', () => aborted.open('aborted'));
    hangUp.abort();
    return aborted.opened;
  }
  const { url } = await listen(serverOf([tool({ run })]));
  await post(url, request('tools/call', { name: 'probe' }), {}, hangUp.signal).catch(() => {});
  expect(await aborted.opened).toBe('aborted');
});

test.each([null, undefined, false])('a caller for whom authenticate gives %j is refused', async (context) => {
  const { url } = await listen(serverOf([echo]), { authenticate: () => context });
  expect((await post(url, request('tools/list'))).status).toBe(401);
});

test('a body that the host has already read is an error, not a hang', async () => {
  const { url } = await listen(serverOf([echo]), { authenticate: (incoming) => json(incoming) });
  const response = await post(url, request('ping'));
  expect([response.status, (await response.json()).error.message]).toEqual([500, expect.stringContaining('parser')]);
});

test('a lone surrogate is replaced, except in the JSON text, where its escape harms nobody', async () => {
  const { url } = await listen(serverOf([tool({ run: () => ({ cut: '😀\ud83d' }) })]));
  const { result } = await (await post(url, request('tools/call', { name: 'probe' }))).json();
  expect(result).toEqual({
    content: [{ type: 'text', text: '{"cut":"😀\\ud83d"}' }],
    structuredContent: { cut: '😀\ufffd' },
  });
});

test('a remote caller learns only errors that were written for it, and the log has the rest', async () => {
  const log = captureLog();
  const errors = {
    open: new PublicError('No such note.'),
    inner: new Error('db-7 is down'),
    upstream: new ProtocolError(-1, 'db-7', 'db-7'),
  };
  const fail = ({ kind }) => Promise.reject(errors[kind]);
  const resources = [{ name: 'a', description: 'A.', uri: 'a:{kind}', read: fail }];
  const { url } = await listen(serverOf([tool({ input: z.object({ kind: z.string() }), run: fail })], { resources }));
  const answersTo = (kind) =>
    Promise.all(
      [
        request('tools/call', { name: 'probe', arguments: { kind } }),
        request('resources/read', { uri: `a:${kind}` }),
      ].map(async (message) => (await post(url, message)).text()),
    );

  for (const answer of await answersTo('open')) expect(answer).toContain('No such note.');
  for (const answer of [...(await answersTo('inner')), ...(await answersTo('upstream'))]) {
    expect(answer).not.toContain('db-7');
    expect(log()).toMatch(new RegExp(`request_id=${/request id ([\w-]+)/.exec(answer)[1]} .*db-7`));
  }
});

test('a listed origin gets its preflight answered and may read even a 401; any other gets nothing', async () => {
  const origin = 'https://app.example.com';
  const { url } = await listen(serverOf([]), { origins: [`${origin}/`], authenticate: () => null });
  const ask = (origin) =>
    fetch(url, { method: 'OPTIONS', headers: { origin, 'access-control-request-headers': 'authorization' } });
  const [allowed, other, refused] = [
    await ask(origin),
    await ask(`${origin}.evil.example`),
    await post(url, {}, { origin }),
  ];

  expect(
    [allowed, other, refused].map(({ status, headers }) => [status, headers.get('access-control-allow-origin')]),
  ).toEqual([
    [204, origin],
    [403, null],
    [401, origin],
  ]);
  expect(allowed.headers.get('access-control-allow-headers')).toBe('authorization');
  expect(refused.headers.get('access-control-expose-headers')).toContain('www-authenticate');
});

test('the web-standard handler stops reading a body at its limit', async () => {
  const handle = fetchHandler(serverOf([]), { authenticate: () => ({}), maxBodyBytes: 1000 });
  const body = new ReadableStream({ pull: (controller) => controller.enqueue(new Uint8Array(100)) });
  expect((await handle(new Request('http://localhost/', { method: 'POST', body, duplex: 'half' }))).status).toBe(413);
});

test.each(['*', 'https://*.example.com', 'example.com', 'https://example.com/app'])('%s is no origin', (origin) => {
  expect(() => fetchHandler(serverOf([]), { authenticate: () => ({}), origins: [origin] })).toThrow('not an origin');
});

test('a PublicError from authenticate is a 403 with its message', async () => {
  const { url } = await listen(serverOf([]), { authenticate: () => Promise.reject(new PublicError('Suspended.')) });
  const response = await post(url, request('ping'));
  expect([response.status, (await response.json()).error.message]).toEqual([403, 'Suspended.']);
});
