import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { CLIENTS, httpClient } from './support/clients.ts';
import { signInApp, startIssuer } from './support/issuer.ts';
import { scriptArgs } from './support/servers.ts';

const issuer = await startIssuer(['reports:build', 'reports:delete']);
afterAll(issuer.stop);

describe.each(['express', 'hono'])('the hosted example under %s', (host) => {
  let url;
  beforeAll(async () => {
    const spare = createServer().listen(0, '127.0.0.1');
    await once(spare, 'listening');
    const { port } = spare.address();
    await once(spare.close(), 'close');
    url = new URL(`http://127.0.0.1:${port}/mcp`);
    const child = spawn(process.execPath, scriptArgs(new URL(`../examples/hosted/${host}.ts`, import.meta.url)), {
      env: { ...process.env, PORT: port, PUBLIC_URL: url.href, ISSUER: issuer.url },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    await once(child.stdout, 'data');
    return () => child.kill();
  });

  test.each(CLIENTS)('the %s client signs in, hears progress, steps up and is asked', async (kind) => {
    const [app, approve] = [signInApp(), vi.fn(() => true)];
    const finishSignIn = ({ transport }) =>
      transport.finishAuth(kind === '1.x' ? app.callback.get('code') : app.callback);

    const stranger = httpClient(kind, url, { authProvider: app });
    await expect(stranger.connect()).rejects.toThrow();
    await finishSignIn(stranger);
    const client = await httpClient(kind, url, { authProvider: app, approve }).connect();
    expect((await client.sdk.listTools()).tools.map(({ title }) => title)).toEqual(['Build report', 'Delete report']);

    const steps = [];
    const built = await client.call(
      'build_report',
      { name: kind },
      { onprogress: ({ progress }) => steps.push(progress) },
    );
    expect([built.structuredContent, steps]).toEqual([{ name: kind, owner: 'ann' }, [1, 2, 3]]);

    await expect(client.call('delete_report', { name: kind })).rejects.toThrow();
    await finishSignIn(client);
    expect(app.asked).toEqual(['reports:build', 'reports:build reports:delete']);
    expect((await client.call('delete_report', { name: kind })).structuredContent).toEqual({ deleted: kind });
    expect(approve.mock.calls).toEqual([[`Delete the report "${kind}"?`]]);
  });
});
