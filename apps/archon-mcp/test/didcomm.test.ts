import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { startDrawbridge } from './support/drawbridge.ts';
import { createWorld } from './support/world.ts';

const RELAY = '/didcomm/api/v1';
const message = { type: 'https://didcomm.org/basicmessage/2.0/message', body: { content: 'hello' } };

/** People who have published DIDComm. `place` is a world or a front. */
function correspondents(place, names, options = {}) {
  return Promise.all(
    names.map(async (name) => {
      const person = await place.person(name, options);
      await person.call('publish_didcomm');
      return person;
    }),
  );
}

test('publishing adds a key and a mailbox once, and unpublishing leaves the document as it was', async () => {
  const alice = await createWorld().person('alice');
  const document = async () => (await alice.call('resolve_id')).didDocument;
  const before = await document();

  expect(await alice.call('publish_didcomm')).toBe(true);
  await alice.call('publish_didcomm', { endpoint: 'https://relay.example/didcomm', routingKeys: ['alice'] });
  const id = `${alice.did}#key-agreement-1`;
  const serviceEndpoint = { uri: 'https://relay.example/didcomm', accept: ['didcomm/v2'], routingKeys: [alice.did] };
  expect(await document()).toMatchObject({
    verificationMethod: [{ id: '#key-1' }, { id, type: 'JsonWebKey2020', publicKeyJwk: { kty: 'OKP', crv: 'X25519' } }],
    keyAgreement: [id],
    service: [{ id: `${alice.did}#didcomm`, type: 'DIDCommMessaging', serviceEndpoint }],
  });
  await expect(alice.call('publish_didcomm', { endpoint: 'relay' })).rejects.toThrow('is not a URL');

  expect(await alice.call('unpublish_didcomm')).toBe(true);
  expect(await document()).toEqual(before);
});

test('an envelope packed for an alias names the DID, and opens for its recipient alone', async () => {
  const [alice, bob] = await correspondents(createWorld(), ['alice', 'bob']);
  await alice.call('add_alias', { alias: 'bob', did: bob.did });
  const packed = await alice.call('pack_didcomm', {
    message: { ...message, from: 'did:cid:other' },
    to: 'bob',
    sign: true,
  });

  expect(await bob.call('unpack_didcomm', { packed })).toEqual({
    message: {
      ...message,
      id: expect.any(String),
      typ: 'application/didcomm-plain+json',
      to: [bob.did],
      from: alice.did,
    },
    metadata: {
      encrypted: true,
      authenticated: true,
      nonRepudiation: true,
      sender: `${alice.did}#key-agreement-1`,
      signer: `${alice.did}#key-1`,
    },
  });
  await expect(alice.call('unpack_didcomm', { packed })).rejects.toThrow('Message is not addressed to this identity');
  await expect(bob.call('unpack_didcomm', { packed: '{}' })).rejects.toThrow('Not a DIDComm encrypted message');
});

test('a recipient without a key, or no recipient, stops the whole send', async () => {
  const world = createWorld();
  const [[alice], bob] = await Promise.all([correspondents(world, ['alice']), world.person('bob')]);
  await expect(alice.call('send_didcomm', { message, to: [alice.did, bob.did] })).rejects.toThrow(
    'no published keyAgreement key',
  );
  await expect(alice.call('send_didcomm', { message, to: [] })).rejects.toThrow('At least one recipient is required');
  expect(await alice.call('receive_didcomm')).toEqual([]);
});

describe.each(['in process', 'over HTTP'])('mail %s', (where) => {
  const place = async () => (where === 'in process' ? createWorld() : startDrawbridge(createWorld()));

  test('reaches each recipient once, and stays until acknowledged if asked', async () => {
    const [alice, bob, carol] = await correspondents(await place(), ['alice', 'bob', 'carol']);
    const ids = await alice.call('send_didcomm', { message, to: [bob.did, carol.did] });
    expect(ids).toHaveLength(2);

    expect(await bob.call('receive_didcomm')).toMatchObject([
      { id: ids[0], message, metadata: { authenticated: true } },
    ]);
    expect(await bob.call('receive_didcomm')).toEqual([]);
    expect(await carol.call('receive_didcomm', { ack: false })).toMatchObject([{ id: ids[1] }]);
    expect(await carol.call('ack_didcomm', { ids })).toBe(1);
    expect(await carol.call('ack_didcomm', { ids: [] })).toBe(0);
  });

  test('passes through two mediators, whose own receiving does not swallow it', async () => {
    const [alice, bob, outer, inner] = await correspondents(await place(), ['alice', 'bob', 'outer', 'inner']);
    await bob.call('publish_didcomm', { routingKeys: [outer.did, inner.did] });
    await alice.call('send_didcomm', { message, to: bob.did });
    await alice.call('send_didcomm', { message, to: inner.did });

    expect(await outer.notes('receive_didcomm')).toContain('waiting to be mediated');
    expect(await outer.call('mediate_didcomm')).toEqual({ relayed: 1, skipped: 0 });
    expect(await bob.call('receive_didcomm')).toEqual([]);
    expect(await inner.call('mediate_didcomm')).toEqual({ relayed: 1, skipped: 1 });
    expect(await bob.call('receive_didcomm')).toMatchObject([{ message: { ...message, from: alice.did } }]);
  });
});

test('mail still flows after a key rotation, even one that is not yet confirmed', async () => {
  const world = createWorld();
  const [alice, bob] = await correspondents(world, ['alice', 'bob']);
  await bob.call('rotate_keys', { confirm: true });
  const [events] = await world.node.exportDids([bob.did]);

  const elsewhere = createWorld({ start: '2031-01-01' });
  const pending = events.with(-1, { ...events.at(-1), registry: 'local' });
  await elsewhere.node.importDids([pending, ...(await world.node.exportDids([alice.did]))]);
  await elsewhere.node.processEvents();
  const rotated = await elsewhere.wallet('bob', { env: { ARCHON_WALLET_PATH: bob.path } });
  await rotated.call('send_didcomm', { message, to: bob.did, sign: true });
  expect(await rotated.call('receive_didcomm')).toMatchObject([{ metadata: { signer: `${bob.did}#key-2` } }]);
});

test('a relay gets no signature over a challenge that could be an operation', async () => {
  const front = await startDrawbridge(createWorld());
  const [alice] = await correspondents(front, ['alice']);
  front.routes[`GET ${RELAY}/challenge`] = () => [200, { challenge: `{"did":"${alice.did}","type":"delete"}` }];
  await expect(alice.call('receive_didcomm')).rejects.toThrow('something other than a random challenge');
  expect(front.seen).not.toContain(`POST ${RELAY}/messages/fetch`);
});

test('received envelopes are on disk before the relay drops them, and a failed removal is reported', async () => {
  const front = await startDrawbridge(createWorld());
  const [alice] = await correspondents(front, ['alice']);
  await alice.call('send_didcomm', { message, to: 'alice' });
  const folder = `${alice.path}.state/didcomm`;
  let kept;
  front.routes[`POST ${RELAY}/messages/remove`] = () => {
    kept = JSON.parse(readFileSync(`${folder}/${readdirSync(folder)[0]}`));
    return [502, { error: 'Upstream didcomm error' }];
  };

  expect(await alice.notes('receive_didcomm')).toMatch(/still on the relay.*502/);
  expect(await alice.call('unpack_didcomm', { packed: kept.entries[0].message })).toMatchObject({ message });
});

test('copies of received envelopes are kept for 30 days', async () => {
  const world = createWorld();
  const [alice] = await correspondents(world, ['alice']);
  for (const days of [0, 29, 2]) {
    world.clock.advance(days * 24 * 3_600_000);
    await alice.call('send_didcomm', { message, to: 'alice' });
    await alice.call('receive_didcomm');
  }
  const days = readdirSync(`${alice.path}.state/didcomm`).map((name) => name.slice(0, 10));
  expect(days).toEqual(['2030-01-30', '2030-02-01']);
});

test('an envelope that will not open is reported and left, and the rest are delivered', async () => {
  const world = createWorld();
  const [alice] = await correspondents(world, ['alice']);
  const packed = JSON.parse(await alice.call('pack_didcomm', { message, to: 'alice' }));
  const [id] = await world.node.relay.post(JSON.stringify({ ...packed, ciphertext: 'AAAA' }));
  await alice.call('send_didcomm', { message, to: 'alice' });

  expect(await alice.call('receive_didcomm')).toMatchObject([{ message }]);
  expect(await alice.notes('receive_didcomm')).toContain(`could not be opened and stay in the mailbox: ${id}`);
});

test('a large mailbox is handed over in parts that a client will accept', async () => {
  const [alice] = await correspondents(createWorld(), ['alice']);
  for (const id of ['1', '2'])
    await alice.call('send_didcomm', { message: { id, body: 'x'.repeat(2_000_000) }, to: 'alice' });
  const next = async () => (await alice.call('receive_didcomm')).map(({ message }) => message.id);
  expect([await next(), await next(), await next()]).toEqual([['1'], ['2'], []]);
});

test('a relay that is down is an error, not an empty mailbox', async () => {
  const front = await startDrawbridge(createWorld());
  const [alice] = await correspondents(front, ['alice']);
  front.routes[`POST ${RELAY}/messages/fetch`] = () => [502, { error: 'Upstream didcomm error' }];
  await expect(alice.call('receive_didcomm')).rejects.toThrow('HTTP 502');
});

describe('another relay', () => {
  async function setUp(env = {}) {
    const world = createWorld();
    const [front, far] = [await startDrawbridge(world), await startDrawbridge(world)];
    const [alice, bob] = await correspondents(front, ['alice', 'bob'], { env });
    const endpoint = `${far.url}/didcomm/`;
    await bob.call('publish_didcomm', { endpoint });
    return { front, far, alice, bob, endpoint };
  }

  test('is reached through the node', async () => {
    const { front, far, alice, bob } = await setUp();
    const requests = [];
    front.routes[`POST ${RELAY}/deliver`] = ({ body }) => [200, { ids: [String(requests.push(body))] }];
    expect(await alice.call('send_didcomm', { message, to: bob.did })).toEqual(['1']);
    expect([requests, far.seen]).toMatchObject([[{ did: alice.did, endpoint: `${far.url}/didcomm` }], []]);
  });

  test('is reached directly when the node makes no connections', async () => {
    const { far, alice, bob, endpoint } = await setUp({ ARCHON_ALLOW_PRIVATE_HOSTS: 'true' });
    await alice.call('send_didcomm', { message, to: bob.did });
    expect(far.seen).toEqual([`POST ${RELAY}/messages`]);
    expect(await bob.call('receive_didcomm', { endpoint })).toMatchObject([{ message }]);
  });

  test('is not contacted at a private address, and the error says who did get the message', async () => {
    const { far, alice, bob, endpoint } = await setUp();
    const failure = new RegExp(`delivery to ${bob.did} failed: Refusing to contact.*It did reach ${alice.did}`);
    await expect(alice.call('send_didcomm', { message, to: [bob.did, 'alice'] })).rejects.toThrow(failure);
    await expect(bob.call('receive_didcomm', { endpoint })).rejects.toThrow('Refusing to contact');
    expect(far.seen).toEqual([]);
  });
});

test('a credential is sent by the ID named and accepted only as it was issued', async () => {
  const [alice, bob] = await correspondents(createWorld(), ['alice', 'bob']);
  const schema = await alice.call('create_schema', { schema: { $schema: 'x', properties: { level: {} } } });
  const credential = await alice.call('bind_credential', { schema, subject: bob.did, claims: { level: 1 } });
  const did = await alice.call('issue_credential', { credential, alias: 'badge' });
  await alice.call('create_id', { name: 'other' });

  expect(
    await alice.call('send_credential_didcomm', { did: 'badge', to: bob.did, comment: 'yours', name: 'alice' }),
  ).toHaveLength(1);
  const [{ message }] = await bob.call('receive_didcomm');
  expect(message.body).toMatchObject({ comment: 'yours', credential_did: did });

  const inflated = structuredClone(message);
  inflated.attachments[0].data.json.credentialSubject.level = 9;
  for (const wrong of [inflated, {}])
    expect(await bob.call('accept_credential_didcomm', { message: wrong })).toBe(false);
  expect(await bob.call('accept_credential_didcomm', { message })).toBe(true);
  expect(await bob.call('list_credentials')).toEqual([did]);
});
