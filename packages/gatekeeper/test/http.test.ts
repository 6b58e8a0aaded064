import { once } from 'node:events';
import { get } from 'node:http';
import { opid } from '@strongroom/did-cid';
import { beforeAll, expect, it } from 'vitest';
import { serve } from '../src/http/index.ts';
import { envelopeTo, newAgent, testNode } from './support/actors.ts';

const world = testNode({ version: '1.2.3' });
let url;
let alice;
beforeAll(async () => {
  const serving = await serve(world.node, { port: 0, adminKey: 'sesame' });
  url = serving.url;
  alice = await newAgent(world);
  return serving.close;
});

/** Gives `[status, body]`. A body makes it a POST: JSON, unless it is text or bytes. */
async function call(path, body?, headers = {}) {
  const isJson = typeof body === 'object' && !Buffer.isBuffer(body);
  const response = await fetch(new URL(path, `${url}/api/v1/`), {
    method: body === undefined ? 'GET' : 'POST',
    body: isJson ? JSON.stringify(body) : body,
    headers: { ...(isJson && { 'content-type': 'application/json' }), ...headers },
  });
  return [
    response.status,
    await (response.headers.get('content-type').includes('json') ? response.json() : response.text()),
  ];
}

it('says what it is and what it lacks', async () => {
  expect(await call('ready')).toEqual([200, true]);
  expect(await call('version')).toEqual([200, { version: '1.2.3', commit: 'unknown' }]);
  expect(await call('registries')).toEqual([200, ['local', 'hyperswarm']]);
  expect(await call('block/hyperswarm/latest')).toEqual([200, null]);
  expect(await call('didcomm-endpoint')).toEqual([200, { endpoint: `${url}/didcomm` }]);
  expect(await call('capabilities')).toMatchObject([200, { didcomm: true, lightning: false, names: false }]);
  expect(await call('status')).toMatchObject([200, { dids: { byType: { agents: 1 }, byRegistry: { hyperswarm: 1 } } }]);
  expect(await call('lightning/wallet', {})).toEqual([501, { error: 'Lightning is not enabled on this node' }]);
  expect(await call('nothing')).toEqual([404, { message: 'Endpoint not found' }]);
});

it("answers operations in a Gatekeeper's forms", async () => {
  const create = alice.assetOperation({ n: 1 });
  const [, did] = await call('did', create);
  expect(await call('did/generate', create)).toEqual([200, did]);
  const [update, rival] = await Promise.all([2, 3].map((n) => alice.updateOperation(did, { didDocumentData: { n } })));

  expect(await call('did', { ...update, doc: rival.doc })).toEqual([200, false]);
  expect(await call('did', update)).toEqual([200, true]);
  expect(await call('did', rival)).toEqual([500, expect.stringMatching(/^Error: Invalid operation: previd/)]);
  expect(await call(`did/${did}?versionSequence=1&verify=true`)).toMatchObject([200, { didDocumentData: { n: 1 } }]);
  expect(await call('did/nonsense')).toMatchObject([200, { didResolutionMetadata: { error: 'invalidDid' } }]);
  expect(await call('did', '{', { 'content-type': 'application/json' })).toMatchObject([400, expect.any(String)]);
});

it('lists, batch-resolves and queries', async () => {
  world.now.advance(60_000);
  const did = await alice.create({ colour: 'teal' });
  const [, batch] = await call('dids', { dids: [did, `did:cid:${opid({})}`], resolve: true, verify: true });
  expect(batch).toMatchObject([{ didDocument: { id: did } }, { didResolutionMetadata: { error: 'notFound' } }]);
  expect(await call('dids', { updatedAfter: '2026-01-01T00:00:30Z' })).toEqual([200, [did]]);
  expect(await call('query', { where: { colour: { $in: ['teal'] } } })).toEqual([200, [did]]);
  expect(await call('search?q=teal')).toEqual([200, [did]]);
  expect(await call('query', {})).toEqual([400, { error: '`where` must be an object' }]);
});

it('stores text, bytes and JSON', async () => {
  const cid = 'bafkreibm6jg3ux5qumhcn2b3flc3tyu6dmlb4xa7u5bf44yegnrjhc4yeq';
  expect(await call('ipfs/text', 'hello')).toEqual([200, cid]);
  expect(await call('ipfs/data', Buffer.from('hello'))).toEqual([200, cid]);
  expect(await call(`ipfs/data/${cid}`)).toEqual([200, 'hello']);
  expect(await call(`ipfs/json/${(await call('ipfs/json', { a: 1 }))[1]}`)).toEqual([200, { a: 1 }]);
  expect((await call('ipfs/data/bafkreiabsent'))[0]).toBe(404);
  expect((await call('ipfs/data', Buffer.alloc(10 * 2 ** 20 + 1)))[0]).toBe(413);
});

it('keeps importing behind the admin key', async () => {
  const [, histories] = await call('dids/export', { dids: [alice.did] });
  const admin = { 'x-archon-admin-key': 'sesame' };
  expect((await call('dids/import', histories, { 'x-archon-admin-key': 'guess' }))[0]).toBe(401);
  expect(await call('dids/import', histories, admin)).toMatchObject([200, { queued: 1 }]);
  expect(await call('events/process', {}, admin)).toMatchObject([200, { merged: 1 }]);

  const keyless = await serve(world.node, { port: 0 });
  expect((await call(`${keyless.url}/api/v1/events/process`, {}, { 'x-archon-admin-key': '' }))[0]).toBe(403);
  await keyless.close();
});

it('relays DIDComm', async () => {
  const relay = (route, body?, headers?) => call(`/didcomm/api/v1/${route}`, body, headers);
  const auth = async () => alice.auth((await relay('challenge'))[1].challenge);
  const message = envelopeTo(alice.did);

  await relay('messages', message, { 'content-type': 'application/didcomm-encrypted+json' });
  await relay('messages', { message });
  await relay('deliver', { ...(await auth()), endpoint: `${url}/didcomm`, message });
  const [, { messages }] = await relay('messages/fetch', await auth());
  expect(messages).toMatchObject([{ message }, { message }, { message }]);
  expect(await relay('messages/remove', { ...(await auth()), ids: messages.map(({ id }) => id) })).toEqual([
    200,
    { removed: 3 },
  ]);
  expect(await relay('messages/fetch', {})).toEqual([400, { error: 'did, challenge and signature are required' }]);
  expect(await relay('messages/fetch', alice.auth('mine'))).toEqual([401, { error: 'invalid or expired challenge' }]);
  expect((await relay('deliver', { ...(await auth()), endpoint: 'https://relay.example', message }))[0]).toBe(501);
});

it.each([{ origin: 'https://page.example' }, { 'sec-fetch-site': 'cross-site' }, { host: 'rebound.example' }])(
  'refuses a request with %o',
  async (headers) => {
    const [response] = await once(get(`${url}/api/v1/ready`, { headers }), 'response');
    expect(response.resume().statusCode).toBe(403);
  },
);
