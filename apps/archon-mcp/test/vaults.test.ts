import { randomBytes } from 'node:crypto';
import { NodeError } from '@strongroom/did-cid';
import { decryptionKeys, mergeData, revokeDid, seal, unseal } from '@strongroom/keymaster';
import { expect, test, vi } from 'vitest';
import {
  binaryFile,
  breakNode,
  bytesOf,
  handOver,
  readText,
  requestsDuring,
  textFile,
  versionOf,
} from './support/sharing.ts';
import { createWorld } from './support/world.ts';

async function setUp(options = {}) {
  const world = createWorld();
  const [alice, bob, carol] = await world.people('alice', 'bob', 'carol');
  const id = await alice.call('create_vault', options);
  const put = (item) => alice.call('add_vault_item', { id, item });
  const admit = (member) => alice.call('add_vault_member', { id, member });
  const sealed = async () => (await world.node.resolve(id)).didDocumentData.vault;
  return { world, alice, bob, carol, id, put, admit, sealed };
}

/** The vault's private key, as a member would keep it. */
async function keyFrom(user, { keys }) {
  const session = await user.session();
  const jwk = Object.values(keys)
    .map((grant) => unseal(decryptionKeys(session), grant))
    .find(Boolean);
  return { privateKey: Buffer.from(JSON.parse(jwk).d, 'base64url') };
}

test('an item is stored, listed, replaced and removed', async () => {
  const { alice, id, put } = await setUp({ alias: 'safe' });
  expect(await put(textFile('my notes #2', 'first'))).toBe(true);
  await put(textFile('my notes #2', 'secret'));
  expect(await alice.result('get_vault_item', { id: 'safe', item: 'my notes #2' })).toMatchObject({
    content: [
      { resource: { uri: `${id}#my%20notes%20%232`, mimeType: 'text/plain', blob: 'c2VjcmV0' } },
      { type: 'text' },
      { type: 'text' },
    ],
    structuredContent: { name: 'my notes #2', mimeType: 'text/plain', text: 'secret' },
  });
  const brief = { type: 'text/plain', bytes: 6, added: expect.stringMatching(/^2030/) };
  expect(await alice.call('list_vault_items', { id, summary: true })).toEqual({ 'my notes #2': brief });
  const sha256 = '2bb80d537b1da3e38bd30361aa855686bde0eacd7162fef6a25fe97bf527a25b';
  expect(await alice.call('list_vault_items', { id })).toEqual({
    'my notes #2': { ...brief, sha256, cid: expect.stringMatching(/^bafkrei/), data: expect.stringMatching(/^eyJ/) },
  });
  expect(await alice.call('remove_vault_item', { id, item: 'my notes #2', confirm: true })).toBe(true);
  expect(await alice.call('get_vault_item', { id, item: 'my notes #2' })).toBeNull();
  expect(await readText(alice, id, 'my notes #2', { versionSequence: 2 })).toBe('first');
  expect(await alice.notes('remove_vault_item', { id, item: 'typo', confirm: true })).toContain('nothing was removed');
});

test('any printable name works, and an empty item is not a missing one', async () => {
  const { alice, id, put } = await setUp();
  expect(await alice.call('get_vault_item', { id, item: 'constructor' })).toBeNull();
  for (const name of ['__proto__', 'toJSON', ' padded ', undefined]) await put(textFile(name, name ?? ''));
  for (const name of ['__proto__', 'toJSON', ' padded ']) expect(await readText(alice, id, name)).toBe(name);
  expect(await readText(alice, id, 'item')).toBe('');
  const names = Object.keys(await alice.call('list_vault_items', { id }));
  expect(names).toEqual(['__proto__', 'toJSON', 'padded', 'item']);
  await expect(put(textFile('x'.repeat(33), 'x'))).rejects.toThrow('name too long');
});

test('members read, only the owner writes, and others see nothing', async () => {
  const { alice, bob, carol, id, put, admit } = await setUp();
  await put(textFile('pin', '1234'));
  expect(await admit(bob.did)).toBe(true);
  expect(await admit('alice')).toBe(false);
  expect(await alice.call('remove_vault_member', { id, member: 'alice', confirm: true })).toBe(false);
  await expect(admit(id)).rejects.toThrow('not an agent');
  expect(await readText(bob, id, 'pin')).toBe('1234');
  expect(await bob.call('list_vault_members', { id })).toEqual({ [bob.did]: { added: expect.any(String) } });
  await expect(bob.call('add_vault_item', { id, item: textFile('x', 'x') })).rejects.toThrow('Only vault owner');
  await expect(carol.call('list_vault_items', { id })).rejects.toThrow('No access to vault');
  await expect(alice.call('list_vault_items', { id: 'alice' })).rejects.toThrow('vaultId');
});

test.each([false, true])('a removed member cannot read what comes later (secretMembers: %s)', async (secretMembers) => {
  const { alice, bob, carol, id, put, admit, sealed } = await setUp({ secretMembers });
  const large = 'x'.repeat(9000);
  await Promise.all([admit(bob.did), admit(carol.did), put(textFile('small', 'old')), put(textFile('large', large))]);
  await alice.call('rotate_keys', { confirm: true });
  const [before, listed] = [await sealed(), await alice.call('list_vault_items', { id, summary: true })];
  const kept = await keyFrom(bob, before);
  expect(unseal([kept], before.items)).toBeDefined();

  expect(await alice.notes('remove_vault_member', { id, member: bob.did, confirm: true })).toContain(
    'earlier versions',
  );
  expect(await carol.call('list_vault_items', { id, summary: true })).toEqual(listed);
  await put(textFile('later', 'new'));
  const after = await sealed();
  expect(unseal([kept], after.items)).toBeUndefined();
  expect(after.salt).toBe(before.salt);
  await expect(readText(bob, id, 'later')).rejects.toThrow('No access');
  expect(await Promise.all(['small', 'large', 'later'].map((name) => readText(carol, id, name)))).toEqual([
    'old',
    large,
    'new',
  ]);
  expect(Object.keys(await alice.call('list_vault_members', { id }))).toEqual([carol.did]);
  expect(Object.keys(await carol.call('list_vault_members', { id }))).toEqual(secretMembers ? [] : [carol.did]);
});

test('a revoked member does not prevent removing another, and can be removed', async () => {
  const { world, alice, bob, carol, id, admit } = await setUp();
  await Promise.all([admit(bob.did), admit(carol.did)]);
  await revokeDid(await carol.session(), carol.did);
  expect(await alice.notes('remove_vault_member', { id, member: bob.did, confirm: true })).toContain(carol.did);
  await alice.call('remove_vault_member', { id, member: carol.did, confirm: true });
  expect(await alice.call('list_vault_members', { id })).toEqual({});
  expect(await versionOf(world, id)).toBe(5);
});

test('a vault holds many items of the size that is kept inline', async () => {
  const { alice, id, put } = await setUp();
  const contents = Array.from({ length: 12 }, (_, n) => String(n).padEnd(5500, '.'));
  for (const [n, content] of contents.entries()) await put(textFile(`item ${n}`, content));
  expect(await Promise.all(contents.map((_, n) => readText(alice, id, `item ${n}`)))).toEqual(contents);
});

test('a full vault says so and keeps what it has', async () => {
  const { alice, id, put } = await setUp();
  await mergeData(await alice.session(), id, { filler: 'x'.repeat(62_300) });
  let stored = 0;
  const fill = async () => {
    for (; stored < 10; stored++) await put(textFile(`item ${stored}`, 'x'));
  };
  await expect(fill()).rejects.toThrow('the vault is full');
  expect(await readText(alice, id, `item ${stored - 1}`)).toBe('x');
});

test('a large item is read in ranges, and one too large for the node is refused', async () => {
  const { alice, id, put } = await setUp();
  const bytes = randomBytes(300_000);
  await put(binaryFile('large', bytes));
  const first = await alice.result('get_vault_item', { id, item: 'large', length: 200_000 });
  expect(first.structuredContent).toMatchObject({ bytes: 300_000, nextOffset: 200_000 });
  const rest = await alice.result('get_vault_item', { id, item: 'large', offset: 200_000, length: 200_000 });
  expect(Buffer.concat([bytesOf(first), bytesOf(rest)]).equals(bytes)).toBe(true);
  await expect(put(textFile('huge', 'x'.repeat(8_000_000)))).rejects.toThrow('a node takes at most');
});

test('a body that cannot be fetched is an error naming its CID', async () => {
  const { world, alice, id, put } = await setUp();
  await put(textFile('large', 'x'.repeat(9000)));
  const { large } = await alice.call('list_vault_items', { id });
  breakNode(world, 'getBlob', 'not_found');
  await expect(readText(alice, id, 'large')).rejects.toThrow(
    `Failed to retrieve data for item 'large' (CID: ${large.cid})`,
  );
});

test('a body that is not the recorded one is refused', async () => {
  const { world, alice, id, put, sealed } = await setUp();
  await put(textFile('large', 'x'.repeat(9000)));
  const vault = await sealed();
  const swapped = seal(vault.publicJwk, 'something else');
  vi.spyOn(world.node, 'getBlob').mockResolvedValue(Buffer.from(swapped));
  await expect(readText(alice, id, 'large')).rejects.toThrow('do not match the CID');

  const { large } = await alice.call('list_vault_items', { id });
  const items = seal(vault.publicJwk, JSON.stringify({ large: { ...large, data: swapped } }));
  await mergeData(await alice.session(), id, { vault: { ...vault, items } });
  await expect(readText(alice, id, 'large')).rejects.toThrow("item 'large' cannot be read");
});

test('a vault of a newer version is refused', async () => {
  const { alice, id, put, sealed } = await setUp();
  await mergeData(await alice.session(), id, { vault: { ...(await sealed()), version: 2 } });
  await expect(put(textFile('x', 'x'))).rejects.toThrow('Unsupported vault version');
});

test('adding an item takes three requests and reading it one', async () => {
  const { world, alice, id, put } = await setUp();
  expect(await requestsDuring(world, () => put(textFile('a', 'a')))).toEqual(['resolve', 'putBlob', 'submit']);
  expect(await requestsDuring(world, () => readText(alice, id, 'a'))).toEqual(['resolve']);
});

test('a failed upload leaves a small item whole, even once its inline copy has to go, and stops a large one', async () => {
  const { world, alice, id, put } = await setUp();
  const body = 'x'.repeat(5900);
  const failOnce = () =>
    vi.spyOn(world.node, 'putBlob').mockRejectedValueOnce(new NodeError('unavailable', 'IPFS is down'));

  failOnce();
  const { content } = await alice.result('add_vault_item', { id, item: textFile('small', body) });
  expect(content.map(({ text }) => text)).toEqual(['true', expect.stringContaining('IPFS is down')]);
  expect(await readText(alice, id, 'small')).toBe(body);
  for (let n = 0; n < 7; n++) await put(textFile(`filler ${n}`, body.slice(100)));
  expect((await alice.call('list_vault_items', { id })).small.data).toBeUndefined();
  expect(await readText(alice, id, 'small')).toBe(body);

  failOnce();
  await expect(put(textFile('large', body + body))).rejects.toThrow('IPFS is down');
  expect(await alice.call('list_vault_items', { id })).not.toHaveProperty('large');
});

test('tools that overwrite an item are marked destructive', async () => {
  const { tools } = await (await createWorld().wallet('alice')).sdk.listTools();
  const hints = ['archon_add_vault_item', 'archon_add_dmail_attachment'].map(
    (wanted) => tools.find(({ name }) => name === wanted).annotations.destructiveHint,
  );
  expect(hints).toEqual([true, true]);
});

/** Every item, in any version, that the key which `user` holds today opens. */
async function readableHistory({ world, id, sealed }, user) {
  const key = await keyFrom(user, await sealed());
  const [history] = await world.node.exportDids([id]);
  const lists = history.map(({ operation }) =>
    unseal([key], (operation.data ?? operation.doc.didDocumentData).vault.items),
  );
  const items = lists.flatMap((list) => Object.values(JSON.parse(list ?? '{}')));
  return [...new Set(items.map(({ data }) => String(unseal([key], data))))].sort();
}

test.each([
  ['removed', ({ alice, id }) => alice.call('remove_vault_item', { id, item: 'old', confirm: true }), ['kept']],
  ['replaced', ({ put }) => put(textFile('old', 'changed')), ['changed', 'kept']],
])('a new member cannot read an item that was %s before they joined', async (_, discard, readable) => {
  const vault = await setUp();
  const { alice, bob, carol, id, put, admit } = vault;
  await admit(carol.did);
  await put(textFile('old', 'gone'));
  await put(textFile('new', 'kept'));
  await discard(vault);
  expect(await alice.notes('add_vault_member', { id, member: bob.did })).toBe('');
  expect(await readableHistory(vault, bob)).toEqual(readable);
  for (const user of [alice, bob, carol]) expect(await readText(user, id, 'new')).toBe('kept');
});

test('a vault that has discarded nothing admits a member under the same key, unless its history is unknown', async () => {
  const { world, bob, carol, put, admit, sealed } = await setUp();
  await put(textFile('a', 'one'));
  const { publicJwk } = await sealed();
  await admit(bob.did);
  expect((await sealed()).publicJwk).toEqual(publicJwk);
  breakNode(world, 'exportDids');
  await admit(carol.did);
  expect((await sealed()).publicJwk).not.toEqual(publicJwk);
});

test("a vault and its clone do not open with each other's keys", async () => {
  const { world, alice, bob, carol, id, put, admit, sealed } = await setUp();
  await put(textFile('shared', 'both'));
  const [filled, joined] = [await alice.call('clone_asset', { id }), await alice.call('clone_asset', { id })];
  const sealedOf = async (did) => (await world.node.resolve(did)).didDocumentData.vault;

  await alice.call('add_vault_member', { id: joined, member: bob.did });
  expect(await readText(bob, joined, 'shared')).toBe('both');
  expect(unseal([await keyFrom(bob, await sealedOf(joined))], (await sealed()).items)).toBeUndefined();

  await alice.call('add_vault_item', { id: filled, item: textFile('private', 'hush') });
  await admit(carol.did);
  const { items, publicJwk } = await sealedOf(filled);
  expect(unseal([await keyFrom(carol, await sealed())], items)).toBeUndefined();
  await alice.call('add_vault_item', { id: filled, item: textFile('more', 'hush') });
  expect([await readText(alice, filled, 'shared'), (await sealedOf(filled)).publicJwk]).toEqual(['both', publicJwk]);
});

test('a transferred vault shuts out its former owner at the first change, and says until then that it has not', async () => {
  const { alice, bob, carol, id, put, admit } = await setUp();
  await put(textFile('old', 'known'));
  await expect(handOver(alice, id, bob)).rejects.toThrow('Call archon_add_vault_member first');
  for (const { did } of [bob, carol]) await admit(did);
  await handOver(alice, id, bob);
  expect(await bob.notes('list_vault_members', { id })).toContain('former owner');
  expect(await bob.notes('add_vault_item', { id, item: textFile('new', 'hush') })).toContain('new key');
  await expect(readText(alice, id, 'new')).rejects.toThrow('No access');
  expect([await readText(carol, id, 'new'), await readText(bob, id, 'old')]).toEqual(['hush', 'known']);
  expect(await bob.notes('list_vault_members', { id })).toBe('');
});

test('a note says when an item was replaced, or when what may be text was decoded as base64', async () => {
  const { alice, id } = await setUp();
  const notes = (item) => alice.notes('add_vault_item', { id, item });
  expect(await notes({ name: 'aws', data: 'AKIAIOSFODNN7EXAMPLE' })).toContain('decoded as base64');
  expect(await notes(textFile('aws', 'AKIAIOSFODNN7EXAMPLE'))).toMatch(/^This replaced an item[^\n]*$/);
  expect(await notes({ name: 'padded', data: 'aGVsbG8=' })).toBe('');
});
