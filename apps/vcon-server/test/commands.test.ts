import { expect, test } from 'vitest';
import { version } from '../src/version.ts';
import { runCommand } from './support/command.ts';
import { useServer } from './support/server.ts';
import { onBothDatabases } from './support/site.ts';
import { newVcon } from './support/vcons.ts';

onBothDatabases((database) => {
  const server = useServer({ database });
  const run = (line) => runCommand(...line.split(' '), '--config', server.site.configFile);
  const lines = async (line) => {
    const { code, stderr, lines } = await run(line);
    expect([code, stderr]).toEqual([0, expect.stringMatching(/^Store: .*\n$/m)]);
    return lines;
  };

  test('tenants are made, changed, listed and removed beside a running server', async () => {
    const [{ id }] = await lines('tenant create acme --retention 18m');
    expect(await lines('tenant list')).toContainEqual({ id, metadata: 'none', name: 'acme', retention: '18m' });
    expect(await lines(`tenant set-retention ${id} default`)).toEqual([{ id, retention: null }]);
    expect(await lines(`tenant set-metadata ${id} counts`)).toEqual([{ id, metadata: 'counts' }]);

    const client = await server.key(id);
    await client.tool('legal_hold', { uuid: (await client.tool('vcon_store', { vcon: newVcon() })).uuid });
    expect(await run(`tenant remove ${id} --force`)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('hold'),
    });
    expect(await lines(`tenant remove ${id} --force --override-holds`)).toEqual([]);
    expect((await client.get('/key')).outcome).toBe('unauthorized');
  });

  test('a key works as soon as it is made, and stops as soon as it is revoked', async () => {
    const { tenant } = await server.tenant();
    const [key] = await lines(`key create --tenant ${tenant} --scope read --scope write --label x --expires-days 3`);
    const client = server.stranger.with(key);
    expect((await client.get('/key')).json).toEqual({ id: key.id, tenant, scopes: ['write', 'read'] });
    expect(await lines(`key revoke ${key.id}`)).toEqual([]);
    expect((await client.get('/key')).outcome).toBe('unauthorized');
    expect((await lines(`key list --tenant ${tenant}`))[1]).toMatchObject({
      expires_at: key.expires_at,
      revoked_at: expect.any(String),
    });

    const [{ id }] = await lines('key create --operator --label x --no-expiry');
    expect((await lines('key list')).at(-1)).toMatchObject({ id, tenant: null, scopes: ['admin'], expires_at: null });
  });

  test('audit export prints the bytes that the route answers, and leaves no record', async () => {
    const client = await server.tenant();
    await client.store(newVcon());
    const { stdout } = await run(`audit export --tenant ${client.tenant}`);
    expect((await client.get('/audit')).text).toBe(stdout);
    expect(await lines(`audit export --tenant ${client.tenant} --since 2`)).toMatchObject([{ action: 'audit_read' }]);
    expect((await lines('audit export --admin'))[0]).toMatchObject({ seq: 1, actor: 'cli' });
  });

  test('migrate says when there is nothing to do', async () => {
    expect(await lines('migrate')).toMatchObject([{ migrated: false }]);
  });

  test.each([
    ['tenant create x --retention soon', 1],
    [`tenant set-metadata ${'a'.repeat(32)} some`, 1],
    ['key create --operator --label x --expires-days many', 1],
    ['key revoke x', 1],
    [`audit export --tenant ${'a'.repeat(32)}`, 1],
    ['tenant create', 2],
    ['tenant create two words', 2],
    ['tenant remove x --override-holds', 2],
    ['key create --operator', 2],
    ['key create --label x --tenant y', 2],
    ['key create --label x --operator --scope read', 2],
    ['key create --label x --operator --no-expiry --expires-days 1', 2],
    ['audit export', 2],
    ['audit export --admin --tenant x', 2],
    ['serve --listen 8443', 2],
    ['frobnicate', 2],
  ])('%s exits with %i and prints only to stderr', async (line, code) => {
    const stderr = expect.stringMatching(code === 1 ? /^vcon-server: \S.*\n$/ : /^error: /);
    expect(await run(line)).toMatchObject({ code, stdout: '', stderr });
  });
});

test('--version and --help need no configuration', async () => {
  expect(await runCommand('-V')).toMatchObject({ code: 0, stdout: `vcon-server ${version}\n` });
  expect(await runCommand('key', 'create', '--help')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('--scope'),
  });
  expect((await runCommand()).code).toBe(2);
});
