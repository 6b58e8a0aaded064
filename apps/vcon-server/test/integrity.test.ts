import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { startMaintenance } from '@strongroom/vcon-store';
import { hasPostgres, runSql } from '@strongroom/vcon-store/testing';
import { expect, onTestFinished, test } from 'vitest';
import { runCommand } from './support/command.ts';
import { ownServer } from './support/server.ts';
import { createSite, onBothDatabases } from './support/site.ts';
import { newVcon } from './support/vcons.ts';

const runAt = ({ configFile }, ...args) => runCommand(...args, '--config', configFile);

onBothDatabases((database) => {
  test('the command, the route and the tool name the same edited record', async () => {
    const server = await ownServer({ database });
    const client = await server.tenant();
    await client.store(newVcon());
    const verify = (...args) => runAt(server.site, 'audit', 'verify', '--tenant', client.tenant, ...args);

    const [{ checkpoint }] = (await verify()).lines;
    expect((await client.get(`/audit/verify?checkpoint=${checkpoint}`)).json).toMatchObject({ intact: true });
    expect(await client.tool('audit_verify', { checkpoint })).toMatchObject({ intact: true, fault: null });
    expect((await verify('--checkpoint', checkpoint)).code).toBe(0);
    expect((await client.get('/audit/verify?checkpoint=x')).outcome).toBe('bad-query');
    expect(await server.operator.tool('admin_audit_verify', { checkpoint })).toMatchObject({ intact: false });

    await runSql(server.site.location, "UPDATE audit SET actor = 'cli' WHERE action = 'create'");
    const found = { intact: false, checkpoint: null, fault: { kind: 'changed', seq: 2 } };
    expect(await verify()).toMatchObject({ code: 1, lines: [found], stderr: expect.stringContaining('Record 2 ') });
    expect((await client.get('/audit/verify')).json).toMatchObject(found);
    expect(await client.tool('audit_verify')).toMatchObject(found);
    expect((await server.operator.get('/admin/audit/verify')).json.intact).toBe(true);
  });

  test('two bodies swapped in the database are damaged, and their neighbour is not', async () => {
    const server = await ownServer({ database });
    const client = await server.tenant();
    const vcons = [newVcon(), newVcon(), newVcon()];
    const versions = [];
    for (const vcon of vcons) versions.push(await client.store(vcon));
    expect(await runAt(server.site, 'check')).toMatchObject({
      code: 0,
      lines: [{ tenant: client.tenant, versions: 3, packed: 0, damaged: [] }, { problems: 0 }],
    });

    const sql = (...statement) => runSql(server.site.location, ...statement);
    const [first, second] = await sql('SELECT id, body FROM versions ORDER BY seq');
    await sql('UPDATE versions SET body = $1 WHERE id = $2', first.body, second.id);
    await sql('UPDATE versions SET body = $1 WHERE id = $2', second.body, first.id);
    expect(await runAt(server.site, 'check')).toMatchObject({
      code: 1,
      lines: [{ damaged: versions.slice(0, 2) }, { problems: 1, tenants: 1 }],
    });
    const answers = await Promise.all(vcons.map(({ uuid }) => client.get(`/vcons/${uuid}`)));
    expect(answers.map(({ outcome }) => outcome)).toEqual(['damaged', 'damaged', 200]);
  });
});

test.skipIf(!hasPostgres())('a site moves from SQLite to PostgreSQL by backup and restore', async () => {
  const { site, tenant } = await ownServer();
  const client = await tenant();
  await client.store(newVcon());
  const folder = join(site.folder, 'backup');
  const [backup] = (await runAt(site, 'backup', folder)).lines;
  expect(backup).toMatchObject({ tenants: 1, tries: 1, versions: 1 });
  expect(await runAt(site, 'backup', folder)).toMatchObject({ code: 1, stdout: '' });

  const master_key = site.write('copy.key', randomBytes(32));
  const [stranger, heir] = await Promise.all(
    [{ master_key }, { master_key: site.settings.master_key }].map((settings) =>
      createSite({ database: 'postgres', settings }),
    ),
  );
  onTestFinished(() => void [stranger.remove(), heir.remove()]);
  expect((await runAt(stranger, 'restore', folder)).stderr).toContain(`needs master key ${backup.master_key_ids[0]}`);
  expect((await runAt(heir, 'restore', folder)).lines).toMatchObject([{ problems: [], tenants: 1, versions: 1 }]);
  expect((await runAt(heir, 'restore', folder)).stderr).toContain('never overwrites');
  expect((await runAt(heir, 'check')).lines[0]).toMatchObject({ tenant: client.tenant, versions: 1, problems: [] });
});

test('a purge that has awaited rotation for longer than rotation_warn is warned of', async () => {
  const server = await ownServer({ clock: () => Date.now() - 3_600_000 });
  const client = await server.tenant({ retention: '0d' });
  const vcon = newVcon();
  await client.store(vcon);
  await client.request('DELETE', `/vcons/${vcon.uuid}`);

  async function warningsAfter(rotationWarnSeconds) {
    const warnings = [];
    const log = { info() {}, error() {}, warn: (...line) => warnings.push(line) };
    await startMaintenance(server.store, { log, rotationWarnSeconds, purgeIntervalSeconds: 3600, onSweep() {} }).stop();
    return warnings.filter(([message]) => message.startsWith('rotation'));
  }
  expect(await warningsAfter(7200)).toEqual([]);
  expect(await warningsAfter(1800)).toMatchObject([['rotation overdue', { tenants: 1, removed_tenants: 0 }]]);
});
