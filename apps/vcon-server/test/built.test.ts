import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Client as ModernClient, StreamableHTTPClientTransport as ModernHttp } from '@modelcontextprotocol/client';
import { StdioClientTransport as ModernStdio } from '@modelcontextprotocol/client/stdio';
import { Client as OlderClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as OlderStdio } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as OlderHttp } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { stringify } from 'smol-toml';
import { expect, onTestFinished, test } from 'vitest';
import { Client, slugOf, unfence } from './support/client.ts';
import { serveBuilt, spawnBuilt } from './support/command.ts';
import { ownServer } from './support/server.ts';
import { temporaryFolder } from './support/site.ts';
import { newVcon } from './support/vcons.ts';

/** The built server as a new user starts it: in an empty home, with no configuration. */
async function firstRun() {
  const home = temporaryFolder();
  onTestFinished(home.remove);
  const folder = join(home.folder, '.config/vcon-server');
  const env = { HOME: home.folder, XDG_CONFIG_HOME: join(home.folder, '.config') };
  const serve = (port = 0) => serveBuilt(['--listen', `127.0.0.1:${port}`], env);
  const served = await serve();
  await expect.poll(() => served.output.stdout).toContain('mcp-operator.toml');
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  const client = new Client({ port: served.port, ca: read('localhost.pem'), token: read('tenant.key').trim() });
  const { mcpServers } = JSON.parse(/^\{$.*^\}$/ms.exec(served.output.stdout)[0]);
  return { served, serve, env, folder, read, client, pasted: mcpServers['vcon-server'] };
}

/** Node's own fetch cannot be told to trust one more certificate. */
const fetchAs = (client) => async (url, init) => {
  const sent = Object.fromEntries(new Headers(init.headers));
  const { status, headers, text } = await client.request(init.method, new URL(url).pathname, init.body, sent);
  return new Response(text || null, { status, headers });
};

async function connected(Sdk, transport, options = {}) {
  const sdk = new Sdk({ name: 'test', version: '1' }, options);
  await sdk.connect(transport);
  onTestFinished(() => sdk.close());
  return sdk;
}

test("both SDKs' clients store, read and list, through the printed block and over HTTPS", async () => {
  const { client, pasted, served } = await firstRun();
  const http = [new URL(`https://127.0.0.1:${served.port}/mcp`), { fetch: fetchAs(client) }];
  const stdio = { ...pasted, cwd: '/' };
  const newest = { versionNegotiation: { mode: { pin: '2026-07-28' } } };
  const sdks = await Promise.all([
    connected(OlderClient, new OlderStdio(stdio)),
    connected(OlderClient, new OlderHttp(...http)),
    connected(ModernClient, new ModernStdio(stdio), newest),
    connected(ModernClient, new ModernHttp(...http), newest),
    connected(ModernClient, new ModernHttp(...http)),
  ]);

  for (const sdk of sdks) {
    const call = async (name, args) => (await sdk.callTool({ name, arguments: args })).structuredContent;
    const vcon = newVcon();
    const { uuid } = vcon;
    expect(sdk.getServerVersion().name).toBe('vcon-server');
    expect((await sdk.listTools()).tools.map(({ name }) => name)).toContain('vcon_store');
    expect(slugOf(await call('vcon_get', { uuid }))).toBe('not-found');
    const { version } = await call('vcon_store', { vcon: JSON.stringify(vcon) });
    expect(unfence((await call('vcon_get', { uuid })).vcon)).toBe(JSON.stringify(vcon));
    expect((await call('vcon_list', { limit: 1 })).vcons).toMatchObject([{ uuid, version }]);
    await expect(call('admin_tenant_list', {})).rejects.toMatchObject({ code: -32001, data: { status: 403 } });
  }
});

test('a first run keeps its secrets private, is found again, and never replaces its master key', async () => {
  const { served, serve, env, folder, read, client } = await firstRun();
  const masterKey = read('master.key');
  expect(served.output.stdout).toContain('Keep a copy of the master key');
  for (const name of readdirSync(folder, { recursive: true })) {
    expect(statSync(join(folder, name)).mode & 0o077, name).toBe(0);
  }
  expect((await spawnBuilt(['tenant', 'list'], env).exited).stdout).toContain('"name":"default"');
  await expect(serve()).rejects.toThrow(/exited with 1: .*Another server is using/);
  const elsewhere = { HOME: join(folder, '../other'), XDG_CONFIG_HOME: join(folder, '../other') };
  const address = `127.0.0.1:${served.port}`;
  await expect(serveBuilt(['--listen', address], elsewhere)).rejects.toThrow(`${address} is already in use`);
  expect(JSON.stringify(await served.stop())).not.toContain(client.token);

  const again = await serve();
  expect((await client.with({ port: again.port }).get('/health')).status).toBe(200);
  expect([read('master.key'), read('mcp.toml').includes(`:${again.port}/mcp`)]).toEqual([masterKey, true]);
  await again.stop();

  rmSync(join(folder, 'master.key'));
  await expect(serve()).rejects.toThrow(/exited with 1: .*master\.key is missing\. The existing data is sealed/);
  expect(readdirSync(folder)).not.toContain('master.key');
});

test('after kill -9 the server restarts at once with all it had answered, and a bridge carries on', async () => {
  const { served, serve, pasted } = await firstRun();
  const sdk = await connected(OlderClient, new OlderStdio(pasted));
  const vcon = newVcon();
  const read = () => sdk.callTool({ name: 'vcon_get', arguments: { uuid: vcon.uuid } });
  await sdk.callTool({ name: 'vcon_store', arguments: { vcon } });

  await served.stop('SIGKILL');
  await expect(read()).rejects.toThrow('No answer from');
  await serve(served.port);
  expect(unfence((await read()).structuredContent.vcon)).toBe(JSON.stringify(vcon));
});

test('SIGTERM finishes a request in flight and exits with 0', async () => {
  const { served, client } = await firstRun();
  const { outgoing, answer } = client.open('POST', '/vcons', { expect: '100-continue' });
  await once(outgoing, 'continue');
  const stopped = served.stop();
  await expect.poll(() => client.get('/health').catch(({ code }) => code)).toBe('ECONNREFUSED');

  outgoing.end(JSON.stringify(newVcon()));
  expect((await answer).status).toBe(201);
  expect(await stopped).toMatchObject({ code: 0, stderr: expect.stringMatching(/"msg":"stopped"}\n$/) });
});

test('a log that nobody reads holds up neither requests nor the stop', async () => {
  const { served, client } = await firstRun();
  served.child.stderr.pause();
  const fill = async () => {
    for (let line = 0; line < 300; line++) expect((await client.get('/mcp')).status).toBe(405);
  };
  await Promise.all(Array.from({ length: 10 }, fill));
  served.child.kill();
  expect(await once(served.child, 'exit')).toEqual([0, null]);
});

test('the bridge exits with 0 at the end of its input, and with 1 when it cannot serve', async () => {
  const server = await ownServer();
  const { write } = server.site;
  const { token } = await server.tenant();
  const refused = `${token.slice(0, 21)}${'A'.repeat(43)}`;
  const good = {
    url: `https://localhost:${server.running.address.port}/mcp`,
    key_file: write('k', token),
    ca: 'cert.pem',
  };
  const cases = [
    [{}, 0, /^$/],
    [{ key_file: write('refused', refused) }, 1, /^vcon-server: .*401/],
    [{ key_file: write('open', token, 0o644) }, 1, /key_file: .*chmod 600/],
    [{ ca: undefined }, 1, /self-signed certificate/],
    [{ url: good.url.replace('https', 'http') }, 1, /`url` must start with https/],
  ];
  for (const [index, [changes, code, stderr]] of cases.entries()) {
    const bridge = spawnBuilt(['mcp', '--config', write(`${index}.toml`, stringify({ ...good, ...changes }))]);
    bridge.child.stdin.on('error', () => {}).end();
    const ended = await bridge.exited;
    expect(ended).toEqual({ code, stdout: '', stderr: expect.stringMatching(stderr) });
    expect(ended.stderr).not.toMatch(/vcs_\w/);
  }
});
