import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from 'node:tls';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ownServer } from './support/server.ts';
import { certificate } from './support/site.ts';
import { newVcon } from './support/vcons.ts';

function connectTo({ running }) {
  const socket = connect({ ...running.address, ca: certificate.cert }).on('error', () => {});
  onTestFinished(() => void socket.destroy());
  return socket.resume();
}
const closing = (socket) => new Promise((resolve) => socket.on('close', resolve));

test('with an operator listener, each address takes one kind of key', async () => {
  const server = await ownServer({ settings: { operator: { listen: '127.0.0.1:0' } } });
  const client = await server.tenant();
  const there = { port: server.running.operatorAddress.port };
  const health = await Promise.all(
    [client, client.with(there), server.operator, server.operator.with(there)].map((each) => each.get('/health')),
  );
  expect(health.map(({ outcome }) => outcome)).toEqual([200, 'wrong-listener', 'wrong-listener', 200]);
  expect((await server.operator.rpc('ping')).outcome).toBe('wrong-listener');
  expect(await server.records(client.tenant)).toContainEqual(expect.objectContaining({ action: 'wrong_listener' }));
});

test('a body is refused by its declared length before it is invited, or as soon as it grows too large', async () => {
  const client = await (await ownServer({ settings: { limits: { body: 1000 } } })).tenant();
  const declared = client.open('POST', '/vcons', { 'content-length': 1001, expect: '100-continue' });
  const invited = vi.fn();
  declared.outgoing.on('continue', invited);
  expect([(await declared.answer).outcome, invited.mock.calls]).toEqual(['too-large', []]);

  const streamed = client.open('POST', '/vcons');
  streamed.outgoing.write(' '.repeat(1001));
  expect((await streamed.answer).outcome).toBe('too-large');
  streamed.outgoing.end();

  const fitting = client.open('POST', '/vcons', { expect: '100-continue' });
  fitting.outgoing.on('continue', () => fitting.outgoing.end(JSON.stringify(newVcon()).padEnd(1000)));
  expect((await fitting.answer).status).toBe(201);
});

test('slow, silent and broken senders are let go', async () => {
  const server = await ownServer({ settings: { limits: { timeouts: { read: 1, first_head: 1 } } } });
  const client = await server.tenant();
  const silent = closing(connectTo(server));
  const [slow, broken] = [1, 2].map(() =>
    client.open('POST', '/vcons', { 'content-length': 9, expect: '100-continue' }),
  );
  broken.outgoing.on('continue', () => broken.outgoing.destroy());
  await expect(broken.answer).rejects.toThrow();

  expect((await slow.answer).outcome).toBe('timeout');
  await silent;
  const statuses = (await server.records(client.tenant)).map(({ status }) => status);
  expect(statuses.slice(1).sort()).toEqual([400, 408]);
});

test('a connection past the limit waits for a place, and is counted', async () => {
  const server = await ownServer({ settings: { limits: { connections: 1 } } });
  const client = await server.tenant();
  const first = client.open('POST', '/vcons', { expect: '100-continue', connection: 'close' });
  await once(first.outgoing, 'continue');
  const givingUp = connectTo(server);
  await expect
    .poll(() => server.records(null))
    .toContainEqual(expect.objectContaining({ action: 'listener_full', target: 'listen', status: null }));
  givingUp.destroy();
  const stores = [1, 2, 3].map(() => client.request('POST', '/vcons', newVcon(), { connection: 'close' }));
  first.outgoing.end(JSON.stringify(newVcon()));
  expect((await Promise.all([first.answer, ...stores])).map(({ status }) => status)).toEqual([201, 201, 201, 201]);
});

/** A connection that has asked for more than the system buffers, and is not reading. */
async function stalledReader(server) {
  const client = await server.tenant();
  const vcon = newVcon({ audio: 'A'.repeat(12e6) });
  await client.store(vcon);
  const socket = connectTo(server).pause();
  socket.write(`GET /vcons/${vcon.uuid} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ${client.token}\r\n\r\n`);
  await once(socket, 'readable');
  return socket;
}

test('a reader that stalls is let go', async () => {
  const server = await ownServer({ settings: { limits: { timeouts: { idle: 1 } } } });
  await stalledReader(server);
  const outcome = await Promise.race([
    server.running.stop().then(() => 'let go'),
    sleep(20_000, 'kept', { ref: false }),
  ]);
  expect(outcome).toBe('let go');
});

test('a stop lets a slow reader finish a large answer', async () => {
  const server = await ownServer();
  const socket = await stalledReader(server);
  const stopped = server.running.stop();
  await sleep(100);
  let received = 0;
  for await (const chunk of socket) received += chunk.length;
  expect(received).toBeGreaterThan(12e6);
  await stopped;
});

test('the log names routes, and no vCon, tenant, token or content', async () => {
  const server = await ownServer();
  const client = await server.tenant();
  const vcon = newVcon();
  await client.store(vcon);
  vi.spyOn(server.store, 'tenant').mockImplementation(() => {
    throw new Error(`broke on ${vcon.uuid} of ${client.tenant} for ${client.token}`);
  });
  const { json } = await client.get(`/vcons/${vcon.uuid}`);
  expect(json).toEqual({ status: 500, title: 'The server failed', type: 'https://vcon-server.com/problems/internal' });

  const log = server.logLines.join('');
  expect(log).toMatch(/ INFO vcon_server: request request_id=\d+ method=GET route=\/vcons\/\{uuid\} status=500 /);
  expect(log).toContain('broke on');
  for (const secret of [vcon.uuid, client.tenant, client.token, vcon.subject]) expect(log).not.toContain(secret);
  expect((await server.records(client.tenant)).at(-1)).toMatchObject({ action: 'read', status: 500 });
});
