import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import { asUser, PASSPHRASE } from './world.ts';

/** The built command. `npm test` builds it first; by hand, run `pnpm --filter @strongroom/archon-mcp build`. */
export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

const sdks = {
  '1.x': async () => ({
    ...(await import('@modelcontextprotocol/sdk/client/index.js')),
    ...(await import('@modelcontextprotocol/sdk/client/stdio.js')),
  }),
  '2.x': async () => ({ Client, StdioClientTransport }),
};

/** Starts the built server in `cwd`, on the built-in node unless `env` says otherwise. */
export async function spawnServer(cwd, env = {}, { sdk = '2.x', clientOptions = {} } = {}) {
  const { Client, StdioClientTransport } = await sdks[sdk]();
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [CLI],
    cwd,
    env: { ARCHON_NODE_URL: 'local', ARCHON_PASSPHRASE: PASSPHRASE, ...env },
    stderr: 'pipe',
  });
  let stderr = '';
  transport.stderr.on('data', (chunk) => (stderr += chunk));
  const client = new Client({ name: 'test', version: '1.0.0' }, clientOptions);
  await client.connect(transport);
  onTestFinished(() => client.close());
  return { ...asUser(client), pid: transport.pid, stderr: () => stderr };
}

/** Starts `archon-mcp node` and gives its URL. */
export async function spawnNode(data) {
  const node = spawn(process.execPath, [CLI, 'node', '--port', '0', '--data', data]);
  onTestFinished(async () => {
    node.kill();
    await once(node, 'exit');
  });
  return String(await once(node.stdout, 'data')).trim();
}
