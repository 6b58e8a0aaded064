import { createAsset, mergeData } from '@strongroom/keymaster';
import { expect, test } from 'vitest';
import { breakNode, requestsDuring, UNKNOWN_DID, versionOf } from './support/sharing.ts';
import { createWorld } from './support/world.ts';

test('a group is made, filled, listed and emptied', async () => {
  const world = createWorld();
  const [alice, bob] = await world.people('alice', 'bob');
  const group = await alice.call('create_group', { groupName: 'Crew', alias: 'crew' });
  const other = await alice.call('encrypt_message', { message: 'x', did: 'alice' });
  for (const member of [bob.did, 'alice', bob.did]) {
    expect(await alice.call('add_group_member', { group: 'crew', member })).toBe(true);
  }
  expect(await versionOf(world, group)).toBe(3);
  expect(await bob.call('get_group', { did: group })).toEqual({ name: 'Crew', members: [bob.did, alice.did] });
  expect(await alice.call('get_group', { did: other })).toBeNull();
  expect(await alice.call('list_groups')).toEqual([group]);
  expect(await alice.call('remove_group_member', { group, member: bob.did, confirm: true })).toBe(true);
  expect(await alice.call('get_group', { did: group })).toEqual({ name: 'Crew', members: [alice.did] });

  await alice.call('create_id', { name: 'work' });
  expect(await alice.call('list_groups')).toEqual([]);
  expect(await alice.call('list_groups', { owner: 'alice' })).toEqual([group]);
});

test('membership reaches through nested groups, which may not contain each other', async () => {
  const [alice, bob] = await createWorld().people('alice', 'bob');
  for (const alias of ['outer', 'inner']) await alice.call('create_group', { groupName: alias, alias });
  await alice.call('add_group_member', { group: 'outer', member: 'inner' });
  await alice.call('add_group_member', { group: 'inner', member: bob.did });
  expect(await alice.call('test_group', { group: 'outer', member: bob.did })).toBe(true);
  expect(await alice.call('test_group', { group: 'outer', member: 'alice' })).toBe(false);
  expect(await alice.call('test_group', { group: 'outer' })).toBe(true);
  expect(await alice.call('test_group', { group: 'alice' })).toBe(false);

  const add = (group, member) => alice.call('add_group_member', { group, member });
  await expect(add('inner', 'outer')).rejects.toThrow('mutual membership');
  await expect(add('inner', 'inner')).rejects.toThrow('to itself');
  await expect(add('inner', UNKNOWN_DID)).rejects.toThrow('memberId');
  await expect(add('alice', bob.did)).rejects.toThrow('groupId');
});

test('a test ends on a cycle of groups, and a member that no longer resolves can be removed', async () => {
  const alice = await createWorld().person('alice');
  const [a, b] = await Promise.all(['a', 'b'].map((groupName) => alice.call('create_group', { groupName })));
  await alice.call('add_group_member', { group: a, member: b });
  await mergeData(await alice.session(), b, { group: { version: 2, members: [a, UNKNOWN_DID] } });
  expect(await alice.call('test_group', { group: a, member: 'alice' })).toBe(false);
  await alice.call('remove_group_member', { group: b, member: UNKNOWN_DID, confirm: true });
  expect((await alice.call('get_group', { did: b })).members).toEqual([a]);
});

test('a node that is down is an error, not a "no" or an empty list', async () => {
  const world = createWorld();
  const alice = await world.person('alice');
  const group = await alice.call('create_group', { groupName: 'crew' });
  expect(await alice.notes('test_group', { group, member: 'typo' })).toContain('Unknown ID');
  breakNode(world, 'resolve');
  await expect(alice.call('test_group', { group, member: 'alice' })).rejects.toThrow('down');
  await expect(alice.call('list_groups')).rejects.toThrow('down');
});

test('a group in the old layout is read by anyone without a write, and renewed by its next change', async () => {
  const world = createWorld();
  const [alice, bob] = await world.people('alice', 'bob');
  const group = await createAsset(await alice.session(), { group: { name: 'Old', members: [bob.did] } });
  for (const user of [alice, bob]) {
    expect(await user.call('get_group', { did: group })).toEqual({ name: 'Old', members: [bob.did] });
  }
  expect(await versionOf(world, group)).toBe(1);
  await alice.call('add_group_member', { group, member: 'alice' });
  const { didDocumentData } = await world.node.resolve(group);
  expect(didDocumentData).toEqual({ name: 'Old', group: { version: 2, members: [bob.did, alice.did] } });
});

test('a DID of another method is not a member for ending like one', async () => {
  const alice = await createWorld().person('alice');
  const members = ['did:web:club.example:carol'];
  const group = await createAsset(await alice.session(), { name: 'Club', group: { version: 2, members } });
  expect(await alice.call('test_group', { group, member: 'did:web:club.example:carol' })).toBe(true);
  expect(await alice.call('test_group', { group, member: 'did:web:other.example:carol' })).toBe(false);
});

test('members that cannot be groups cost no request', async () => {
  const world = createWorld();
  const alice = await world.person('alice');
  const members = Array.from({ length: 1000 }, (_, n) => `did:web:${n}.example`);
  const group = await createAsset(await alice.session(), { name: 'Crowd', group: { version: 2, members } });
  expect(await requestsDuring(world, () => alice.call('test_group', { group, member: 'alice' }))).toEqual(['resolve']);
});
