import { createAsset, createEphemeralAsset, revokeDid, updateDid } from '@strongroom/keymaster';
import { describe, expect, test } from 'vitest';
import { behindProxy } from './support/proxy.ts';
import {
  breakNode,
  bytesOf,
  issue,
  requestsDuring,
  SCHEMA,
  textFile,
  UNKNOWN_DID,
  versionOf,
} from './support/sharing.ts';
import { createWorld } from './support/world.ts';

/** As Archon does it, which lets a dmail go to someone who cannot read it. */
const handOverUnchecked = async (user, did, to) =>
  updateDid(await user.session(), did, ({ didDocument }) => ({ didDocument: { ...didDocument, controller: to.did } }));

async function setUp() {
  const world = createWorld();
  const [alice, bob, carol] = await world.people('alice', 'bob', 'carol');
  await alice.call('add_alias', { alias: 'bob', did: bob.did });
  const draft = (more = {}, options = {}) =>
    alice.call('create_dmail', { message: { to: ['bob'], subject: 'Hello', body: 'Hi', ...more }, ...options });
  const send = async (more) => {
    const did = await draft(more);
    return { did, notice: await alice.call('send_dmail', { did }) };
  };
  return { world, alice, bob, carol, draft, send };
}

const tagsOf = async (user, args) =>
  Object.fromEntries(Object.entries(await user.call('list_dmail', args)).map(([did, { tags }]) => [did, tags]));

test('a dmail is drafted, sent, collected, filed and removed', async () => {
  const { world, alice, bob, carol, draft } = await setUp();
  const did = await draft({ cc: [carol.did], junk: 1 }, { alias: 'letter' });
  const message = { to: [bob.did], cc: [carol.did], subject: 'Hello', body: 'Hi' };
  expect(await tagsOf(alice)).toEqual({ [did]: ['draft'] });
  const notice = await alice.call('send_dmail', { did: 'letter' });
  expect((await world.node.resolve(notice)).didDocumentData).toEqual({
    notice: { to: [bob.did, carol.did], dids: [did] },
  });
  expect(await alice.call('list_dmail')).toEqual({
    [did]: {
      message,
      to: ['bob'],
      cc: [carol.did],
      tags: ['sent'],
      sender: 'alice',
      date: (await world.node.resolve(did)).didDocumentMetadata.updated,
      attachments: {},
      docs: expect.objectContaining({ didDocumentMetadata: expect.objectContaining({ version: 2, isOwned: true }) }),
    },
  });

  expect(await bob.call('refresh_dmail')).toBe(true);
  expect(await tagsOf(bob)).toEqual({ [did]: ['inbox', 'unread'] });
  expect(await bob.call('get_dmail', { did })).toEqual(message);
  expect(await bob.call('file_dmail', { did, tags: [' archived', 'archived'] })).toBe(true);
  await bob.call('refresh_dmail');
  expect(await tagsOf(bob)).toEqual({ [did]: ['archived'] });
  expect(await tagsOf(bob, { tag: 'inbox' })).toEqual({});
  await expect(bob.call('file_dmail', { did, tags: [''] })).rejects.toThrow("Invalid tag: ''");
  expect(await bob.call('remove_dmail', { did, confirm: true })).toBe(true);
  await bob.call('refresh_dmail');
  expect(await tagsOf(bob)).toEqual({});

  expect(await carol.call('import_dmail', { did })).toBe(true);
  expect(await tagsOf(carol)).toEqual({ [did]: ['inbox', 'unread'] });
});

test('a dmail is whole after one operation, however many it goes to', async () => {
  const { world, bob, carol, draft } = await setUp();
  let did: string;
  const requests = await requestsDuring(world, async () => {
    did = await draft({ cc: [carol.did, 'alice'] });
  });
  expect(requests).toEqual(['resolveMany', 'putBlob', 'submit', 'submit']);
  expect(await versionOf(world, did)).toBe(2);
  for (const user of [bob, carol]) expect((await user.call('get_dmail', { did, versionSequence: 1 })).body).toBe('Hi');
});

test('a bad message is refused before anything is stored', async () => {
  const { world, alice, draft } = await setUp();
  const vault = await alice.call('create_vault');
  const requests = await requestsDuring(world, async () => {
    for (const ref of ['nobody', vault, UNKNOWN_DID]) {
      await expect(draft({ cc: [ref] })).rejects.toThrow(`Invalid recipient: ${ref}`);
    }
    await expect(draft({ subject: ' ' })).rejects.toThrow('dmail.subject');
    await expect(draft({ body: '\n' })).rejects.toThrow('dmail.body');
  });
  expect(new Set(requests)).toEqual(new Set(['resolveMany']));
  expect(await alice.call('get_dmail', { did: vault })).toBeNull();
  expect(await alice.call('send_dmail', { did: vault })).toBeNull();
  expect(await alice.call('import_dmail', { did: 'alice' })).toBe(false);
});

test('rewriting a dmail shuts out a former recipient and keeps its attachments', async () => {
  const { alice, bob, carol, draft } = await setUp();
  const did = await draft();
  await alice.call('add_dmail_attachment', { did, attachment: textFile('a.txt', 'attached') });
  const message = { to: [carol.did], subject: 'Second', body: 'Not for Bob', reference: did };
  expect(await alice.call('update_dmail', { did, message })).toBe(true);
  expect(await carol.call('get_dmail', { did })).toEqual({ ...message, cc: [] });
  expect(bytesOf(await carol.result('get_dmail_attachment', { did, name: 'a.txt' })).toString()).toBe('attached');
  await expect(bob.call('get_dmail', { did })).rejects.toThrow('No access');
  await expect(carol.call('update_dmail', { did, message })).rejects.toThrow('Only vault owner');
});

test('attachments are added, listed, read in part and removed, but never in place of the message', async () => {
  const { alice, bob, draft } = await setUp();
  const did = await draft();
  expect(await alice.call('add_dmail_attachment', { did, attachment: textFile(undefined, 'attached') })).toBe(true);
  expect(await bob.call('list_dmail_attachments', { did, summary: true })).toEqual({
    attachment: { type: 'text/plain', bytes: 8, added: expect.any(String) },
  });
  const part = await bob.result('get_dmail_attachment', { did, name: 'attachment', offset: 2, length: 4 });
  expect(bytesOf(part).toString()).toBe('tach');
  await expect(alice.call('add_dmail_attachment', { did, attachment: textFile(' dmail ', 'x') })).rejects.toThrow(
    'reserved',
  );
  await expect(alice.call('remove_dmail_attachment', { did, name: 'dmail ', confirm: true })).rejects.toThrow(
    'reserved',
  );
  expect(await alice.call('remove_dmail_attachment', { did, name: 'attachment', confirm: true })).toBe(true);
  expect(await bob.call('list_dmail_attachments', { did })).toEqual({});
  expect(await bob.call('get_dmail_attachment', { did, name: 'attachment' })).toBeNull();
});

test('one unreadable dmail is reported and the rest are listed', async () => {
  const { world, alice, bob, carol, send } = await setUp();
  const [kept, withdrawn, unfetchable] = [await send(), await send(), await send({ body: 'x'.repeat(9000) })];
  await bob.call('refresh_dmail');
  await alice.call('update_dmail', { did: withdrawn.did, message: { to: [carol.did], subject: 's', body: 'b' } });
  breakNode(world, 'getBlob', 'not_found');
  const restarted = await world.wallet('bob');
  expect(Object.keys(await restarted.call('list_dmail'))).toEqual([kept.did]);
  const notes = await restarted.notes('list_dmail');
  expect(notes).toContain(`${withdrawn.did}: Keymaster: No access`);
  expect(notes).toContain(`${unfetchable.did}: Keymaster: Failed to retrieve`);
  breakNode(world, 'resolveMany');
  await expect(bob.call('list_dmail')).rejects.toThrow('down');
});

test('a mailbox is listed in one request, and summarised newest first in stable pages', async () => {
  const { world, bob, send } = await setUp();
  const subjects = Array.from({ length: 55 }, (_, n) => `Mail ${n}`);
  for (const subject of subjects) await send({ subject });
  const collecting = await requestsDuring(world, () => bob.call('refresh_dmail'));
  expect(collecting).toEqual(['query', 'resolveMany', 'resolveMany', 'exportDids']);
  expect(await requestsDuring(world, () => bob.call('refresh_dmail'))).toEqual(['query']);
  expect(await requestsDuring(world, () => bob.call('list_dmail'))).toEqual(['resolveMany']);
  const restarted = await world.wallet('bob');
  expect(await requestsDuring(world, () => restarted.call('list_dmail'))).toEqual(['resolveMany', 'exportDids']);

  const first = await bob.call('list_dmail', { summary: true, max_bytes: 1000 });
  expect(Object.keys(first.dmails[0])).toEqual(['did', 'sender', 'to', 'cc', 'subject', 'date', 'tags', 'attachments']);
  await send({ subject: 'Meanwhile' });
  await bob.call('refresh_dmail');
  const second = await bob.call('list_dmail', { cursor: first.next_cursor });
  const third = await bob.call('list_dmail', { cursor: second.next_cursor });
  expect([first, second, third].flatMap(({ dmails }) => dmails.map(({ subject }) => subject))).toEqual(
    subjects.reverse(),
  );
  expect(third.next_cursor).toBeNull();
});

test('mail that Archon filed under an alias is listed, filed and removed by its DID', async () => {
  const { alice, draft } = await setUp();
  const did = await draft({}, { alias: 'letter' });
  const fileByAlias = async () =>
    (await alice.session()).updateActor((id) => {
      id.dmail = { letter: { tags: ['sent'] } };
    });
  await fileByAlias();
  expect(await tagsOf(alice)).toEqual({ [did]: ['sent'] });
  await alice.call('file_dmail', { did: 'letter', tags: ['kept'] });
  expect((await alice.session()).actor.dmail).toEqual({ [did]: { tags: ['kept'] } });
  await fileByAlias();
  await alice.call('remove_dmail', { did, confirm: true });
  expect(await tagsOf(alice)).toEqual({});
});

test("a refresh accepts real credentials, and a stranger's junk neither enters the wallet nor blocks the mail", async () => {
  const { alice, bob, carol, send } = await setUp();
  const notify = async (user, did) =>
    createEphemeralAsset(await user.session(), { notice: { to: [bob.did], dids: [did] } }, 1000);
  const junk = await carol.call('encrypt_message', { message: '{"a":1}', did: bob.did });
  for (const did of [junk, await carol.call('create_vault'), UNKNOWN_DID, 'bob']) await notify(carol, did);
  const credential = await issue(alice, await alice.call('create_schema', { schema: SCHEMA }), bob.did);
  const notice = await notify(alice, credential);
  const { did } = await send();
  expect(await bob.notes('refresh_dmail')).toContain('could not be taken in (3)');
  expect(await bob.call('list_credentials')).toEqual([credential]);
  expect(Object.keys(await bob.call('list_dmail'))).toEqual([did]);
  expect((await bob.session()).actor.notices[notice]).toEqual({ tags: ['credential'] });
});

test('a dmail handed to someone else does not arrive as theirs', async () => {
  const { alice, bob, carol, send } = await setUp();
  const { did } = await send();
  await handOverUnchecked(alice, did, carol);
  expect(await bob.notes('refresh_dmail')).toContain('its controller did not write it');
  await expect(bob.call('import_dmail', { did })).rejects.toThrow('its controller did not write it');
  expect(await bob.call('list_dmail')).toEqual({});
});

test.each(['gives', 'refuses'])(
  'mail handed on after it arrived is left out, if the node %s histories',
  async (node) => {
    const { world, alice, bob, carol, send } = await setUp();
    const [kept, handedOn] = [await send(), await send()];
    await bob.call('refresh_dmail');
    await handOverUnchecked(alice, handedOn.did, carol);
    if (node === 'refuses') breakNode(world, 'exportDids', 'unauthorized');
    const restarted = await world.wallet('bob');
    expect(Object.keys(await restarted.call('list_dmail'))).toEqual([kept.did]);
    expect(await restarted.notes('list_dmail')).toContain('its controller did not write it');
  },
);

test('a notice is forgotten when it is gone, and not when the node is down', async () => {
  const { world, alice, bob, send } = await setUp();
  const { notice } = await send();
  await bob.call('refresh_dmail');
  await revokeDid(await alice.session(), notice);
  const recorded = async () => Object.keys((await bob.session()).actor.notices);
  for (const [method, cause] of [
    ['query', 'Failed to search for notices'],
    ['resolve', 'down'],
  ]) {
    const broken = breakNode(world, method);
    await expect(bob.call('refresh_dmail')).rejects.toThrow(cause);
    expect(await recorded()).toEqual([notice]);
    broken.mockRestore();
  }
  await bob.call('refresh_dmail');
  expect(await recorded()).toEqual([]);
});

test('a dmail handed to someone else after it arrived is not listed as theirs', async () => {
  const { alice, bob, carol, send } = await setUp();
  const { did } = await send();
  await bob.call('refresh_dmail');
  await handOverUnchecked(alice, did, carol);
  expect(await bob.call('list_dmail')).toEqual({});
  expect(await bob.notes('list_dmail')).toContain('its controller did not write it');
});

test('a dmail handed over in a document that leaves out its own id does not arrive as theirs', async () => {
  const { alice, bob, carol, send } = await setUp();
  const { did } = await send();
  await updateDid(await alice.session(), did, () => ({ didDocument: { controller: carol.did } }));
  await expect(bob.call('import_dmail', { did })).rejects.toThrow('its controller did not write it');
});

describe('the mail still arrives after a notice of', () => {
  test.each([
    [
      'a ballot for a revoked asset',
      async (carol, bob) => {
        const poll = await carol.call('create_asset');
        await carol.call('revoke_did', { did: poll, confirm: true });
        return carol.call('encrypt_message', { message: JSON.stringify({ poll, vote: 1 }), did: bob.did });
      },
    ],
    [
      'an old message with an unreadable date',
      async (carol) => createAsset(await carol.session(), { encrypted: { cipher_receiver: 'AAAA', created: 'soon' } }),
    ],
    [
      'a credential nested too deep to hash',
      async (carol, bob) => {
        const { proof } = await carol.call('sign_file', { object: {} });
        const credential = { '@context': [], type: 0, issuer: carol.did, credentialSubject: { id: bob.did }, proof };
        const message = JSON.stringify(credential).replace('"type":0', `"type":${'['.repeat(9000)}${']'.repeat(9000)}`);
        return carol.call('encrypt_message', { message, did: bob.did });
      },
    ],
  ])('%s', async (_, make) => {
    const { bob, carol, send } = await setUp();
    const notice = { to: [bob.did], dids: [await make(carol, bob)] };
    await createEphemeralAsset(await carol.session(), { notice }, 1000);
    const { did } = await send();
    expect(await bob.notes('refresh_dmail')).toContain('could not be taken in (1)');
    expect(Object.keys(await bob.call('list_dmail'))).toEqual([did]);
  });

  test("a DID whose document is not an object, which Archon's node stores", async () => {
    const world = createWorld();
    const { user, proxy } = await behindProxy(world, 'bob');
    const odd = await user.call('create_asset');
    await createEphemeralAsset(await user.session(), { notice: { to: [user.did], dids: [odd] } }, 1000);
    proxy.intercept = async ({ route }) =>
      route === `GET /did/${odd}` ? [200, { ...(await world.node.resolve(odd)), didDocument: 'text' }] : undefined;
    expect(await user.notes('refresh_dmail')).toContain('could not be taken in (1)');
  });
});
