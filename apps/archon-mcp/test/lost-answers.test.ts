import { readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { UPSTREAM_ERROR } from './support/drawbridge.ts';
import { behindProxy } from './support/proxy.ts';
import { createWorld } from './support/world.ts';

const WRITE = 'POST /did';

async function setUp() {
  const world = createWorld();
  const { user, proxy } = await behindProxy(world, 'alice');
  return {
    world,
    user,
    proxy,
    didCount: async () => (await world.node.exportDids()).length,
    keyId: async () => (await user.call('resolve_id')).didDocument.verificationMethod[0].id,
    /** Calls a tool whose write is stored by a node that then answers nothing, until the call is over. */
    async duringOutage(tool, args?) {
      let isDown = false;
      proxy.intercept = async ({ route, pass }) => {
        if (!isDown && route !== WRITE) return undefined;
        if (!isDown) await pass();
        isDown = true;
        return UPSTREAM_ERROR;
      };
      await expect(user.call(tool, args)).rejects.toThrow(/unknown whether did:cid:\w+ was.*repeat the call/);
      proxy.intercept = undefined;
    },
  };
}

describe.each([[UPSTREAM_ERROR], ['hang up'], [[504, 'Gateway Timeout']]])('when the answer is %j', (answer) => {
  test('each kind of write that was stored is kept, and is sent once', async () => {
    const { user, proxy, keyId } = await setUp();
    proxy.intercept = ({ route, pass }) => (route === WRITE ? pass().then(() => answer) : undefined);
    const [kept, revoked] = [await user.call('create_asset'), await user.call('create_asset')];
    await user.call('set_property', { id: kept, key: 'k', value: 1 });
    await user.call('revoke_did', { did: revoked, confirm: true });
    await user.call('rotate_keys', { confirm: true });
    expect([await user.call('list_assets'), await keyId()]).toEqual([[kept], '#key-2']);
    await user.call('create_id', { name: 'work' });
    expect(await user.call('list_ids')).toEqual(['alice', 'work']);
    expect(proxy.requests.filter((route) => route === WRITE)).toHaveLength(6);
  });

  test('a create that is stored late makes one DID', async () => {
    const { user, proxy, didCount } = await setUp();
    let late;
    proxy.intercept = ({ route, pass }) => {
      if (route !== WRITE || late) return undefined;
      late = pass;
      return answer;
    };
    const did = await user.call('create_asset');
    await late();
    expect([await user.call('list_assets'), await didCount()]).toEqual([[did], 2]);
  });
});

test('an update is found under a later one from another machine', async () => {
  const { world, user, proxy } = await setUp();
  const id = await user.call('create_asset');
  const laptop = await world.wallet('laptop');
  const wallet = await user.call('backup_wallet_file', { reveal: true });
  await laptop.call('restore_wallet_file', { wallet, confirm: true });
  proxy.intercept = async ({ route, pass }) => {
    if (route !== WRITE) return undefined;
    proxy.intercept = undefined;
    await pass();
    await laptop.call('set_property', { id, key: 'k', value: 'theirs' });
    return UPSTREAM_ERROR;
  };
  await user.call('set_property', { id, key: 'k', value: 'ours' });
  expect(await user.call('get_asset', { id })).toEqual({ k: 'theirs' });
});

test('a valid update that the node does not show is unknown, and is not sent again', async () => {
  const { user, proxy } = await setUp();
  proxy.intercept = ({ route }) => (route === WRITE ? UPSTREAM_ERROR : undefined);
  await expect(user.call('set_property', { id: 'alice', key: 'k', value: 1 })).rejects.toThrow('unknown whether');
  expect(proxy.requests.filter((route) => route === WRITE)).toHaveLength(1);
});

describe('when the node goes down after storing a write', () => {
  test('a repeat, even after a restart, finds the asset and makes no second one', async () => {
    const { world, user, proxy, duringOutage, didCount } = await setUp();
    await duringOutage('create_vault', { alias: 'my-safe' });
    expect(readFileSync(`${user.path}.state/unconfirmed`, 'utf8')).not.toContain('my-safe');
    const restarted = await world.wallet('alice', { env: { ARCHON_NODE_URL: proxy.url } });

    proxy.intercept = () => UPSTREAM_ERROR;
    await expect(restarted.call('create_vault', { alias: 'my-safe' })).rejects.toThrow(/502/);
    proxy.intercept = undefined;
    await expect(restarted.call('create_vault', { alias: 'my-safe' })).rejects.toThrow('was made after all');
    const [did] = await restarted.call('list_assets');
    expect([await restarted.call('list_aliases'), await didCount()]).toEqual([{ 'my-safe': did }, 2]);
    expect(await restarted.call('create_vault')).not.toBe(did);
  });

  test('another write goes ahead, and adds the asset to the wallet too', async () => {
    const { user, duringOutage } = await setUp();
    await duringOutage('create_asset_json', { data: { note: 1 } });
    expect(await user.notes('create_group', { groupName: 'g' })).toContain('was made after all');
    expect(await user.call('list_assets')).toHaveLength(2);
  });

  test('a repeat finds the new ID, with keys that work', async () => {
    const { user, duringOutage, didCount } = await setUp();
    await duringOutage('create_id', { name: 'work' });
    await expect(user.call('create_id', { name: 'work' })).rejects.toThrow('It is now in the wallet as "work"');
    expect([await user.call('list_ids'), await didCount()]).toEqual([['alice', 'work'], 2]);
    expect(await user.call('set_property', { id: 'work', key: 'k', value: 1 })).toBe(true);
  });

  test('a repeat finishes a transfer, and does not ask again', async () => {
    const approve = vi.fn(() => true);
    const { world, user, proxy, duringOutage } = await setUp();
    const args = { id: await user.call('create_asset'), controller: (await world.person('bob')).did, confirm: true };
    await duringOutage('transfer_asset', args);
    const asking = await world.wallet('alice', { env: { ARCHON_NODE_URL: proxy.url }, approve });
    expect(await asking.call('transfer_asset', args)).toBe(true);
    expect([await user.call('list_assets'), approve.mock.calls]).toEqual([[], []]);
  });

  test('a repeat does not rotate the keys again', async () => {
    const { user, duringOutage, keyId } = await setUp();
    await duringOutage('rotate_keys', { confirm: true });
    await expect(user.call('rotate_keys', { confirm: true })).rejects.toThrow(/key rotation.*was made after all/);
    expect(await keyId()).toBe('#key-2');
  });
});

test('a DIDComm message whose answer is lost is unknown, not failed, and the error gives its id', async () => {
  const { user, proxy } = await setUp();
  await user.call('publish_didcomm');
  const send = () => user.call('send_didcomm', { message: { body: {} }, to: 'alice' });
  const answering =
    (answer) =>
    ({ route, pass }) =>
      /^POST .*\/(messages|deliver)$/.test(route) ? answer(pass) : undefined;
  proxy.intercept = answering(() => [429, { error: 'Mailbox full' }]);
  await expect(send()).rejects.toThrow('failed');

  proxy.intercept = answering((pass) => pass().then(() => [502, { error: 'Upstream didcomm error' }]));
  const error = await send().catch(({ message }) => message);
  const [{ message }] = await user.call('receive_didcomm');
  expect(error).toMatch(/unknown whether the message reached/);
  expect(error).toContain(`the id "${message.id}"`);
});

test('a create that never arrived does not stand in the way of its repeat', async () => {
  const { user, proxy } = await setUp();
  proxy.intercept = ({ route }) => (route === WRITE ? UPSTREAM_ERROR : undefined);
  await expect(user.call('create_asset')).rejects.toThrow('unknown whether');
  proxy.intercept = undefined;
  const did = await user.call('create_asset');
  expect(await user.call('list_assets')).toEqual([did]);
});
