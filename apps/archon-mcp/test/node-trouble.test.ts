import { opid } from '@strongroom/did-cid';
import { describe, expect, test } from 'vitest';
import { UPSTREAM_ERROR } from './support/drawbridge.ts';
import { behindProxy, proxyTo } from './support/proxy.ts';
import { createWorld } from './support/world.ts';

/** As a Drawbridge does: every error loses its cause, and a CID is quoted. */
async function drawbridge({ route, pass }) {
  const [status, body] = await pass();
  if (status >= 400) return UPSTREAM_ERROR;
  return [status, route.startsWith('POST /ipfs') ? JSON.stringify(String(body)) : body];
}

describe('a node in trouble', () => {
  test.each([
    ['slow', () => new Promise(() => {}), 'timed out after 0.5 s'],
    ['rate limiting', () => [429, { error: 'Rate limit exceeded' }], 'HTTP 429: Rate limit exceeded'],
    ['behind a broken gateway', () => UPSTREAM_ERROR, 'HTTP 502: Upstream gatekeeper error'],
    ['a web site', () => [200, '<html></html>'], 'did not answer as an Archon node'],
    ['moved', () => [301, '', { location: 'https://node.example/' }], 'Set ARCHON_NODE_URL to https://node.example/'],
  ])('gives an error that names the cause when it is %s', async (trouble, intercept, cause) => {
    const world = createWorld();
    const { proxy } = await behindProxy(world, 'alice');
    const env = { ARCHON_NODE_URL: proxy.url, ARCHON_NODE_TIMEOUT_MS: trouble === 'slow' ? '500' : undefined };
    const user = await world.wallet('alice', { env });
    proxy.intercept = intercept;
    const calls = ['list_registries', 'resolve_id', 'create_asset'].map((tool) => user.call(tool));
    await Promise.all(calls.map((call) => expect(call).rejects.toThrow(cause)));
    expect(await user.call('list_assets')).toEqual([]);
  });

  test('is named when it is down', async () => {
    const world = createWorld();
    const proxy = await proxyTo('');
    await proxy.stop();
    const user = await world.wallet('w', { env: { ARCHON_NODE_URL: proxy.url } });
    await expect(user.call('create_id', { name: 'a' })).rejects.toThrow(`Cannot reach ${proxy.url} (ECONNREFUSED)`);
    expect(await user.call('list_ids')).toEqual([]);
  });

  test('a change whose answer was lost is found, kept and not sent again', async () => {
    const { user, proxy } = await behindProxy(createWorld(), 'alice');
    proxy.intercept = ({ route, pass }) => (route === 'POST /did' ? pass().then(() => 'hang up') : undefined);
    const id = await user.call('create_asset');
    expect(await user.call('set_property', { id, key: 'k', value: 1 })).toBe(true);
    expect(await user.call('list_assets')).toEqual([id]);
    expect(proxy.requests.filter((route) => route === 'POST /did')).toHaveLength(2);
  });

  test('an answer of false is an error', async () => {
    const { user, proxy } = await behindProxy(createWorld(), 'alice');
    proxy.intercept = ({ route }) => (route === 'POST /did' ? [200, false] : undefined);
    await expect(user.call('set_property', { id: 'alice', key: 'k', value: 1 })).rejects.toThrow(
      'refused the signature',
    );
  });
});

describe('through a Drawbridge', () => {
  test('the cause of a refusal is worked out here', async () => {
    const { user, proxy } = await behindProxy(createWorld(), 'alice');
    proxy.intercept = drawbridge;
    const id = await user.call('create_asset_file', { file: { data: 'aGk=' } });
    const registry = 'BTC:none';
    const cause = 'registry BTC:none not supported';
    await expect(user.call('create_asset', { registry })).rejects.toThrow(cause);
    await expect(user.call('create_id', { name: 'b', registry })).rejects.toThrow(cause);
    await expect(user.call('change_registry', { id, registry, confirm: true })).rejects.toThrow(cause);
  });

  test('a change that lost to another machine is reapplied', async () => {
    const world = createWorld();
    const { user, proxy } = await behindProxy(world, 'alice');
    const id = await user.call('create_asset');
    const laptop = await world.wallet('laptop');
    const wallet = await user.call('backup_wallet_file', { reveal: true });
    await laptop.call('restore_wallet_file', { wallet, confirm: true });
    const rivals = ['a', 'b', 'c'];
    proxy.intercept = async (request) => {
      const key = request.route === 'POST /did' && rivals.pop();
      if (key) await laptop.call('set_property', { id, key, value: 1 });
      return drawbridge(request);
    };
    await user.call('set_property', { id, key: 'ours', value: 1 });
    expect(await user.call('get_asset', { id, verify: true })).toEqual({ a: 1, b: 1, c: 1, ours: 1 });
  });

  test('a 502 to a verification or a download says what it can mean', async () => {
    const { user, proxy } = await behindProxy(createWorld(), 'alice');
    const id = await user.call('create_asset_file', { file: { data: 'aGk=' } });
    proxy.intercept = ({ route }) => (/verify=|ipfs/.test(route) ? UPSTREAM_ERROR : undefined);
    await expect(user.call('get_asset', { id, verify: true })).rejects.toThrow('fails verification, or');
    await expect(user.call('get_asset_file', { id })).rejects.toThrow('Either it cannot find');
  });

  test('a batch behind a paywall is resolved one by one', async () => {
    const { user, proxy } = await behindProxy(createWorld(), 'alice');
    await user.call('create_asset');
    proxy.intercept = ({ route }) => (route === 'POST /dids' ? [402, { error: 'Payment required' }] : undefined);
    expect(await user.call('check_wallet')).toEqual({ checked: 2, invalid: 0, deleted: 0 });
  });
});

test('a short-lived asset falls back on a registry that the node offers', async () => {
  const { user, proxy } = await behindProxy(createWorld(), 'alice');
  proxy.intercept = ({ route, body }) => {
    if (route === 'GET /registries') return [200, ['local']];
    if (body.includes('hyperswarm')) return [500, 'Error: Invalid operation: registry hyperswarm not supported'];
  };
  expect(await user.notes('create_challenge')).toContain('is on the local registry, not hyperswarm');
});

test('a DID stays inside its own path segment', async () => {
  const { user, proxy } = await behindProxy(createWorld(), 'alice');
  await expect(user.call('resolve_did', { did: 'did:cid:x/../../status?a#b' })).rejects.toThrow('bad format');
  expect(proxy.requests).toEqual(['GET /did/did:cid:x%2F..%2F..%2Fstatus%3Fa%23b']);
});

test('an operation on a blockchain names its latest block', async () => {
  const { user, proxy } = await behindProxy(createWorld(), 'alice');
  const operations = [];
  proxy.intercept = ({ route, body }) => {
    if (route === 'GET /block/BTC:signet/latest') return [200, { height: 1, hash: 'abc', time: 0 }];
    operations.push(JSON.parse(body));
    return [200, JSON.stringify(user.did)];
  };
  await user.call('create_asset', { registry: 'BTC:signet' });
  expect(operations).toMatchObject([{ blockid: 'abc' }]);
});

test('a create takes one request, an update two, and checking a wallet and its backup three', async () => {
  const { user, proxy } = await behindProxy(createWorld(), 'alice');
  const id = await user.call('create_asset');
  await user.call('set_property', { id, key: 'k', value: 1 });
  expect(proxy.requests.splice(0)).toEqual(['POST /did', `GET /did/${id}`, 'POST /did']);
  await user.call('check_wallet');
  expect(proxy.requests.sort()).toEqual(['GET /registries', 'POST /dids', 'POST /dids']);
});

test("a stranger's notice of many unknown DIDs costs one request for them all", async () => {
  const { user, proxy } = await behindProxy(createWorld(), 'alice');
  const dids = Array.from({ length: 100 }, (_, n) => `did:other:${opid({ n })}`);
  await user.call('create_asset_json', { data: { notice: { to: [user.did], dids } } });
  proxy.requests.length = 0;
  await user.call('refresh_dmail');
  expect(proxy.requests).toHaveLength(3);
});

describe('name@domain', () => {
  test('is looked up at its domain', async () => {
    const world = createWorld();
    const { user, proxy } = await behindProxy(world, 'alice');
    const { host } = new URL(proxy.url);
    const answers = { bob: [200, { did: user.did }], nobody: [404, {}], busy: [503, {}] };
    proxy.intercept = ({ route }) => answers[route.split('/.well-known/names/')[1]];
    expect((await user.call('resolve_did', { did: `bob@${host}` })).didDocument.id).toBe(user.did);
    await expect(user.call('resolve_did', { did: `nobody@${host}` })).rejects.toThrow('Unknown ID');
    await expect(user.call('resolve_did', { did: `busy@${host}` })).rejects.toThrow('HTTP 503');
  });

  test('does not reach a private host, by address, by name or by redirect', async () => {
    const { user, proxy } = await behindProxy(createWorld(), 'alice');
    const inner = await proxyTo('');
    const { port } = new URL(inner.url);
    proxy.intercept = () => [302, '', { location: `https://127.0.0.1:${port}/` }];
    for (const domain of [
      `127.0.0.1:${port}`,
      `localhost:${port}`,
      `[::ffff:127.0.0.1]:${port}`,
      new URL(proxy.url).host,
    ]) {
      await expect(user.call('resolve_did', { did: `bob@${domain}` })).rejects.toThrow('it is a private address');
    }
  });

  test('reaches a private host once that is allowed', async () => {
    const { user, proxy } = await behindProxy(createWorld(), 'alice', { ARCHON_ALLOW_PRIVATE_HOSTS: 'True' });
    const inner = await proxyTo('');
    inner.intercept = () => [200, { did: user.did }];
    proxy.intercept = ({ route }) => (route.includes('well-known') ? [302, '', { location: inner.url }] : undefined);
    const { didDocument } = await user.call('resolve_did', { did: `bob@${new URL(proxy.url).host}` });
    expect(didDocument.id).toBe(user.did);
  });
});
