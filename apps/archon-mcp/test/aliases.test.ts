import { expect, test } from 'vitest';
import { createWorld } from './support/world.ts';

test('an alias is added, read, listed and removed', async () => {
  const [alice, bob] = await createWorld().people('alice', 'bob');
  expect(await alice.call('add_alias', { alias: ' bob ', did: bob.did })).toBe(true);
  expect(await alice.call('get_alias', { alias: 'bob' })).toBe(bob.did);
  expect(await alice.call('list_aliases')).toEqual({ bob: bob.did });
  expect(await alice.call('list_aliases', { includeIds: true })).toEqual({ bob: bob.did, alice: alice.did });
  expect(await alice.call('remove_alias', { alias: 'bob' })).toBe(true);
  expect(await alice.call('remove_alias', { alias: 'bob' })).toBe(true);
  expect(await alice.call('get_alias', { alias: 'bob' })).toBeNull();
});

test('an alias holds a DID, whatever the target was called', async () => {
  const alice = await createWorld().person('alice');
  await alice.call('add_alias', { alias: 'me', did: 'alice' });
  await alice.call('add_alias', { alias: 'site', did: 'did:web:example.com' });
  expect(await alice.call('list_aliases')).toEqual({ me: alice.did, site: 'did:web:example.com' });
  await expect(alice.call('add_alias', { alias: 'x', did: 'nobody' })).rejects.toThrow('Unknown ID');
  await expect(alice.call('add_alias', { alias: 'x', did: 'did:cid:typo' })).rejects.toThrow('bad format');
});

test.each([
  ['', 'alias must be a non-empty string'],
  ['x'.repeat(33), 'alias too long'],
  ['a\u0007b', 'alias contains unprintable characters'],
  ['alice', 'alias already used'],
  ['did:x', 'alias would be taken for a DID'],
])('the alias %j is refused', async (alias, cause) => {
  const alice = await createWorld().person('alice');
  await expect(alice.call('add_alias', { alias, did: alice.did })).rejects.toThrow(cause);
});

test.each(['constructor', '__proto__', 'toString'])('%s is a name like any other', async (alias) => {
  const world = createWorld();
  const alice = await world.person('alice');
  await expect(alice.call('use_id', { name: alias })).rejects.toThrow('Unknown ID');
  await alice.call('add_alias', { alias, did: alice.did });
  expect(await (await world.wallet('alice')).call('get_alias', { alias })).toBe(alice.did);
});
