import { expect, test } from 'vitest';
import { createWorld } from './support/world.ts';

const confirm = true;

async function twoChats() {
  const world = createWorld();
  const first = await world.person('alice');
  return { world, first, second: await world.wallet('alice'), bob: await world.person('bob') };
}

test("another chat's new ID does not send this chat's mail, even before its first call", async () => {
  const { world, first, second, bob } = await twoChats();
  await first.call('create_id', { name: 'work' });
  const did = await second.call('create_dmail', { message: { to: [bob.did], cc: [], subject: 'Hi', body: 'Hi' } });
  expect((await bob.call('resolve_did', { did })).didDocument.controller).toBe(first.did);
  expect([await first.call('get_current_id'), await second.call('get_current_id')]).toEqual(['work', 'alice']);
  expect(await (await world.wallet('alice')).call('get_current_id')).toBe('work');
});

test('a chat follows a renaming, and its own choice of the ID that the file already names', async () => {
  const { first, second } = await twoChats();
  await first.call('create_id', { name: 'work' });
  await first.call('rename_id', { oldName: 'alice', newName: 'home' });
  expect(await second.call('get_current_id')).toBe('home');
  await second.call('use_id', { name: 'work' });
  await first.call('use_id', { name: 'home' });
  expect(await second.call('get_current_id')).toBe('work');
});

test('a chat whose ID was removed elsewhere acts as nobody until it chooses', async () => {
  const { first, second } = await twoChats();
  await first.call('create_id', { name: 'work' });
  await first.call('remove_id', { name: 'alice', confirm });
  await expect(second.call('create_asset')).rejects.toThrow('has left the wallet. Choose another with archon_use_id');
  expect(await second.call('get_current_id')).toBeUndefined();
  await second.call('use_id', { name: 'work' });
  expect(await second.call('create_asset')).toMatch(/^did:cid:/);
});

test('a chat that removes its own ID is told which it now acts as', async () => {
  const { first } = await twoChats();
  await first.call('create_id', { name: 'work' });
  expect(await first.notes('remove_id', { name: 'work', confirm })).toContain('The current ID is now alice');
  expect(await first.call('get_current_id')).toBe('alice');
});
