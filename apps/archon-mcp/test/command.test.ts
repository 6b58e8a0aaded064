import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, spawnNode, spawnServer } from './support/command.ts';
import { PASSPHRASE, temporaryFolder } from './support/world.ts';

const run = (cwd, env, ...args) =>
  spawnSync(process.execPath, [CLI, ...args], { cwd, env: { ARCHON_NODE_URL: 'local', ...env }, encoding: 'utf8' });

test.each([
  ['1.x', 'http', 'json', {}],
  ['1.x', 'local', 'sqlite', {}],
  ['2.x', 'http', 'sqlite', {}],
  ['2.x', 'local', 'json', { versionNegotiation: { mode: { pin: '2026-07-28' } } }],
])('a %s client does the main job on a node that is %s, with a %s wallet', async (sdk, node, type, clientOptions) => {
  const folder = temporaryFolder();
  const env = {
    ARCHON_WALLET_TYPE: type,
    ARCHON_NODE_URL: node === 'http' ? await spawnNode(join(folder, 'node')) : node,
  };
  const user = await spawnServer(folder, env, { sdk, clientOptions });
  // Listing first makes the client hold results to their output schemas.
  expect((await user.sdk.listTools()).tools).toHaveLength(148);

  expect(await user.call('create_wallet')).toMatchObject({ ids: {} });
  const did = await user.call('create_id', { name: 'alice' });
  expect((await user.call('resolve_did', { did })).didDocument.id).toBe(did);
  await expect(user.call('resolve_did', { did: 'nobody' })).rejects.toThrow('Unknown ID');
  await user.call('create_asset_json', { data: { n: 1 }, alias: 'doc' });
  expect(await user.call('get_asset_json', { id: 'doc' })).toEqual({ n: 1 });

  for (const [size, block] of [
    [10, 'resource'],
    [300_000, 'resource_link'],
  ]) {
    const data = randomBytes(size).toString('base64');
    const uri = await user.call('create_asset_file', { file: { data } });
    expect((await user.result('get_asset_file', { id: uri })).content[0].type).toBe(block);
    expect((await user.sdk.readResource({ uri })).contents[0].blob === data).toBe(true);
  }
  const object = await user.call('sign_file', { object: { n: 1 } });
  expect(await user.call('verify_file', { object })).toBe(true);
  expect(await user.call('check_wallet')).toEqual({ checked: 5, invalid: 0, deleted: 0 });
});

test('a 10 MiB file goes in and comes out in ranges; a larger one is refused, and the server lives', async () => {
  const folder = temporaryFolder();
  const user = await spawnServer(folder, { ARCHON_NODE_URL: await spawnNode(join(folder, 'node')) });
  await user.call('create_id', { name: 'alice' });
  const bytes = randomBytes(10 * 2 ** 20 + 1);
  const create = (content) => user.call('create_asset_file', { file: { data: content.toString('base64') } });
  await expect(create(bytes)).rejects.toThrow('a node stores at most 10485760');
  const id = await create(bytes.subarray(1));

  await expect(user.sdk.readResource({ uri: id })).rejects.toThrow('offset and length');
  await expect(user.call('get_asset_file', { id, length: 2 ** 24 })).rejects.toThrow('offset and length');
  const { content } = await user.result('get_asset_file', { id, offset: bytes.length - 101 });
  expect(content[0].resource.blob).toBe(bytes.subarray(-100).toString('base64'));
});

test('a .env file supplies what the environment does not', async () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, '.env'), '\ufeffARCHON_MCP_READ_ONLY=TRUE\r\nARCHON_MCP_INLINE_LIMIT=overridden\r\n');
  const user = await spawnServer(folder, { ARCHON_MCP_INLINE_LIMIT: '1' });
  expect((await user.sdk.listTools()).tools).toHaveLength(56);
});

test.each([
  [{ ARCHON_MCP_READ_ONLY: 'ture' }, 'ARCHON_MCP_READ_ONLY must be one of'],
  [{ ARCHON_MCP_TOOLSETS: 'identities' }, 'Choose from wallet, identity'],
])('%j stops the start, with a reason', (env, reason) => {
  expect(run(temporaryFolder(), env)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining(reason) });
});

describe('doctor', () => {
  test('changes nothing, and prints a configuration that works', async () => {
    const folder = temporaryFolder();
    writeFileSync(join(folder, 'secret'), `${PASSPHRASE}\n`);
    const { status, stdout } = run(folder, { ARCHON_PASSPHRASE_FILE: 'secret' }, 'doctor');
    expect({ status, files: readdirSync(folder) }).toEqual({ status: 0, files: ['secret'] });
    expect(stdout).not.toContain(PASSPHRASE);

    const { command, args, env } = JSON.parse(stdout.slice(stdout.indexOf('{'))).mcpServers.archon;
    expect([command, ...args]).toEqual([process.execPath, CLI]);
    const user = await spawnServer(temporaryFolder(), { ARCHON_PASSPHRASE: '', ...env });
    await user.call('create_id', { name: 'alice' });

    const failed = run(folder, { ARCHON_PASSPHRASE: 'mistaken', ARCHON_DEFAULT_REGISTRY: 'BTC:mainnet' }, 'doctor');
    expect(failed.status).toBe(1);
    expect(failed.stdout).toMatch(/FAIL wallet: .*Incorrect passphrase.*\nFAIL node: .*does not offer BTC:mainnet/);
    expect(failed.stdout).not.toContain('mistaken');
  });
});
