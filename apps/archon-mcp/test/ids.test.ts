import { readFileSync, writeFileSync } from 'node:fs';
import { updateDid } from '@strongroom/keymaster';
import { describe, expect, test } from 'vitest';
import { behindProxy } from './support/proxy.ts';
import { createWorld } from './support/world.ts';

const confirm = true;
const reveal = true;

describe('IDs', () => {
  test('are created, chosen, renamed and removed', async () => {
    const user = await createWorld().person('first');
    const did = await user.call('create_id', { name: ' didier ', registry: 'local' });
    expect(await user.call('get_current_id')).toBe('didier');
    expect(await user.call('list_assets', { owner: 'didier' })).toEqual([]);
    expect(await user.call('resolve_id')).toMatchObject({
      didDocument: { id: did },
      didDocumentMetadata: { version: 1, isOwned: true },
      didDocumentRegistration: { type: 'agent', registry: 'local' },
    });
    expect(await user.call('use_id', { name: 'first' })).toBe(true);
    expect(await user.call('rename_id', { oldName: 'first', newName: 'work' })).toBe(true);
    expect(await user.call('list_ids')).toEqual(['didier', 'work']);
    expect(await user.call('get_current_id')).toBe('work');
    expect(await user.call('remove_id', { name: 'work', confirm })).toBe(true);
    expect(await user.call('get_current_id')).toBe('didier');
  });

  test('share their names with aliases', async () => {
    const alice = await createWorld().person('alice');
    await alice.call('add_alias', { alias: 'me', did: alice.did });
    await expect(alice.call('rename_id', { oldName: 'alice', newName: 'me' })).rejects.toThrow('name already used');
    await expect(alice.call('create_id', { name: 'me' })).rejects.toThrow('name already used');
  });

  test('never share an account, even where the counter has fallen behind', async () => {
    const user = await createWorld().person('first');
    await (await user.session()).updateWallet((wallet) => Object.assign(wallet, { counter: 0 }));
    await user.call('create_id', { name: 'second' });
    expect(await user.call('create_wallet')).toMatchObject({ counter: 2, ids: { second: { account: 1 } } });
  });

  test('asked for twice at once are made once', async () => {
    const user = await createWorld().wallet('w');
    const results = await Promise.all([1, 2].map(() => user.result('create_id', { name: 'same' })));
    expect(results.filter(({ isError }) => isError)).toHaveLength(1);
    expect(await user.call('list_ids')).toEqual(['same']);
  });

  test('a parallel use_id does not change who is acting', async () => {
    const { user, proxy } = await behindProxy(createWorld(), 'alice');
    await user.call('create_id', { name: 'other' });
    proxy.intercept = async () => void (await user.call('use_id', { name: 'alice' }));
    const did = await user.call('create_asset');
    expect(await user.call('list_assets', { owner: 'other' })).toEqual([did]);
  });
});

describe('rotation', () => {
  test('replaces the first key alone, and assets stay under control', async () => {
    const alice = await createWorld().person('alice');
    const asset = await alice.call('create_asset');
    const second = { id: '#other', type: 'JsonWebKey2020' };
    await updateDid(await alice.session(), alice.did, ({ didDocument: doc }) => ({
      didDocument: { ...doc, verificationMethod: [...doc.verificationMethod, second] },
    }));
    const before = (await alice.call('resolve_id')).didDocument;
    expect(await alice.call('rotate_keys', { confirm })).toBe(true);
    const after = (await alice.call('resolve_id', { verify: true })).didDocument;
    expect(after).toMatchObject({ verificationMethod: [{ id: '#key-2' }, second], authentication: ['#key-2'] });
    expect(after.verificationMethod[0].publicKeyJwk).not.toEqual(before.verificationMethod[0].publicKeyJwk);
    expect(await alice.call('set_property', { id: asset, key: 'k', value: 1 })).toBe(true);
  });

  test('a wallet that missed it finds the new key and repairs its index', async () => {
    const alice = await createWorld().person('alice');
    const stale = readFileSync(alice.path);
    await alice.call('rotate_keys', { confirm });
    writeFileSync(alice.path, stale);
    expect((await alice.call('sign_file', { object: {} })).proof.verificationMethod).toBe(`${alice.did}#key-2`);
    await alice.call('create_asset');
    expect((await alice.call('show_wallet', { reveal })).ids.alice.index).toBe(1);
  });

  test('one that never reached the node locks nothing out', async () => {
    const { user, proxy } = await behindProxy(createWorld(), 'alice');
    proxy.intercept = ({ route }) => (route === 'POST /did' ? 'hang up' : undefined);
    await expect(user.call('rotate_keys', { confirm })).rejects.toThrow('unknown whether');
    proxy.intercept = undefined;
    expect(await user.call('set_property', { id: await user.call('create_asset'), key: 'k', value: 1 })).toBe(true);
    await user.call('rotate_keys', { confirm });
    expect((await user.call('resolve_id')).didDocument.authentication).toEqual(['#key-2']);
  });

  test("while unconfirmed, the ID's own updates use the new key and credentials the old", async () => {
    const world = createWorld();
    const { user, proxy } = await behindProxy(world, 'alice');
    await user.call('rotate_keys', { confirm });
    proxy.intercept = async ({ route }) => {
      if (!route.startsWith('GET /did/')) return;
      if (route.includes('confirm=true')) return [200, await world.node.resolve(user.did, { versionSequence: 1 })];
      const latest = await world.node.resolve(user.did);
      return [200, { ...latest, didDocumentMetadata: { ...latest.didDocumentMetadata, confirmed: false } }];
    };
    expect(await user.call('set_property', { id: 'alice', key: 'k', value: 1 })).toBe(true);
    expect((await user.call('sign_file', { object: {} })).proof.verificationMethod).toBe(`${user.did}#key-1`);
    await expect(user.call('rotate_keys', { confirm })).rejects.toThrow('Cannot rotate keys');
  });

  test('waits for an asset update that was signed with the old key', async () => {
    const { user, proxy } = await behindProxy(createWorld(), 'alice');
    const id = await user.call('create_asset');
    const arrivals = [];
    let rotation;
    proxy.intercept = async ({ route, body }) => {
      if (route !== 'POST /did') return;
      if (!rotation) {
        rotation = user.call('rotate_keys', { confirm });
        await Promise.race([rotation, new Promise((resolve) => setTimeout(resolve, 200))]);
      }
      arrivals.push(JSON.parse(body).did);
    };
    await user.call('set_property', { id, key: 'k', value: 1 });
    await rotation;
    expect(arrivals).toEqual([id, user.did]);
  });
});

describe('resolution', () => {
  test('gives any version, and refuses one that does not exist', async () => {
    const [alice, bob] = await createWorld().people('alice', 'bob');
    const did = await alice.call('create_asset_json', { data: { n: 1 } });
    await alice.call('set_property', { id: did, key: 'n', value: 2 });
    const latest = { didDocumentData: { n: 2 }, didDocumentMetadata: { version: 2, isOwned: false } };
    expect(await bob.call('resolve_did', { did, confirm: true, verify: true })).toMatchObject(latest);
    expect((await bob.call('resolve_did_version', { did, version: 1 })).didDocumentData).toEqual({ n: 1 });
    expect((await bob.call('resolve_did', { did, versionTime: '2020-01-01' })).didDocumentData).toEqual({ n: 1 });
    await expect(bob.call('resolve_did_version', { did, version: 3 })).rejects.toThrow('no version 3; the last is 2');
    await expect(bob.call('resolve_did', { did, versionTime: 'yesterday' })).rejects.toThrow('not a date');
  });

  test('a revoked asset leaves the list and takes no more changes', async () => {
    const alice = await createWorld().person('alice');
    const did = await alice.call('create_asset');
    await expect(alice.call('revoke_did', { did })).rejects.toThrow('requires "confirm": true');
    expect(await alice.call('revoke_did', { did, confirm })).toBe(true);
    expect((await alice.call('resolve_did', { did })).didDocumentMetadata.deactivated).toBe(true);
    expect(await alice.call('list_assets')).toEqual([]);
    expect(await alice.notes('get_asset', { id: did })).toContain('has been revoked');
    await expect(alice.call('set_property', { id: did, key: 'k', value: 1 })).rejects.toThrow('DID deactivated');
  });

  test('a DID moves to another registry, once', async () => {
    const alice = await createWorld().person('alice');
    const id = await alice.call('create_asset', { registry: 'local' });
    for (const _ of [1, 2])
      expect(await alice.call('change_registry', { id, registry: 'hyperswarm', confirm })).toBe(true);
    const moved = { didDocumentRegistration: { registry: 'hyperswarm' }, didDocumentMetadata: { version: 2 } };
    expect(await alice.call('resolve_did', { did: id })).toMatchObject(moved);
    await expect(alice.call('change_registry', { id, registry: 'BTC:none', confirm })).rejects.toThrow('not supported');
  });
});

describe('signatures', () => {
  test('verify for anyone until the object changes', async () => {
    const [alice, bob] = await createWorld().people('alice', 'bob');
    const object = await alice.call('sign_file', { object: { text: 'é', 10: 1, 9: 2 } });
    expect(await bob.call('verify_file', { object })).toBe(true);
    expect(await bob.call('verify_file', { object: { ...object, text: 'e' } })).toBe(false);
    expect(await bob.call('verify_file', { object: { text: 'unsigned' } })).toBe(false);
  });

  test('replace an earlier proof', async () => {
    const [alice, bob] = await createWorld().people('alice', 'bob');
    const object = await bob.call('sign_file', { object: await alice.call('sign_file', { object: { n: 1 } }) });
    expect(await alice.call('verify_file', { object })).toBe(true);
  });

  test('by a key since retired verify, with a warning', async () => {
    const alice = await createWorld().person('alice');
    const object = await alice.call('sign_file', { object: { n: 1 } });
    expect(await alice.notes('verify_file', { object })).toBe('');
    await alice.call('rotate_keys', { confirm });
    expect(await alice.call('verify_file', { object })).toBe(true);
    expect(await alice.notes('verify_file', { object })).toContain('retired');
  });

  test.each([
    { type: 'delete', did: 'did:cid:x' },
    { type: 'create', registration: {} },
    { type: 'note', did: 'did:cid:x', previd: 'x' },
    { did: 'did:cid:x', doc: {} },
  ])('are refused for the operation %j', async (object) => {
    const alice = await createWorld().person('alice');
    await expect(alice.call('sign_file', { object })).rejects.toThrow('shaped like a DID operation');
  });

  test("are refused where `did` is the signer's to change, since Archon's node would add them to its history", async () => {
    const [alice, bob] = await createWorld().people('alice', 'bob');
    const sign = (did) => alice.call('sign_file', { object: { did, statement: 'hello' } });
    for (const did of [alice.did, await alice.call('create_asset')]) {
      await expect(sign(did)).rejects.toThrow('Give that member another name');
    }
    for (const did of [bob.did, 'did:web:alice.example', 'alice']) expect(await sign(did)).toHaveProperty('proof');
  });
});
