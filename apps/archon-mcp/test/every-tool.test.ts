import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tools } from '../src/catalogue.ts';
import { spawnServer } from './support/command.ts';
import { startDrawbridge } from './support/drawbridge.ts';
import { fakeHerald } from './support/herald.ts';
import { fakeLightning } from './support/lightning.ts';
import { proxyTo } from './support/proxy.ts';
import { buildUp, NSEC, tearDown } from './support/tour.ts';
import { createWorld, PASSPHRASE, temporaryFolder } from './support/world.ts';

const namesOf = (list) => list.map(({ name }) => name.replace('archon_', '')).sort();
const toolsIn = (calls) => [...new Set(calls.map(({ tool }) => tool))].sort();

/** The built server on a node with every service, and a `call` that records what it is asked and what it answers. */
async function setUp() {
  const world = createWorld({ clock: { now: () => new Date() } });
  const front = await startDrawbridge(world);
  await fakeHerald(front);
  const proxy = await proxyTo(front.url);
  const folder = temporaryFolder();
  const user = await spawnServer(folder, { ARCHON_NODE_URL: proxy.url });
  const calls = [];
  const attempt = async (tool, args = {}) => {
    const result = await user.result(tool, args);
    calls.push({ tool, args, result });
    return result;
  };
  const call = async (tool, args) => {
    const { isError, content } = await attempt(tool, args);
    const { text } = content.find(({ type }) => type === 'text');
    if (isError) throw new Error(`${tool}: ${text}`);
    return text ? JSON.parse(text) : undefined;
  };
  const scene = {
    bob: await world.person('bob'),
    domain: new URL(proxy.url).host,
    lightning: fakeLightning({ ...front, url: proxy.url }),
  };
  await buildUp(call, scene);
  return { world, proxy, folder, user, calls, attempt, call, scene };
}

test('no tool gives away a secret without reveal, whether it succeeds or fails', async () => {
  const { proxy, user, calls, attempt, call, scene } = await setUp();
  const phrase = await user.call('show_mnemonic', { reveal: true });
  const { seed, ids } = await user.call('show_wallet', { reveal: true });
  const [{ adminKey, invoiceKey }] = scene.lightning.wallets;
  const keys = [NSEC, ids.spare.nostr.nsec, adminKey, invoiceKey, seed.mnemonicEnc.data];
  const secrets = [PASSPHRASE, 'the second passphrase', phrase.split(' ').slice(0, 4).join(' '), ...keys];

  /** Repeats calls without reveal: on a node whose errors quote the request, then with a secret in the wrong place. */
  const repeatBadly = async (made) => {
    proxy.intercept = ({ route, body }) => [
      500,
      { error: `Cannot handle ${route} ${String(body).replace(/\W/g, ' ')}` },
    ];
    for (const {
      tool,
      args: { reveal: _, ...args },
    } of made) {
      await attempt(tool, args);
      expect((await attempt(tool, { ...args, [NSEC]: phrase })).isError).toBe(true);
    }
    await attempt('import_wallet', { recoveryPhrase: `${phrase} extra`, confirm: true });
    await attempt('import_nostr', { nsec: `${NSEC}x`, confirm: true });
    await attempt('resolve_did', { did: `did:${phrase}` });
    proxy.intercept = undefined;
  };
  const built = [...calls];
  await repeatBadly(built.filter(({ tool }) => !/^(rename|use)_id$/.test(tool)));
  const middle = calls.length;
  await tearDown(call, scene);
  const torn = calls.slice(middle);
  await repeatBadly([...torn, ...built.filter(({ tool }) => /^(rename|use)_id$/.test(tool))]);

  expect(toolsIn([...built, ...torn])).toEqual(namesOf(tools));
  const unrevealed = calls.filter(({ args }) => !args.reveal);
  expect(toolsIn(unrevealed.filter(({ result }) => result.isError))).toEqual(namesOf(tools));
  const leaks = (output) => secrets.some((secret) => output.includes(secret));
  expect(toolsIn(calls.filter(({ result }) => leaks(JSON.stringify(result))))).toEqual([
    'backup_wallet_file',
    'show_mnemonic',
    'show_wallet',
  ]);
  expect(unrevealed.filter(({ result }) => leaks(JSON.stringify(result)))).toEqual([]);
  expect(leaks(user.stderr())).toBe(false);
});

test('no read-only tool changes the wallet or the node', async () => {
  const { world, proxy, folder, user, calls } = await setUp();
  const readers = namesOf(tools.filter(({ effect }) => effect === 'read' || effect === 'disclose'));
  const reads = calls.filter(({ tool }) => readers.includes(tool));
  expect(toolsIn(reads)).toEqual(readers);

  const state = async () => ({
    files: readdirSync(folder, { recursive: true }),
    wallet: readFileSync(join(folder, 'wallet.json'), 'utf8'),
    node: await world.node.exportDids(),
  });
  const before = await state();
  proxy.requests.length = 0;
  const readOnly = await spawnServer(folder, { ARCHON_NODE_URL: proxy.url, ARCHON_MCP_READ_ONLY: 'true' });
  for (const server of [user, readOnly]) for (const { tool, args } of reads) await server.call(tool, args);
  expect(await state()).toEqual(before);
  const harmless = /^GET |^POST \/(dids(\/export)?|query|lightning\/(balance|payments?))$/;
  expect(proxy.requests.filter((route) => !harmless.test(route))).toEqual([]);
});
