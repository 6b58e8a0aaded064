import { join } from 'node:path';
import { expect, test } from 'vitest';
import { spawnServer } from './support/command.ts';
import { readText, textFile } from './support/sharing.ts';
import { createWorld } from './support/world.ts';

const NUMBERS = Array.from({ length: 50 }, (_, n) => n);

const serversOnOneWallet = {
  'one process': async (world) => [await world.wallet('alice')],
  async 'two processes'(world) {
    const env = { ARCHON_NODE_URL: await world.serve(), ARCHON_WALLET_PATH: join(world.folder, 'alice.json') };
    return Promise.all([spawnServer(world.folder, env), spawnServer(world.folder, env)]);
  },
};

test.each(Object.keys(serversOnOneWallet))(
  '50 parallel updates to a vault and to a group keep all 50, in %s',
  async (kind) => {
    // The spawned servers keep real time, so the world starts before it.
    const world = createWorld({ start: '2020-01-01T00:00:00Z' });
    const alice = await world.person('alice');
    const [id, group] = [await alice.call('create_vault'), await alice.call('create_group', { groupName: 'all' })];
    const members = await Promise.all(NUMBERS.map(() => alice.call('create_challenge')));
    const servers = await serversOnOneWallet[kind](world);

    await Promise.all(
      NUMBERS.flatMap((n) => [
        servers[n % servers.length].call('add_vault_item', { id, item: textFile(`item ${n}`, `secret ${n}`) }),
        servers[n % servers.length].call('add_group_member', { group, member: members[n] }),
      ]),
    );
    const secrets = await Promise.all(NUMBERS.map((n) => readText(alice, id, `item ${n}`)));
    expect(secrets).toEqual(NUMBERS.map((n) => `secret ${n}`));
    expect((await alice.call('get_group', { did: group })).members.sort()).toEqual(members.sort());
  },
);
