import { expect, test, vi } from 'vitest';
import { breakNode } from './support/sharing.ts';
import { NSEC } from './support/tour.ts';
import { createWorld } from './support/world.ts';

const [confirm, reveal] = [true, true];

/** A wallet that was backed up, then made the ID `work`, and was lost. */
async function lostWallet() {
  const world = createWorld();
  const alice = await world.person('alice');
  await alice.call('backup_wallet_did', { confirm });
  const wallet = await alice.call('backup_wallet_file', { reveal });
  const work = await alice.call('create_id', { name: 'work' });
  const recoveryPhrase = await alice.call('show_mnemonic', { reveal });
  let machines = 0;
  const steps = {
    phrase: (user) => user.call('import_wallet', { recoveryPhrase, confirm }),
    node: (user) => steps.phrase(user).then(() => user.call('recover_wallet_did', { confirm })),
    file: (user) => user.call('restore_wallet_file', { wallet, confirm }),
  };
  async function newMachine(from) {
    const user = await world.wallet(`machine${machines++}`);
    await steps[from](user);
    return user;
  }
  const keyOf = async (did) => (await world.node.resolve(did)).didDocument.verificationMethod[0].publicKeyJwk.x;
  return { world, alice, work, newMachine, keyOf };
}

test.each(['phrase', 'node', 'file'])('no key is reused after two recoveries from the %s', async (from) => {
  const { alice, work, newMachine, keyOf } = await lostWallet();
  const dids = [alice.did, work, await alice.call('create_id', { name: 'still-in-use' })];
  for (const user of [await newMachine(from), await newMachine(from)]) {
    dids.push(...(await Promise.all(['x', 'y'].map((name) => user.call('create_id', { name })))));
  }
  expect(new Set(await Promise.all(dids.map(keyOf))).size).toBe(7);
});

test('a recovered wallet gives two IDs of one millisecond different keys', async () => {
  const { world, newMachine, keyOf } = await lostWallet();
  const user = await newMachine('node');
  const now = world.clock.now();
  (await user.session()).keymaster.now = () => now;
  const [x, y] = [await user.call('create_id', { name: 'x' }), await user.call('create_id', { name: 'y' })];
  expect(await keyOf(x)).not.toBe(await keyOf(y));
});

test('an ID that no backup holds comes back from its DID, with its rotated key and its secrets', async () => {
  const { alice, work, newMachine } = await lostWallet();
  const message = await alice.call('encrypt_message', { message: 'hush', did: work });
  for (let turn = 0; turn < 10; turn++) await alice.call('rotate_keys', { confirm });
  const user = await newMachine('node');
  expect(await user.notes('recover_id', { did: work, name: 'work' })).toContain('only its keys are back');
  expect(await user.call('decrypt_did', { did: message, reveal })).toBe('hush');
  expect(await user.call('set_property', { id: 'work', key: 'back', value: true })).toBe(true);
});

test('so does an ID that was made after a recovery', async () => {
  const { newMachine } = await lostWallet();
  const did = await (await newMachine('node')).call('create_id', { name: 'later' });
  const user = await newMachine('phrase');
  expect(await user.call('recover_id', { did })).toBe(`recovered-${did.slice(-8)}`);
  expect(await user.call('rotate_keys', { confirm })).toBe(true);
});

test('an ID whose name is taken comes back under another', async () => {
  const { alice, work, newMachine } = await lostWallet();
  await alice.call('backup_id');
  const user = await newMachine('phrase');
  await user.call('create_id', { name: 'work' });
  await expect(user.call('recover_id', { did: work })).rejects.toThrow('Give this ID another name');
  expect(await user.call('recover_id', { did: work, name: 'old-work' })).toBe('old-work');
});

test('create_id and check_wallet say what no backup covers', async () => {
  const world = createWorld();
  const alice = await world.wallet('alice');
  expect(await alice.notes('create_id', { name: 'alice' })).toContain('No backup covers this ID yet');
  expect(await alice.notes('check_wallet')).toContain('no backup of this wallet, so none covers the ID alice');
  await alice.call('backup_wallet_did', { confirm });
  expect(await alice.notes('check_wallet')).toBe('');

  await alice.call('import_nostr', { nsec: NSEC, confirm });
  await alice.call('create_id', { name: 'work' });
  await alice.call('create_vault', { alias: 'safe' });
  const { structuredContent } = await alice.result('check_wallet');
  expect(structuredContent.notes).toEqual([
    expect.stringContaining(
      "does not cover alice's imported Nostr key, which the phrase cannot restore; the ID work (1 asset); 1 alias.",
    ),
  ]);

  breakNode(world, 'registries');
  expect(await alice.notes('check_wallet')).toContain("It is unknown what the wallet's backup covers");
});

test("a backup made from the bare phrase does not silently hide the lost wallet's", async () => {
  const world = createWorld();
  const alice = await world.person('alice');
  const earlier = await alice.call('backup_wallet_did', { confirm });
  const recoveryPhrase = await alice.call('show_mnemonic', { reveal });
  const approve = vi.fn(() => true);
  const user = await world.wallet('new', { approve });
  expect(await user.notes('import_wallet', { recoveryPhrase, confirm })).toContain('archon_recover_wallet_did next');
  await user.call('create_id', { name: 'fresh' });
  const warning = `${earlier} holds IDs that this wallet lacks: "alice" (${alice.did})`;
  expect(await user.notes('check_wallet')).toContain(warning);
  expect(await user.notes('backup_wallet_did', { confirm })).toContain(warning);
  expect(await user.notes('backup_wallet_did', { confirm })).toBe('');
  expect(approve.mock.calls).toEqual([[expect.stringContaining(warning)]]);
});

test('a wallet on the wrong node is told so', async () => {
  const alice = await createWorld().person('alice');
  const moved = await createWorld().wallet('moved', { env: { ARCHON_WALLET_PATH: alice.path } });
  for (const tool of ['resolve_id', 'create_asset', 'create_vault']) {
    await expect(moved.call(tool)).rejects.toThrow(/built-in node.* does not know your ID alice. Set ARCHON_NODE_URL/);
  }
});
