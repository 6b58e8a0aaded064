import { EventSourceParserStream } from 'eventsource-parser/stream';
import { describe, expect, test, vi } from 'vitest';
import { Sessions } from '../src/http/sessions.ts';
import { httpHandler, httpListener } from '../src/index.ts';
import { CLIENTS, httpClient, info, post, request } from './support/clients.ts';
import { clientOf, latch, listen, serverOf, tool } from './support/servers.ts';

function erasing(options = {}) {
  const run = vi.fn(() => 'erased');
  const erase = tool({ effect: 'destructive', guard: { ask: () => 'Erase?' }, run });
  return { run, server: serverOf([erase], { caller: (id) => ({ id, scopes: [] }), ...options }) };
}

const byUser = { authenticate: ({ headers }) => headers['x-user'] ?? 'ann' };
const callProbe = request('tools/call', { name: 'probe' });

/** The headers of a new session's requests. */
async function sessionAt(url, capabilities = { elicitation: {} }) {
  const opened = await post(
    url,
    request('initialize', { protocolVersion: '2025-11-25', capabilities, clientInfo: info }),
  );
  return { accept: 'application/json, text/event-stream', 'mcp-session-id': opened.headers.get('mcp-session-id') };
}

function eventsOf(response) {
  const reader = response.body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  return async () => JSON.parse((await reader.read()).value.data);
}

const yesTo = ({ id }) => ({ jsonrpc: '2.0', id, result: { action: 'accept', content: { approve: true } } });

describe('a guard over HTTP', () => {
  test.each(CLIENTS)('asks the %s client, and heeds its no', async (kind) => {
    const { run, server } = erasing();
    const approve = vi.fn().mockReturnValueOnce(false).mockReturnValue(true);
    const client = await httpClient(kind, (await listen(server)).url, { approve }).connect();
    expect((await client.call('probe')).content[0].text).toContain('did not approve');
    expect(run).not.toHaveBeenCalled();
    expect((await client.call('probe')).content[0].text).toBe('"erased"');
  });

  test.each(CLIENTS)('refuses the %s client when it cannot ask', async (kind) => {
    const { run, server } = erasing();
    const client = await httpClient(kind, (await listen(server)).url).connect();
    expect((await client.call('probe')).content[0].text).toContain('this client cannot ask its user');
    expect(run).not.toHaveBeenCalled();
  });

  test('refuses where nobody can tell whether the client can be asked, unless the host opts out', async () => {
    const { run, server } = erasing();
    const client = await httpClient('1.x', (await listen(server, { sessions: false })).url, {
      approve: () => true,
    }).connect();
    expect((await client.call('probe')).content[0].text).toContain("needs the user's approval, so nothing was done");

    const sent = { headers: { 'content-type': 'application/json' }, body: Buffer.from(JSON.stringify(callProbe)) };
    expect(String((await httpHandler(server)(sent, 'ann')).body)).toContain('nothing was done');
    expect(run).not.toHaveBeenCalled();
    expect(String((await httpHandler(erasing({ approval: 'argument' }).server)(sent, 'ann')).body)).toContain('erased');
  });

  test('refuses a client that takes no event stream', async () => {
    const { url } = await listen(erasing().server);
    const response = await post(url, callProbe, { ...(await sessionAt(url)), accept: 'application/json' });
    expect((await response.json()).result.content[0].text).toContain('got no answer');
  });

  test("takes a yes only from the session's own caller, at the process that asked", async () => {
    const [one, two] = [erasing(), erasing()];
    const [first, second] = [await listen(one.server, byUser), await listen(two.server, byUser)];
    const session = await sessionAt(first.url);
    const next = eventsOf(await post(first.url, callProbe, session));
    const yes = yesTo(await next());
    // The other process takes the session up, and has a question of its own open.
    expect((await eventsOf(await post(second.url, callProbe, session))()).method).toBe('elicitation/create');

    expect((await post(second.url, yes, session)).status).toBe(400);
    expect((await post(first.url, yes, { ...session, 'x-user': 'eve' })).status).toBe(400);
    expect((await post(first.url, yes, session)).status).toBe(202);
    expect((await next()).result.content[0].text).toBe('"erased"');
    expect([one.run.mock.calls.length, two.run.mock.calls.length]).toEqual([1, 0]);
  });

  test('withdraws its question when the call is cancelled', async () => {
    const { run, server } = erasing();
    const { url } = await listen(server);
    const session = await sessionAt(url);
    const next = eventsOf(await post(url, callProbe, session));
    const asked = await next();
    expect((await post(url, callProbe, session)).status).toBe(400);

    await post(url, { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: 1 } }, session);
    expect(await next()).toMatchObject({ method: 'notifications/cancelled', params: { requestId: asked.id } });
    expect((await next()).error.message).toBe('The request was cancelled.');
    await post(url, yesTo(asked), session);
    expect(run).not.toHaveBeenCalled();
  });
});

test('sessions keep their capabilities and log levels apart', async () => {
  function run(_args, _context, call) {
    call.log('info', 'sent token=abc');
    return call.client;
  }
  const { url } = await listen(serverOf([tool({ run })]));
  const [quiet, chatty] = [await sessionAt(url, { roots: {} }), await sessionAt(url, { sampling: {} })];
  await post(url, request('logging/setLevel', { level: 'error' }), quiet);

  expect((await (await post(url, callProbe, quiet)).json()).result.structuredContent).toEqual({ roots: {} });
  const next = eventsOf(await post(url, callProbe, chatty));
  expect((await next()).params).toEqual({ level: 'info', data: 'sent token=<redacted>' });
  expect((await next()).result.structuredContent).toEqual({ sampling: {} });
  expect((await post(url, callProbe, { 'mcp-session-id': 'made-up' })).status).toBe(404);
});

test('sessions need a caller, and no id reaches the session of another', async () => {
  expect(() => httpListener(serverOf([], { caller: undefined }), byUser)).toThrow('needs a `caller`');
  expect(httpListener(serverOf([], { caller: undefined }), { ...byUser, sessions: false })).toBeTypeOf('function');

  const sessions = new Sessions(erasing().server);
  const id = sessions.newId({});
  const anns = await sessions.channelOf(id, 'Ann Lee');
  expect(await sessions.channelOf(id, 'Lee')).not.toBe(anns);
  expect(sessions.channelOf(`${id} Ann`, 'Lee')).toBeUndefined();
});

test('past 10,000 sessions the one idle the longest is forgotten, and never one that listens', async () => {
  const sessions = new Sessions(serverOf([]));
  const ids = Array.from({ length: 10_001 }, () => sessions.newId({}));
  const channels = [await sessions.channelOf(ids[0])];
  const stream = channels[0].listen();
  for (const id of ids.slice(1)) channels.push(await sessions.channelOf(id));
  const isKept = async (index) => (await sessions.channelOf(ids[index])) === channels[index];
  expect([await isKept(0), await isKept(2), await isKept(1)]).toEqual([true, true, false]);
  stream.end();
});

test('hanging up on a stream aborts the handler', async () => {
  const aborted = latch();
  function run(_args, _context, { signal, progress }) {
    signal.addEventListener('abort', () => aborted.open('aborted'));
    progress(1);
    return aborted.opened;
  }
  const { url } = await listen(serverOf([tool({ run })]));
  const call = request('tools/call', { name: 'probe', _meta: { progressToken: 1 } });
  await (await post(url, call, { accept: 'text/event-stream' })).body.cancel();
  expect(await aborted.opened).toBe('aborted');
});

describe('subscriptions', () => {
  const note = { name: 'note', description: 'A note.', uri: 'note://{owner}', subscribable: true };
  const notes = () =>
    serverOf([], { resources: [{ ...note, read: ({ owner }, user) => (owner === user ? { text: '' } : null) }] });

  async function expectUpdates(server, sdk, isModern) {
    const heard = [];
    sdk.setNotificationHandler('notifications/resources/updated', ({ params }) => heard.push(params.uri));
    if (isModern) await sdk.listen({ resourceSubscriptions: ['note://ann'] });
    else await sdk.subscribeResource({ uri: 'note://ann' });
    await vi.waitFor(() => {
      for (const uri of ['note://bob', 'note://ann']) server.resourceUpdated(uri);
      expect(new Set(heard)).toEqual(new Set(['note://ann']));
    }, 10_000);
  }

  test.each(['legacy', 'modern'])('reach a %s client over stdio, and end with it', async (era) => {
    const server = notes();
    const client = await clientOf(server, { era, context: 'ann' });
    await expectUpdates(server, client.sdk, era === 'modern');
    await client.close();
    expect(server.updateListeners.size).toBe(0);
  });

  test.each(CLIENTS.slice(1))('reach the %s client over HTTP', async (kind) => {
    const server = notes();
    const { sdk } = await httpClient(kind, (await listen(server, byUser)).url).connect();
    await expectUpdates(server, sdk, kind.includes('2026'));
  });

  test('cover only what the caller can read, and are limited', async () => {
    const server = notes();
    const { url } = await listen(server, byUser);
    const legacy = await httpClient('1.x', url).connect();
    await expect(legacy.sdk.subscribeResource({ uri: 'note://bob' })).rejects.toThrow('Resource not found');

    const { sdk } = await httpClient('2.x on 2026-07-28', url).connect();
    const subscription = await sdk.listen({ resourceSubscriptions: ['note://ann', 'note://bob'] });
    expect(subscription.honoredFilter).toEqual({ resourceSubscriptions: ['note://ann'] });
    await subscription.close();
    await vi.waitFor(() => expect(server.updateListeners.size).toBe(0), 10_000);
    const many = Array.from({ length: 257 }, (_, index) => `note://${index}`);
    await expect(sdk.listen({ resourceSubscriptions: many })).rejects.toThrow('at most 256');
  });
});
