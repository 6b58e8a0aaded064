import { seal } from '@strongroom/keymaster';
import { expect, test } from 'vitest';
import { requestsDuring } from './support/sharing.ts';
import { createWorld } from './support/world.ts';

const confirm = true;
const reveal = true;

/** Another machine, with nothing but the recovery phrase. */
async function fromPhrase(world, owner, env) {
  const user = await world.wallet('elsewhere', { env });
  await user.call('import_wallet', { recoveryPhrase: await owner.call('show_mnemonic', { reveal }), confirm });
  return user;
}

test('the phrase alone recovers a wallet, whatever the default registry now is', async () => {
  const world = createWorld();
  const alice = await world.person('alice');
  const asset = await alice.call('create_asset', { alias: 'thing' });
  await alice.call('backup_wallet_did', { confirm });
  const elsewhere = await fromPhrase(world, alice, { ARCHON_DEFAULT_REGISTRY: 'local' });
  const known = await world.node.dids();
  expect(await elsewhere.call('recover_wallet_did', { confirm })).toEqual({
    version: 2,
    seed: {},
    counter: 1,
    ids: { alice: { did: alice.did, account: 0, index: 0, owned: [asset] } },
    current: 'alice',
    aliases: { thing: asset },
  });
  expect(await world.node.dids()).toEqual(known);
});

test('recovery keeps the counter, finds rotated keys and names the IDs that it drops', async () => {
  const alice = await createWorld().person('alice');
  const did = await alice.call('backup_wallet_did', { confirm });
  for (let turn = 0; turn < 12; turn++) await alice.call('rotate_keys', { confirm });
  await alice.call('create_id', { name: 'newer' });
  await alice.call('backup_wallet_did', { confirm });
  expect(await alice.notes('recover_wallet_did', { did, confirm })).toContain('does not hold these IDs: newer');
  expect(await alice.call('show_wallet', { reveal })).toMatchObject({ counter: 2, ids: { alice: { index: 12 } } });
});

test('recovery fails aloud when there is no backup', async () => {
  const alice = await createWorld().person('alice');
  await expect(alice.call('recover_wallet_did', { confirm })).rejects.toThrow('holds no backup');
});

test("a stranger's backup is refused, even once handed to the seed bank", async () => {
  const [alice, mallory] = await createWorld().people('alice', 'mallory');
  const real = await alice.call('resolve_did', { did: await alice.call('backup_wallet_did', { confirm }) });
  const seedBank = await mallory.call('resolve_did', { did: real.didDocument.controller });
  const planted = JSON.stringify(await mallory.call('show_wallet', { reveal }));
  const backup = seal(seedBank.didDocument.verificationMethod[0].publicKeyJwk, planted);
  const did = await mallory.call('create_asset_json', { data: { backup } });
  await mallory.call('transfer_asset', { id: did, controller: seedBank.didDocument.id, confirm });
  await expect(alice.call('recover_wallet_did', { did, confirm })).rejects.toThrow('is not a wallet backup made with');
  expect(await alice.call('list_ids')).toEqual(['alice']);
});

test('a wallet too large for the node says what to do instead', async () => {
  const alice = await createWorld().person('alice');
  await (await alice.session()).updateActor((id) => Object.assign(id, { held: Array(1000).fill(alice.did) }));
  await expect(alice.call('backup_wallet_did', { confirm })).rejects.toThrow('as a file');
});

test('a recovered ID has its latest key, and its account is not given out again', async () => {
  const world = createWorld();
  const alice = await world.person('alice');
  const did = await alice.call('create_id', { name: 'second' });
  await alice.call('use_id', { name: 'alice' });
  expect(await alice.call('backup_id', { id: 'second' })).toBe(true);
  await alice.call('use_id', { name: 'second' });
  await alice.call('rotate_keys', { confirm });

  const elsewhere = await fromPhrase(world, alice);
  expect(await elsewhere.call('recover_id', { did })).toBe('second');
  const recovered = { counter: 2, current: 'second', ids: { second: { did, account: 1, index: 1 } } };
  expect(await elsewhere.call('show_wallet', { reveal })).toMatchObject(recovered);
  await expect(elsewhere.call('recover_id', { did })).rejects.toThrow('second already exists in wallet');
});

test('an ID whose key is not ours is not recovered, though its backup opens', async () => {
  const [alice, mallory] = await createWorld().people('alice', 'mallory');
  const entry = JSON.stringify({ name: 'trojan', id: { did: mallory.did, account: 0, index: 0 } });
  const backup = seal((await alice.session()).keys.root.publicJwk, entry);
  const value = await mallory.call('create_asset_json', { data: { backup } });
  await mallory.call('set_property', { id: 'mallory', key: 'backupStore', value });
  await expect(alice.call('recover_id', { did: mallory.did })).rejects.toThrow('was not made with');
});

test('a later backup takes three requests and is the one recovered', async () => {
  const world = createWorld();
  const alice = await world.person('alice');
  await alice.call('backup_wallet_did', { confirm });
  await alice.call('add_alias', { alias: 'later', did: alice.did });
  const requests = await requestsDuring(world, () => alice.call('backup_wallet_did', { confirm }));
  expect(requests).toEqual(['submit', 'resolve', 'submit']);

  const elsewhere = await fromPhrase(world, alice);
  expect((await elsewhere.call('recover_wallet_did', { confirm })).aliases).toEqual({ later: alice.did });
});
