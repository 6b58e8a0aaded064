import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { storeExists } from '@strongroom/vcon-store';
import { createDatabase, dumpDatabase, hasPostgres, loadDump } from '@strongroom/vcon-store/testing';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { serveBuilt } from './support/command.ts';
import { Operator } from './support/operator.ts';
import { onBothDatabases, temporaryFolder } from './support/site.ts';
import { newVcon } from './support/vcons.ts';

const CREATING = ['serve', 'tenant create other', 'key create --operator --label x'];

onBothDatabases((database) => {
  test('a command that only uses a store makes none, and each names the one that it acted on', async () => {
    const operator = await Operator.ofNewSite({ database });
    const { site } = operator;
    const backup = join(site.folder, 'backup');
    const tenantKey = `key create --tenant ${'a'.repeat(32)} --scope read --label x`;
    for (const line of [`backup ${backup}`, 'check', 'audit verify --admin', 'migrate', 'adopt', tenantKey]) {
      await operator.isRefused(line, /There is no store in/);
    }
    expect(await storeExists(site.location)).toBe(false);
    expect(readdirSync(site.folder).sort()).toEqual(['cert.pem', 'config.toml', 'key.pem', 'master.key']);

    const name =
      database === 'sqlite' ? `SQLite at ${site.settings.data_dir}` : site.databaseUrl.replace(/.*@/, 'PostgreSQL at ');
    expect(await operator.run('tenant create acme')).toMatchObject({ code: 0, stderr: `Store: ${name}\n` });
    await operator.isRefused(`key revoke ${'a'.repeat(16)}`, `Store: ${name}`);
    expect((await operator.serve()).output.stderr).toContain(name);
  });
});

test('with its volume missing, a set-up makes no new store until it is told to', async () => {
  const operator = await Operator.ofNewSite();
  const { data_dir } = operator.site.settings;
  await operator.does('tenant create acme');
  renameSync(data_dir, `${data_dir}-unmounted`);
  mkdirSync(data_dir);
  for (const line of CREATING) await operator.isRefused(line, /was last in SQLite.*volume mounted.*--new-store/);
  expect(readdirSync(data_dir)).toEqual([]);

  await (await operator.serve('--new-store')).stop();
  expect(await operator.does('tenant list')).toBeUndefined();
  await operator.isRefused('serve --new-store', /Leave out --new-store/);

  rmSync(data_dir, { recursive: true });
  renameSync(`${data_dir}-unmounted`, data_dir);
  await operator.isRefused('tenant list', /holds another store than this set-up's/);
  await operator.does('adopt');
  expect(await operator.does('tenant list')).toMatchObject({ name: 'acme' });
});

test('a first run that left no record of its store is known by its keys', async () => {
  const home = temporaryFolder();
  onTestFinished(home.remove);
  const env = { XDG_CONFIG_HOME: join(home.folder, 'config'), XDG_DATA_HOME: join(home.folder, 'data') };
  const serve = () => serveBuilt(['--listen', '127.0.0.1:0'], env);
  await (await serve()).stop();
  for (const folder of ['data', 'config/vcon-server/config.state'])
    rmSync(join(home.folder, folder), { recursive: true });
  await expect(serve()).rejects.toThrow('This set-up has had one');
});

describe.skipIf(!hasPostgres())('with VCON_DATABASE_URL', () => {
  test('a command that lacks it, as under cron, makes and uses no other store', async () => {
    const cron = await Operator.ofNewSite();
    const url = new URL(await createDatabase(inject('postgresUrl')));
    url.password = 'hunter2';
    const created = await cron.atUrl(url.href).run('tenant create acme');
    expect(created.stderr).toBe(`Store: PostgreSQL at ${url.host}${url.pathname}\n`);
    for (const line of [...CREATING, `backup ${cron.site.folder}/backup`]) {
      await cron.isRefused(line, /^(?!.*hunter2).*was last in PostgreSQL.*Is VCON_DATABASE_URL missing/);
    }
    expect(existsSync(cron.site.settings.data_dir)).toBe(false);
  });

  test('a copy of the database is not taken for the store, though another address of it is', async () => {
    const url = await createDatabase(inject('postgresUrl'));
    const operator = (await Operator.ofNewSite()).atUrl(url);
    const { id } = await operator.newTenant();
    const copy = operator.atUrl(await loadDump(inject('postgresUrl'), dumpDatabase(url)));
    await copy.isRefused(`key revoke ${id}`, /holds a copy of this set-up's store/);
    await operator.atUrl(url.replace('127.0.0.1', 'localhost')).does(`key revoke ${id}`);
  });

  test('a store that was moved refuses use, and says where it went and how to remove it', async () => {
    const before = await Operator.ofNewSite();
    const after = before.atUrl(await createDatabase(inject('postgresUrl')));
    const key = await before.newTenant();
    const server = await before.serve();
    const backup = join(before.site.folder, 'backup');
    await before.does(`backup ${backup}`);
    await server.as(key).store(newVcon());
    await after.isRefused(`restore ${backup}`, /A server is using this store/);
    await server.stop();
    await after.isRefused('serve', /was last in SQLite.*restore a backup/);

    const { warnings } = await after.does(`restore ${backup}`);
    expect(warnings).toEqual([
      expect.stringContaining('1 versions stored after'),
      expect.stringContaining('has moved'),
    ]);
    for (const stale of [before, before.withFile('cron.toml', {})]) {
      await stale.isRefused(`key revoke ${key.id}`, /was moved to PostgreSQL at .*delete .*store\.sqlite\*/);
    }
    await after.does('check');

    await before.does('adopt');
    expect(await before.does('check')).toMatchObject({ versions: 1 });
    await after.isRefused('check', /holds a copy/);
  });
});

test('where nothing can be written beside the configuration, the state goes with the data, and serve says so', async ({
  skip,
}) => {
  const operator = await Operator.ofNewSite();
  const { folder, settings } = operator.site;
  const etc = join(folder, 'etc');
  mkdirSync(etc);
  const confined = operator.withFile('etc/config.toml', {});
  // Modes do not bind root.
  skip(spawnSync('mount', ['--bind', '-o', 'ro', etc, etc]).status !== 0, 'cannot make a read-only mount');
  onTestFinished(() => void spawnSync('umount', [etc]));
  expect((await confined.serve()).output.stderr).toContain('journal kept with the data');
  expect(readdirSync(join(settings.data_dir, 'state'))).toContain('store.json');
});
