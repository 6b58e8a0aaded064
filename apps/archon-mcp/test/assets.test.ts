import { expect, test } from 'vitest';
import { createWorld } from './support/world.ts';

test('a JSON asset is created, merged into and read at any version', async () => {
  const [alice, bob] = await createWorld().people('alice', 'bob');
  const id = await alice.call('create_asset_json', { data: { title: 'A', draft: true }, alias: 'doc' });
  expect(await alice.call('update_asset_json', { id: 'doc', data: { draft: null, tags: [null] } })).toBe(true);
  expect(await bob.call('get_asset', { id })).toEqual({ title: 'A', tags: [null] });
  expect(await bob.call('get_asset_json', { id, versionSequence: 1 })).toEqual({ title: 'A', draft: true });
  const { contents } = await bob.sdk.readResource({ uri: id });
  expect(contents).toEqual([{ uri: id, mimeType: 'application/json', text: '{"title":"A","tags":[null]}' }]);
  await expect(bob.call('update_asset_json', { id, data: { title: 'B' } })).rejects.toThrow('Unknown ID');
});

test.each([0, false, '', '{"still":"text"}', { deep: [1] }])(
  'the property %j is kept until it is removed',
  async (value) => {
    const alice = await createWorld().person('alice');
    expect(await alice.call('set_property', { id: 'alice', key: 'constructor', value })).toBe(true);
    expect(await alice.call('get_property', { id: 'alice', key: 'constructor' })).toEqual(value);
    await alice.call('set_property', { id: 'alice', key: 'constructor' });
    expect(await alice.call('get_property', { id: 'alice', key: 'constructor' })).toBeUndefined();
  },
);

test("an asset is listed as its controller's, unless it expires", async () => {
  const user = await createWorld().person('first');
  await user.call('create_id', { name: 'second' });
  const did = await user.call('create_asset', { controller: 'first' });
  await user.call('create_asset', { validUntil: '2099-01-01' });
  expect(await user.call('get_asset', { id: did })).toEqual({});
  expect(await user.call('list_assets', { owner: 'first' })).toEqual([did]);
  expect(await user.call('list_assets')).toEqual([]);
});

test.each([
  [{ alias: 'alice' }, 'alias already used'],
  [{ validUntil: 'soon' }, 'options.validUntil'],
  [{ controller: 'nobody' }, 'Unknown ID'],
  [{ registry: '../did' }, 'Invalid parameter: registry'],
  [{ registry: 'BTC:none' }, 'registry BTC:none not supported'],
  [{ data: { text: 'x'.repeat(70_000) } }, 'a node takes at most 65536'],
])('a bad request makes no asset: %#', async (args, cause) => {
  const world = createWorld();
  const alice = await world.person('alice');
  await expect(alice.call('create_asset_json', { data: {}, ...args })).rejects.toThrow(cause);
  expect(await world.node.dids()).toEqual([alice.did]);
});

test('two assets that race for one alias are both kept', async () => {
  const alice = await createWorld().person('alice');
  const dids = await Promise.all([1, 2].map(() => alice.call('create_asset', { alias: 'same' })));
  expect((await alice.call('list_assets')).sort()).toEqual(dids.sort());
  expect(dids).toContain(await alice.call('get_alias', { alias: 'same' }));
});

test("a local ID's assets are local, and the answer says so, until the ID moves", async () => {
  const user = await createWorld().wallet('w');
  await user.call('create_id', { name: 'a', registry: 'local' });
  for (const _ of [1, 2])
    expect(await user.notes('create_asset')).toContain('is on the local registry, not hyperswarm');
  await user.call('change_registry', { id: 'a', registry: 'hyperswarm', confirm: true });
  const { didDocumentRegistration } = await user.call('resolve_did', { did: await user.call('create_asset') });
  expect(didDocumentRegistration.registry).toBe('hyperswarm');
});

test('a clone names its source', async () => {
  const [alice, bob] = await createWorld().people('alice', 'bob');
  const id = await alice.call('create_asset_json', { data: { n: 1 } });
  await bob.call('clone_asset', { id, alias: 'copy' });
  expect(await bob.call('get_asset', { id: 'copy' })).toEqual({ n: 1, cloned: id });
  await expect(bob.call('clone_asset', { id: alice.did })).rejects.toThrow('Invalid parameter: id');
});

test('a transfer needs confirming, and hands over control', async () => {
  const [alice, bob] = await createWorld().people('alice', 'bob');
  const id = await alice.call('create_asset');
  const work = await alice.call('create_id', { name: 'work' });
  await expect(alice.call('transfer_asset', { id, controller: work })).rejects.toThrow('requires "confirm": true');
  await expect(alice.call('transfer_asset', { id, controller: id, confirm: true })).rejects.toThrow(
    'not an active agent',
  );
  expect(await alice.call('transfer_asset', { id, controller: 'work', confirm: true })).toBe(true);
  expect(await alice.call('list_assets', { owner: 'alice' })).toEqual([]);
  expect(await alice.call('list_assets', { owner: 'work' })).toEqual([id]);
  await alice.call('transfer_asset', { id, controller: bob.did, confirm: true });
  expect(await bob.call('set_property', { id, key: 'mine', value: true })).toBe(true);
  await expect(alice.call('set_property', { id, key: 'mine', value: false })).rejects.toThrow('Unknown ID');
});
