import { readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { issue, SCHEMA, textFile } from './support/sharing.ts';
import { createWorld } from './support/world.ts';

const [confirm, reveal] = [true, true];
const anyWallet = { version: 2, seed: { mnemonicEnc: { salt: '', iv: '', data: '' } }, enc: '' };

describe.each(['legacy', 'modern'])('with a %s client that can ask its user', (era) => {
  test('a no stops whatever reveals keys or replaces the wallet', async () => {
    const approve = vi.fn(() => false);
    const alice = await createWorld().person('alice', { era, approve });
    const before = readFileSync(alice.path);
    for (const [tool, args, question] of [
      ['show_mnemonic', { reveal }, 'recovery phrase'],
      ['show_wallet', { reveal }, 'whole wallet'],
      ['create_wallet', { reveal }, 'Lightning keys'],
      ['backup_wallet_file', { reveal }, 'encrypted wallet'],
      ['change_passphrase', { newPassphrase: 'new', confirm }, 'passphrase'],
      ['new_wallet', { confirm }, '["alice"]'],
      ['import_wallet', { recoveryPhrase: 'words', confirm }, '["alice"]'],
      ['restore_wallet_file', { wallet: anyWallet, confirm }, '["alice"]'],
      ['recover_wallet_did', { confirm }, '["alice"]'],
    ]) {
      await expect(alice.call(tool, args)).rejects.toThrow('did not approve');
      expect(approve).toHaveBeenLastCalledWith(expect.stringContaining(question));
    }
    expect(readFileSync(alice.path)).toEqual(before);
  });

  test('a yes lets it go ahead', async () => {
    const alice = await createWorld().person('alice', { era, approve: () => true });
    expect(await alice.call('new_wallet', { confirm })).toMatchObject({ ids: {} });
    expect(await alice.call('show_mnemonic', { reveal })).toMatch(/^(\w+ ){11}\w+$/);
  });
});

test('nobody is asked where nothing is at stake, or where approval is by argument', async () => {
  const world = createWorld();
  const approve = vi.fn(() => false);
  const user = await world.wallet('w', { approve });
  await user.call('new_wallet', { confirm });
  await user.call('create_wallet');
  const unattended = await world.wallet('w', { approve, env: { ARCHON_MCP_APPROVAL: 'argument' } });
  await unattended.call('show_mnemonic', { reveal });
  expect(approve).not.toHaveBeenCalled();
});

describe.each(['legacy', 'modern'])('before anything is given up or shared, a %s client', (era) => {
  async function setUp() {
    const world = createWorld();
    const approve = vi.fn(() => false);
    const [alice, bob] = [await world.person('alice', { era, approve }), await world.person('bob')];
    await alice.call('add_alias', { alias: 'bob', did: bob.did });
    const vault = await alice.call('create_vault', { alias: 'safe' });
    await alice.call('add_vault_item', { id: vault, item: textFile('bank"?\u202e', 'hush') });
    const deed = await alice.call('create_asset_json', { data: { title: 'The deed' } });
    return { world, approve, alice, bob, vault, deed };
  }

  test('asks, naming who gets what, and a no changes nothing', async () => {
    const { world, approve, alice, bob, vault, deed } = await setUp();
    const state = async () => [readFileSync(alice.path), await world.node.exportDids()];
    const before = await state();
    for (const [tool, args, question] of [
      ['revoke_did', { did: 'alice', confirm }, `Revoke your ID "alice" (${alice.did}) for good?`],
      ['revoke_did', { did: 'safe', confirm }, `Revoke the vault "safe" (${vault}) for good? It holds "bank`],
      ['remove_id', { name: 'alice', confirm }, `Remove your ID "alice" (${alice.did}) from the wallet`],
      [
        'transfer_asset',
        { id: deed, controller: bob.did, confirm },
        `${deed}, which is JSON data called "The deed", to "bob" (${bob.did})?`,
      ],
      [
        'add_vault_member',
        { id: 'safe', member: 'bob' },
        `Let "bob" (${bob.did}) read the vault "safe" (${vault})? It holds "bank\\"?\\u{202e}".`,
      ],
    ]) {
      await expect(alice.call(tool, args)).rejects.toThrow('did not approve');
      expect(approve).toHaveBeenLastCalledWith(expect.stringContaining(question));
    }
    expect(await state()).toEqual(before);
  });

  test('does not ask about routine work', async () => {
    const { approve, alice, vault, deed } = await setUp();
    approve.mockReturnValueOnce(true);
    await alice.call('add_vault_member', { id: vault, member: 'bob' });
    await alice.call('add_vault_member', { id: vault, member: 'bob' });
    await alice.call('remove_vault_member', { id: vault, member: 'bob', confirm });
    await alice.call('create_id', { name: 'work' });
    await alice.call('transfer_asset', { id: deed, controller: 'work', confirm });
    await alice.call('revoke_did', { did: deed, confirm });
    await alice.call('rotate_keys', { confirm });
    expect(approve).toHaveBeenCalledOnce();
  });
});

test("someone else's asset is refused in words that say so, and nobody is asked", async () => {
  const world = createWorld();
  const approve = vi.fn(() => true);
  const [alice, bob, carol] = [await world.person('alice', { approve }), ...(await world.people('bob', 'carol'))];
  const id = await bob.call('create_asset');
  for (const [tool, args] of [
    ['transfer_asset', { id, controller: carol.did, confirm }],
    ['set_property', { id, key: 'k', value: 1 }],
    ['revoke_did', { did: id, confirm }],
  ]) {
    await expect(alice.call(tool, args), tool).rejects.toThrow(
      `${bob.did} controls it, and is not an ID in this wallet`,
    );
  }
  expect(approve).not.toHaveBeenCalled();
});

test('a client that fails to ask is told that nothing was done, and how to go on', async () => {
  const approve = () => Promise.reject(new Error('no terminal'));
  const alice = await createWorld().person('alice', { approve });
  await expect(alice.call('remove_id', { name: 'alice', confirm })).rejects.toThrow(
    /nothing was done.*ARCHON_MCP_APPROVAL=argument/,
  );
  expect(await alice.call('list_ids')).toEqual(['alice']);
});

test('updating a credential asks only where it would go to another subject', async () => {
  const world = createWorld();
  const approve = vi.fn(() => false);
  const alice = await world.person('alice', { approve });
  const [bob, carol] = await world.people('bob', 'carol');
  const did = await issue(alice, await alice.call('create_schema', { schema: SCHEMA }), bob.did);
  const credential = await alice.call('get_credential', { did });
  const update = (id) =>
    alice.call('update_credential', { did, credential: { ...credential, credentialSubject: { id, level: 2 } } });
  await update(bob.did);
  await expect(update(carol.did)).rejects.toThrow('did not approve');
  expect(approve.mock.calls).toEqual([
    [expect.stringMatching(`from ${bob.did} and give it to ${carol.did}.*\n.*"level": 2`)],
  ]);
});

test('sending a credential asks only where it goes to a third party', async () => {
  const world = createWorld();
  const approve = vi.fn(() => false);
  const alice = await world.person('alice', { approve });
  const [bob, carol] = await world.people('bob', 'carol');
  for (const user of [alice, bob, carol]) await user.call('publish_didcomm');
  const did = await issue(alice, await alice.call('create_schema', { schema: SCHEMA }), bob.did);
  await alice.call('send_credential_didcomm', { did, to: bob.did });
  await expect(alice.call('send_credential_didcomm', { did, to: [bob.did, carol.did] })).rejects.toThrow('not approve');
  expect(approve.mock.calls).toEqual([
    [expect.stringMatching(`^Send this credential to ${carol.did}\\?.*\n.*"level": 1`)],
  ]);
});
