import { expect, onTestFinished, test, vi } from 'vitest';
import { startDrawbridge } from './support/drawbridge.ts';
import { fakeHerald } from './support/herald.ts';
import { createWorld } from './support/world.ts';

async function setUp(options = {}) {
  const world = createWorld();
  const front = await startDrawbridge(world);
  const herald = await fakeHerald(front, options);
  return {
    world,
    front,
    herald,
    alice: await front.person('alice'),
    domain: front.host,
    address: `alice@${front.host}`,
  };
}

test.each(['/names/api', '/api'])('an address is claimed, used and released, with Herald under %s', async (prefix) => {
  const { herald, alice, domain, address } = await setUp({ prefix });
  expect(await alice.call('check_address', { address })).toEqual({
    address,
    status: 'available',
    available: true,
    did: null,
  });

  expect(await alice.call('add_address', { address: ` ${address.toUpperCase()} ` })).toBe(true);
  const held = { added: expect.stringMatching(/^2030-/), relay: herald.did };
  expect(await alice.call('list_addresses')).toEqual({ [address]: held });
  expect(await alice.call('get_address', { domain: `https://${domain}/path` })).toEqual({
    domain,
    name: 'alice',
    address,
    ...held,
  });
  expect(await alice.call('check_address', { address })).toEqual({
    address,
    status: 'claimed',
    available: false,
    did: alice.did,
  });
  expect((await alice.call('resolve_id', { id: address })).didDocument.id).toBe(alice.did);

  await expect(alice.call('remove_address', { address: `bob@${domain}` })).rejects.toThrow(
    'Invalid parameter: address',
  );
  expect(await alice.call('remove_address', { address })).toBe(true);
  expect([await alice.call('get_address', { domain }), herald.names.size]).toEqual([null, 0]);
});

test("Herald's refusals come through in its own words, and nothing is recorded", async () => {
  const { front, herald, alice, domain, address } = await setUp();
  herald.names.set('alice', herald.did);
  await expect(alice.call('add_address', { address })).rejects.toThrow(`a stranger's text: "Name already taken"`);
  await expect(alice.call('add_address', { address: `al@${domain}` })).rejects.toThrow('Name must be 3-32 characters');
  front.routes['GET /names/api/challenge'] = () => [200, { challenge: 'nonsense' }];
  await expect(alice.call('add_address', { address })).rejects.toThrow('Invalid address challenge');
  front.routes['GET /names/api/challenge'] = () => [502, { error: 'Upstream herald error' }];
  await expect(alice.call('add_address', { address })).rejects.toThrow('Upstream herald error');
  expect(await alice.call('list_addresses')).toEqual({});
});

test.each([['hang up'], [[502, { error: 'Upstream herald error' }]], [[500, 'Error: no credential']]])(
  'a claim and a release that were carried out are recorded, though the answer is %j',
  async (answer) => {
    const { front, alice, address } = await setUp();
    front.loseAnswer('PUT /names/api/name', () => answer);
    expect(await alice.call('add_address', { address })).toBe(true);
    expect(await alice.call('list_addresses')).toHaveProperty([address]);
    front.loseAnswer('DELETE /names/api/name', () => answer);
    expect(await alice.call('remove_address', { address })).toBe(true);
    expect(await alice.call('list_addresses')).toEqual({});
  },
);

test('a claim that takes Herald 15 seconds is waited for', async () => {
  const { herald, alice, address } = await setUp();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const looked = vi.spyOn(herald.names, 'has');
  herald.delay = () => vi.advanceTimersByTime(15_000);
  expect(await alice.call('add_address', { address })).toBe(true);
  expect([await alice.call('list_addresses'), looked.mock.calls]).toEqual([{ [address]: expect.anything() }, []]);
});

test('a claim that cannot be confirmed is reported as unknown, and a repeat records it', async () => {
  const { front, herald, alice, address } = await setUp();
  const claim = front.routes['PUT /names/api/name'];
  front.routes['PUT /names/api/name'] = () => 'hang up';
  await expect(alice.call('add_address', { address })).rejects.toThrow(/unknown whether.*repeat the call/);
  herald.names.set('alice', alice.did);
  front.routes['PUT /names/api/name'] = claim;
  await alice.call('add_address', { address });
  expect(await alice.call('list_addresses')).toHaveProperty([address]);
});

test('remove_address does not free another name that the ID has claimed elsewhere since', async () => {
  const { herald, alice, address } = await setUp();
  await alice.call('add_address', { address });
  herald.names.delete('alice');
  herald.names.set('alicia', alice.did);
  expect(await alice.notes('remove_address', { address })).toContain('no longer held');
  expect([[...herald.names.keys()], await alice.call('list_addresses')]).toEqual([['alicia'], {}]);
});

test.each(['al', 'alice.smith'])('the name %s, which Herald would refuse, is not called available', async (name) => {
  const { alice, domain } = await setUp();
  const answer = await alice.call('check_address', { address: `${name}@${domain}` });
  expect(answer).toMatchObject({ status: 'invalid', available: false });
});

test('a domain that asks for credentials is shown none', async () => {
  const { herald, alice, address } = await setUp();
  const schema = await alice.call('create_schema', { schema: { $schema: 'x', properties: { age: {} } } });
  const credential = await alice.call('bind_credential', { schema, subject: alice.did });
  expect(await alice.call('accept_credential', { did: await alice.call('issue_credential', { credential }) })).toBe(
    true,
  );

  herald.challenge.credentials = [{ schema }];
  await expect(alice.call('add_address', { address })).rejects.toThrow('Valid Bearer token');
  expect(herald.responses).toMatchObject([{ responder: alice.did, credentials: [], vps: [] }]);
});

test('a challenge that is slow to reach the node is waited for', async () => {
  const { front, alice, address } = await setUp();
  const issue = front.routes['GET /names/api/challenge'];
  front.routes['GET /names/api/challenge'] = async () => {
    const answer = await issue();
    front.routes['GET /api/v1/did/*'] = () => {
      delete front.routes['GET /api/v1/did/*'];
      return [200, { didResolutionMetadata: { error: 'notFound' }, didDocument: {}, didDocumentMetadata: {} }];
    };
    return answer;
  };
  expect(await alice.call('add_address', { address })).toBe(true);
});

test('import_address adopts only the names of the current ID', async () => {
  const { herald, alice, domain, address } = await setUp({ relays: false });
  herald.names.set('bob', herald.did);
  expect(await alice.call('import_address', { domain })).toEqual({});
  herald.names.set('alice', alice.did);
  const imported = await alice.call('import_address', { domain });
  expect(imported).toEqual({ [address]: { added: expect.any(String) } });
  expect(await alice.call('list_addresses')).toEqual(imported);
});

test.each([true, false])('an address is published and withdrawn (domain relays email: %s)', async (relays) => {
  const { alice, address } = await setUp({ relays });
  await expect(alice.call('publish_address')).rejects.toThrow('Invalid parameter: address');
  await alice.call('add_address', { address });
  const shown = async () => {
    const { didDocument, didDocumentData } = await alice.call('resolve_id');
    return [didDocumentData, didDocument.service];
  };

  expect(await alice.call('publish_address')).toBe(true);
  const email = { id: `${alice.did}#email`, type: 'Email', serviceEndpoint: `mailto:${address}` };
  expect(await shown()).toEqual([{ address }, relays ? [email] : undefined]);
  expect(await alice.call('unpublish_address')).toBe(true);
  expect(await shown()).toEqual([{}, undefined]);
});

test('check_address tells a domain without names from one that is down or failing', async () => {
  const { front, alice, address } = await setUp();
  const answerWith = (answer) => {
    front.routes['GET /.well-known/names/*'] = () => answer;
    return alice.call('check_address', { address });
  };
  expect(await answerWith([404, 'no such page'])).toMatchObject({ status: 'unsupported', available: false });
  expect(await answerWith([200, {}])).toMatchObject({ status: 'unsupported' });
  expect(await answerWith('hang up')).toMatchObject({ status: 'unreachable', available: false });
  await expect(answerWith([500, 'oops'])).rejects.toThrow('Failed to check address (HTTP 500)');
});

test('a private host other than the node is not contacted', async () => {
  const { world, alice } = await setUp();
  const other = await startDrawbridge(world);
  for (const tool of ['check_address', 'add_address']) {
    await expect(alice.call(tool, { address: `alice@${other.host}` })).rejects.toThrow('ARCHON_ALLOW_PRIVATE_HOSTS');
  }
  expect(other.seen).toEqual([]);
});

test('the built-in node says that it has no addresses, after naming bad input', async () => {
  const alice = await createWorld().person('alice');
  await expect(alice.call('add_address', { address: 'alice@names.invalid' })).rejects.toThrow(
    'built-in node does not offer addresses',
  );
  await expect(alice.call('check_address', { address: 'no-at-sign' })).rejects.toThrow('Invalid parameter: address');
  await expect(alice.call('import_address', { domain: '' })).rejects.toThrow('Invalid parameter: domain');
});

test('a person is asked before a name is released, whether by removing it or by claiming another', async () => {
  const { front, herald, domain } = await setUp();
  const approve = vi.fn(() => false);
  const bob = await front.person('bob', { approve });
  const address = `bob@${domain}`;
  for (let time = 0; time < 2; time++) await bob.call('add_address', { address });
  expect(approve).not.toHaveBeenCalled();
  await expect(bob.call('remove_address', { address })).rejects.toThrow('did not approve');
  await expect(bob.call('add_address', { address: `robert@${domain}` })).rejects.toThrow('did not approve');
  expect(approve.mock.calls.flat()).toEqual(Array(2).fill(expect.stringContaining(`Give up the address "${address}"`)));
  expect([...herald.names.keys()]).toEqual(['bob']);
});
