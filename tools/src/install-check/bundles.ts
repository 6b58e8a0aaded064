import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { getMcpConfigForManifest } from '@anthropic-ai/mcpb';
import { type App, packBundle } from '../bundle/bundle.ts';
import { heading } from '../demo/narrate.ts';
import { connectStdio } from '../support/mcp.ts';
import { repository } from '../support/processes.ts';
import { startVconServer } from '../support/vcon-server.ts';

const mcpb = (...args: string[]) =>
  execFileSync(join(repository, 'tools/node_modules/.bin/mcpb'), args, { stdio: 'inherit' });

/** Packs, unpacks and validates a bundle, then starts it as its host would, given what the user typed. */
async function install(app: App, folder: string, secret: string, userConfig: Record<string, string>) {
  heading(`The bundle of ${app}`);
  const extensionPath = join(folder, `${app} bundle`);
  mcpb('unpack', await packBundle(app, folder), extensionPath);
  mcpb('validate', join(extensionPath, 'manifest.json'));
  const manifest = JSON.parse(readFileSync(join(extensionPath, 'manifest.json'), 'utf8'));
  assert.equal(manifest.user_config[secret].sensitive, true);
  const config = await getMcpConfigForManifest({
    manifest,
    extensionPath,
    userConfig,
    systemDirs: {},
    pathSeparator: '/',
  });
  assert(config);
  return connectStdio([config.command, ...(config.args ?? [])], { ...config.env, HOME: folder }, '/');
}

export async function checkBundles(folder: string): Promise<void> {
  await using wallet = await install('archon-mcp', folder, 'passphrase', { passphrase: 'a test', node_url: 'local' });
  assert.match(await wallet.call('archon_create_id', { name: 'alice' }), /^did:cid:/);
  assert.equal(JSON.parse(readFileSync(join(folder, '.archon/wallet.json'), 'utf8')).version, 2);

  await using server = await startVconServer(folder);
  await using bridge = await install('vcon-server', folder, 'token', {
    url: new URL('/mcp', server.url).href,
    token: server.tenantToken,
    certificate: server.setupFile('localhost.pem'),
  });
  assert.deepEqual((await bridge.call<{ vcons: unknown[] }>('vcon_list')).vcons, []);
}
