import { expect, test } from 'vitest';
import { breakNode, handOver, textFile } from './support/sharing.ts';
import { createWorld } from './support/world.ts';

/** Bob has collected Alice's mail. */
async function setUp() {
  const world = createWorld();
  const [alice, bob, carol] = await world.people('alice', 'bob', 'carol');
  const message = { to: [bob.did], subject: 'Invoice', body: 'Pay 10' };
  const did = await alice.call('create_dmail', { message });
  await alice.call('send_dmail', { did });
  await bob.call('refresh_dmail');
  const rewrite = (body) => alice.call('update_dmail', { did, message: { ...message, body } });
  const markRead = (user = bob) => user.call('file_dmail', { did, tags: ['inbox'] });
  const state = async (user = bob) => {
    const { tags, edited } = (await user.call('list_dmail'))[did];
    return { tags, edited };
  };
  return { world, alice, bob, carol, did, rewrite, markRead, state };
}

const edited = { arrivedAsVersion: 2 };
const EDITED_UNREAD = { tags: ['inbox', 'unread'], edited };

test('mail rewritten after it was read is edited for good, and unread until it is filed again', async () => {
  const { alice, bob, did, rewrite, markRead, state } = await setUp();
  expect(await bob.notes('get_dmail', { did })).toBe('');
  await markRead();
  expect(await state()).toEqual({ tags: ['inbox'] });
  await rewrite('Pay 1000');

  expect((await bob.call('list_dmail', { tag: 'unread', summary: true })).dmails).toMatchObject([EDITED_UNREAD]);
  expect(await state()).toEqual(EDITED_UNREAD);
  expect(await bob.notes('get_dmail', { did })).toMatch(/Edited by its sender.*versionSequence 2/);
  expect((await bob.call('get_dmail', { did, versionSequence: 2 })).body).toBe('Pay 10');
  await markRead();
  expect(await state()).toEqual({ tags: ['inbox'], edited });
  expect(await bob.call('list_dmail', { tag: 'unread' })).toEqual({});
  expect(await state(alice)).toEqual({ tags: ['sent'] });
});

test('handing the mail to its reader does not hide an edit', async () => {
  const { alice, bob, did, rewrite } = await setUp();
  await rewrite('Pay 1000');
  await handOver(alice, did, bob);
  expect(await bob.notes('get_dmail', { did })).toContain('Edited by its sender');
});

test('an edit between reading and filing is not marked as read', async () => {
  const { bob, did, rewrite, markRead, state } = await setUp();
  await bob.call('get_dmail', { did });
  await rewrite('Pay 1000');
  await markRead();
  expect(await state()).toEqual(EDITED_UNREAD);
});

test('sending it again does not hide the edit, and another server on the wallet can mark it read', async () => {
  const { world, alice, bob, did, rewrite, markRead, state } = await setUp();
  await rewrite('Pay 1000');
  await alice.call('send_dmail', { did });
  await bob.call('refresh_dmail');
  expect(await state()).toEqual(EDITED_UNREAD);
  await rewrite('Pay 2000');
  await markRead(await world.wallet('bob'));
  expect(await state()).toEqual({ tags: ['inbox'], edited });
});

test('a changed attachment is an edit, and a change of keys is not', async () => {
  const { alice, bob, carol, did, markRead, state } = await setUp();
  await markRead();
  await alice.call('add_vault_member', { id: did, member: carol.did });
  await alice.call('remove_vault_member', { id: did, member: carol.did, confirm: true });
  expect(await bob.call('list_dmail', { tag: 'unread' })).toEqual({});
  expect(await state()).toEqual({ tags: ['inbox'] });

  await alice.call('add_dmail_attachment', { did, attachment: textFile('iban', 'new') });
  expect(await state()).toEqual(EDITED_UNREAD);
  expect(await bob.notes('list_dmail_attachments', { did })).toContain('Edited');
  expect(JSON.stringify(await bob.result('get_dmail_attachment', { did, name: 'iban' }))).toContain('Edited');
});

test('mail that Archon filed is watched from the next refresh', async () => {
  const { bob, did, rewrite, state } = await setUp();
  await (await bob.session()).updateActor((id) => {
    id.dmail = { [did]: { tags: ['inbox'] } };
  });
  await bob.call('refresh_dmail');
  await rewrite('Pay 1000');
  expect(await state()).toEqual(EDITED_UNREAD);
});

test('mail is filed while the node is down', async () => {
  const { world, markRead, state } = await setUp();
  const broken = breakNode(world, 'resolve');
  await markRead();
  broken.mockRestore();
  expect(await state()).toEqual({ tags: ['inbox'] });
});

test('rewriting what is not a dmail gives nobody a vault', async () => {
  const { alice, bob } = await setUp();
  const did = await alice.call('create_vault');
  const message = { to: [bob.did], subject: 's', body: 'b' };
  await expect(alice.call('update_dmail', { did, message })).rejects.toThrow('not a dmail');
  expect(await alice.call('list_vault_members', { id: did })).toEqual({});
});

test('a reader who was edited out is told how to read what arrived', async () => {
  const { alice, bob, carol, did } = await setUp();
  await alice.call('update_dmail', { did, message: { to: [carol.did], subject: 's', body: 'b' } });
  expect(await bob.notes('list_dmail')).toContain('reads what arrived, as versionSequence 2');
  expect((await bob.call('get_dmail', { did, versionSequence: 2 })).body).toBe('Pay 10');
});
