import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { spawnNode, spawnServer } from './support/command.ts';
import { temporaryFolder } from './support/world.ts';

/** Set KILL_RUNS=200 for a thorough run. */
const KILL_RUNS = Number(process.env.KILL_RUNS ?? 3);
const upTo = (count) => Array.from({ length: count }, (_, n) => n);

function missing(expected, found) {
  const present = new Set(found);
  return expected.filter((item) => !present.has(item));
}

test.each([
  ['json', 'http'],
  ['sqlite', 'local'],
])('two processes on one %s wallet and a node that is %s lose nothing', async (type, node) => {
  const folder = temporaryFolder();
  const env = {
    ARCHON_WALLET_TYPE: type,
    ARCHON_NODE_URL: node === 'http' ? await spawnNode(join(folder, 'node')) : node,
  };
  const servers = await Promise.all([spawnServer(folder, env), spawnServer(folder, env)]);
  const [user] = servers;
  const split = (tool, argsOf) => Promise.all(upTo(50).map((n) => servers[n % 2].call(tool, argsOf(n))));

  const dids = await split('create_id', (n) => ({ name: `id${n}` }));
  expect(await user.call('list_ids')).toHaveLength(50);
  const documents = await split('resolve_did', (n) => ({ did: dids[n] }));
  expect(new Set(documents.map(({ didDocument }) => didDocument.verificationMethod[0].publicKeyJwk.x)).size).toBe(50);

  for (const server of servers) await server.call('use_id', { name: 'id0' });
  const id = await user.call('create_asset');
  await split('set_property', (n) => ({ id, key: `k${n}`, value: n }));
  expect(Object.keys(await user.call('get_asset', { id, verify: true }))).toHaveLength(50);

  const vault = await user.call('create_vault');
  await split('add_vault_item', (n) => ({ id: vault, item: { name: `item${n}`, encoding: 'utf8', data: `${n}` } }));
  expect(Object.keys(await user.call('list_vault_items', { id: vault }))).toHaveLength(50);

  const group = await user.call('create_group', { groupName: 'all' });
  await split('add_group_member', (n) => ({ group, member: dids[n] }));
  expect((await user.call('get_group', { did: group })).members).toHaveLength(50);
});

test.each(['json', 'sqlite'])(
  'a %s wallet killed amid writes and rotations keeps all that it acknowledged',
  { timeout: 30_000 + KILL_RUNS * 10_000 },
  async (type) => {
    const folder = temporaryFolder();
    const start = () => spawnServer(folder, { ARCHON_WALLET_TYPE: type });
    let user = await start();
    const me = await user.call('create_id', { name: 'alice' });
    const id = await user.call('create_asset');
    const kept = { aliases: [], assets: [id], properties: [], rotations: 0 };
    let serial = 0;
    const writers = [
      (name) => user.call('add_alias', { alias: name, did: me }).then(() => kept.aliases.push(name)),
      () => user.call('create_asset').then((did) => kept.assets.push(did)),
      (key) => user.call('set_property', { id, key, value: 1 }).then(() => kept.properties.push(key)),
      () => user.call('rotate_keys', { confirm: true }).then(() => kept.rotations++),
    ];

    for (const run of upTo(KILL_RUNS)) {
      // One of each comes first, which also shows that the last kill left no lock held and no key lost.
      await Promise.all(writers.map((write) => write(`n${serial++}`)));
      const endings = writers.map(async (write) => {
        for (;;) await write(`n${serial++}`);
      });
      const failures = Promise.all(endings.map((ending) => ending.catch(({ message }) => message)));
      await sleep((run * 37) % 60);
      process.kill(user.pid, 'SIGKILL');
      for (const failure of await failures) expect(failure).toMatch(/closed|connected|EPIPE/i);

      user = await start();
      expect(missing(kept.aliases, Object.keys(await user.call('list_aliases')))).toEqual([]);
      expect(missing(kept.assets, await user.call('list_assets'))).toEqual([]);
      expect(missing(kept.properties, Object.keys(await user.call('get_asset', { id })))).toEqual([]);
      expect((await user.call('resolve_id')).didDocumentMetadata.version).toBeGreaterThan(kept.rotations);
    }
    expect(await user.call('set_property', { id: me, key: 'alive', value: true })).toBe(true);
    for (const did of [me, id])
      expect((await user.call('resolve_did', { did, verify: true })).didDocument.id).toBe(did);
  },
);
