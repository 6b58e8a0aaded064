import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { dumpDatabase, hasPostgres, psql, runSql } from '@strongroom/vcon-store/testing';
import { expect, test } from 'vitest';
import { runCommand } from './support/command.ts';
import { Operator } from './support/operator.ts';
import { ownServer } from './support/server.ts';
import { onBothDatabases } from './support/site.ts';
import { newVcon } from './support/vcons.ts';

const EVERY_KIND = { holds: 1, releases: 1, revocations: 1, periods: 1, purges: 1, removals: 1 };

/** A store in which, after `copy` was taken of it, one of each kind of safeguard was put in place. */
async function safeguardsAfter(database, copy) {
  const server = await ownServer({ database });
  const admin = server.store.admin('cli');
  const [client, removed] = [await server.tenant({ retention: '0d' }), await server.tenant()];
  const leaked = await server.key(client.tenant);
  const [held, released, erased, replaced] = Array.from({ length: 4 }, () => newVcon());
  for (const vcon of [held, released, erased]) await client.store(vcon);
  await client.request('PUT', `/vcons/${replaced.uuid}`, replaced, { 'if-match': `"${await client.store(replaced)}"` });
  await client.tool('legal_hold', { uuid: released.uuid });
  const operator = new Operator(server.site);
  await copy(operator);

  await client.tool('legal_hold', { uuid: held.uuid, reason: 'Matter 17' });
  await client.tool('legal_hold', { uuid: replaced.uuid, reason: 'Lifted at once' });
  await client.tool('legal_release', { uuid: replaced.uuid });
  await client.tool('legal_release', { uuid: released.uuid });
  await client.request('DELETE', `/vcons/${erased.uuid}`);
  for (const period of ['70y', '7y']) await admin.setRetention(client.tenant, period);
  await admin.revokeKey(leaked.id);
  await admin.removeTenant(removed.tenant);
  await server.running.stop();
  await server.store.close();

  /** How the store stands, as a new server of it answers. */
  async function standing(heir = operator) {
    const served = await heir.serve();
    const as = ({ token }) => served.as({ token });
    const holdsOn = async ({ uuid }) =>
      (await as(client).get(`/legal/vcons/${uuid}/holds`)).json.map((hold) => hold.reason);
    const found = {
      holds: [await holdsOn(held), await holdsOn(released), await holdsOn(replaced)],
      erased: (await as(client).get(`/legal/vcons/${erased.uuid}`)).outcome,
      keys: [(await as(leaked).get('/key')).status, (await as(removed).get('/key')).status],
      replacedVersions: (await as(client).get(`/legal/vcons/${replaced.uuid}/versions`)).json.length,
      restores: (await as(client).tool('audit_read', { action: 'backup_restore' })).records.map(
        ({ detail }) => detail.journal,
      ),
      period: (await heir.run('tenant list')).lines.find(({ id }) => id === client.tenant).retention,
      intact: (await as(client).get('/audit/verify')).json.intact,
    };
    await served.stop();
    return found;
  }
  return { operator, site: server.site, standing, held };
}

const SAFEGUARDED = {
  holds: [['Matter 17'], [], []],
  erased: 'gone',
  keys: [401, 401],
  replacedVersions: 2,
  period: '7y',
  intact: true,
};

const backupOf = ({ site }) => join(site.folder, 'backup');
const backUp = (operator) => operator.does(`backup ${backupOf(operator)}`);

function loseData({ databaseUrl, settings }) {
  if (databaseUrl)
    psql(databaseUrl, 'SET client_min_messages = error; DROP SCHEMA public CASCADE; CREATE SCHEMA public');
  else rmSync(settings.data_dir, { recursive: true });
}

onBothDatabases((database) => {
  test('a restore finds the journal, undoes no safeguard and is on record', async () => {
    const { operator, site, standing, held } = await safeguardsAfter(database, backUp);
    const state = join(site.folder, 'config.state');
    const journal = join(
      state,
      readdirSync(state).find((name) => name.startsWith('journal')),
    );
    for (const secret of [held.uuid, 'Matter 17']) expect(readFileSync(journal).includes(secret)).toBe(false);
    loseData(site);
    expect(await operator.does(`restore ${backupOf(operator)}`)).toMatchObject({
      journals: [journal],
      reapplied: EVERY_KIND,
      unapplied: [],
      warnings: [],
    });
    expect(await standing()).toEqual({ ...SAFEGUARDED, restores: ['applied'] });

    // The journal has lost nothing by it, and here the manifest leads to it.
    const heir = await Operator.ofNewSite({ settings: { master_key: site.settings.master_key } });
    expect(await heir.does(`restore ${backupOf(operator)}`)).toMatchObject({
      journals: [journal],
      reapplied: EVERY_KIND,
    });
  });

  test('without the journal a restore says what is back, and takes the journal from elsewhere later', async () => {
    const { operator, site, standing } = await safeguardsAfter(database, backUp);
    const offsite = join(site.folder, 'offsite');
    cpSync(join(site.folder, 'config.state'), offsite, { recursive: true });
    rmSync(join(site.folder, 'config.state'), { recursive: true });
    loseData(site);
    await operator.isRefused(`restore ${backupOf(operator)} --journal ${site.folder}`, /journal .* is missing/);
    await operator.isRefused(`restore ${backupOf(operator)} --journal ${site.configFile}`, /cannot be read/);

    const { code, stderr } = await operator.run(`restore ${backupOf(operator)}`);
    expect([code, stderr]).toEqual([
      0,
      expect.stringMatching(/No journal was found.*holds.*revoked keys, purged vCons/),
    ]);
    expect(await standing()).toMatchObject({ erased: 200, keys: [200, 200], restores: ['none'] });
    expect(await operator.does(`restore --in-place --erase-again --journal ${offsite}`)).toMatchObject({
      reapplied: EVERY_KIND,
      warnings: [expect.stringMatching(/may be out of date. Its last entry is of 20/)],
    });
    expect(await standing()).toEqual({ ...SAFEGUARDED, restores: ['none', 'applied'] });
  });

  test('a database put back with other tools is refused until the journal is applied to it', async () => {
    let putBack;
    const { operator, site, standing } = await safeguardsAfter(database, async (operator) => {
      const { databaseUrl, settings } = operator.site;
      const dump = databaseUrl ? dumpDatabase(databaseUrl) : await backUp(operator);
      putBack = () =>
        databaseUrl ? psql(databaseUrl, dump) : cpSync(backupOf(operator), settings.data_dir, { recursive: true });
    });
    loseData(site);
    putBack();
    for (const line of ['serve', 'adopt']) await operator.isRefused(line, /gone back in time.*restore --in-place/);
    await operator.isRefused('restore --in-place', /Versions to purge: 1\. Tenants to remove.*: ".+" \(\w{32}\)\. If/);
    expect(await operator.does('restore --in-place --erase-again')).toMatchObject({
      reapplied: EVERY_KIND,
      warnings: [],
    });
    expect(await standing()).toEqual({ ...SAFEGUARDED, restores: ['applied'] });
  });

  test('a backup that a restore would refuse fails, saying why', async () => {
    const server = await ownServer({ database });
    await (await server.tenant()).store(newVcon());
    await runSql(server.site.location, 'UPDATE versions SET body = $1', Buffer.alloc(99));
    await runSql(server.site.location, "UPDATE audit SET actor = 'nobody' WHERE action = 'create'");
    expect(await new Operator(server.site).run(`backup ${backupOf(server)}`)).toMatchObject({
      code: 1,
      lines: [{ problems: [expect.stringContaining('do not open'), expect.stringContaining('was changed')] }],
      stderr: expect.stringContaining('--allow-damage'),
    });
  });

  test('the working copy of a restore that was killed is removed by the next', async () => {
    const server = await ownServer();
    const client = await server.tenant();
    await Promise.all(Array.from({ length: 8 }, () => client.store(newVcon({ subject: 'x'.repeat(4_000_000) }))));
    await server.store.admin('cli').backup(backupOf(server));
    const heir = await Operator.ofNewSite({ database, settings: { master_key: server.site.settings.master_key } });
    const parent = join(heir.site.folder, database === 'sqlite' ? 'data' : 'tmp');
    mkdirSync(parent);
    heir.env.TMPDIR = parent;
    const copies = () => readdirSync(parent).filter((name) => existsSync(join(parent, name, 'store.sqlite')));

    const killed = heir.start(`restore ${backupOf(server)}`);
    await expect.poll(copies, { interval: 2 }).toHaveLength(1);
    await killed.stop('SIGKILL');
    expect(copies()).toHaveLength(1);
    await heir.does(`restore ${backupOf(server)}`);
    expect(copies()).toEqual([]);
  });
});

test('--keep-erased brings back what was erased, and still no key or lifted hold', async () => {
  const { operator, site, standing } = await safeguardsAfter('sqlite', backUp);
  loseData(site);
  const { reapplied } = await operator.does(`restore ${backupOf(operator)} --keep-erased`);
  expect(reapplied).toEqual({ ...EVERY_KIND, purges: 0, removals: 0 });
  expect(await standing()).toMatchObject({ ...SAFEGUARDED, erased: 200, keys: [401, 200] });
});

test('a restore warns of what its journal cannot know', async () => {
  const operator = await Operator.ofNewSite();
  const { site } = operator;
  const [state, stale] = [join(site.folder, 'config.state'), join(site.folder, 'stale')];
  const key = await operator.newTenant();
  cpSync(state, stale, { recursive: true });
  await operator.does(`key revoke ${key.id}`);
  await backUp(operator);
  const restoreAgain = async () => {
    loseData(site);
    return (await operator.does(`restore ${backupOf(operator)}`)).warnings;
  };
  rmSync(state, { recursive: true });
  renameSync(stale, state);
  expect(await restoreAgain()).toEqual([expect.stringContaining('has nothing later than this copy')]);
  // The journal has since been filled from the restored store, and so has nothing that the backup lacks.
  expect(await restoreAgain()).toEqual([expect.stringContaining('complete only from')]);
});

test('a restore lists the holds and purges of vCons that the backup lacks', async () => {
  const operator = await Operator.ofNewSite();
  const { tenant, ...key } = await operator.newTenant('acme', '--retention 0d');
  await backUp(operator);
  const server = await operator.serve();
  const [client, held, erased] = [server.as(key), newVcon(), newVcon()];
  for (const vcon of [held, erased]) await client.store(vcon);
  await client.tool('legal_hold', { uuid: held.uuid });
  await client.tool('vcon_delete', { uuid: erased.uuid });
  await server.stop();
  loseData(operator.site);
  expect(await operator.does(`restore ${backupOf(operator)}`)).toMatchObject({
    unapplied: [
      { kind: 'hold', tenant, uuid: held.uuid },
      { kind: 'purge', tenant, uuid: erased.uuid },
    ],
    warnings: [expect.stringContaining('hold them again'), expect.stringContaining('being sent again')],
  });
});

test('a trial cannot take over the real state folder, nor a restore in place another store', async () => {
  const operator = await Operator.ofNewSite({ settings: { state_dir: 'state' } });
  const { folder, settings } = operator.site;
  await operator.newTenant();
  await backUp(operator);
  const trial = operator.withFile('trial.toml', { data_dir: join(folder, 'trial') });
  for (const line of [`restore ${backupOf(operator)}`, 'serve --new-store', 'adopt']) {
    await trial.isRefused(line, /belongs to .*config\.toml.*a state_dir of its own/);
  }
  expect(existsSync(join(folder, 'trial'))).toBe(false);
  await operator.withFile('cron.toml', {}).does('check');

  await operator.withFile('trial.toml', { data_dir: join(folder, 'trial'), state_dir: 'other' }).newTenant();
  loseData(operator.site);
  renameSync(join(folder, 'trial'), settings.data_dir);
  await operator.isRefused('restore --in-place', /holds another store/);
});

test('a journal that cannot be written stops no revocation, and catches up once it can', async () => {
  const operator = await Operator.ofNewSite();
  const { site } = operator;
  const key = await operator.newTenant();
  const { journal } = await backUp(operator);
  writeFileSync(journal, 'not a journal, but long enough to have a header of its own');
  expect(await operator.run(`key revoke ${key.id}`)).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('not up to date'),
  });
  rmSync(journal);
  await operator.does('tenant list');
  loseData(site);
  expect((await operator.does(`restore ${backupOf(operator)}`)).reapplied.revocations).toBe(1);
});

test.skipIf(!hasPostgres())("a server's journal gets what was done on another machine", async () => {
  const here = await Operator.ofNewSite({ database: 'postgres' });
  const key = await here.newTenant();
  const { journal } = await backUp(here);
  await here.serve();
  const before = readFileSync(journal);
  await here.withFile('elsewhere.toml', {}).does(`key revoke ${key.id}`);
  await expect.poll(() => readFileSync(journal).equals(before)).toBe(false);
  const heir = await Operator.ofNewSite({ settings: { master_key: here.site.settings.master_key } });
  expect((await heir.does(`restore ${backupOf(here)}`)).reapplied.revocations).toBe(1);
  const elsewhere = here.withFile('config.toml', { catalog: undefined, data_dir: join(here.site.folder, 'local') });
  expect((await elsewhere.does(`restore ${backupOf(here)}`)).warnings).toEqual([
    expect.stringMatching(/used PostgreSQL at .* until now/),
  ]);
});

// Windows refuses to delete an open file. Linux allows it, and shows it.
test.skipIf(process.platform !== 'linux')('neither backup nor restore deletes a file that it has open', async () => {
  const server = await ownServer();
  await (await server.tenant()).store(newVcon());
  const { site } = await Operator.ofNewSite({ settings: { master_key: server.site.settings.master_key } });
  const openIn = (folder) =>
    readdirSync('/proc/self/fd')
      .map((descriptor) => join('/proc/self/fd', descriptor))
      .filter((link) => existsSync(link) && readlinkSync(link).includes(folder));
  expect((await runCommand('backup', backupOf(server), '--config', server.site.configFile)).code).toBe(0);
  expect(openIn(backupOf(server))).toEqual([]);
  expect((await runCommand('restore', backupOf(server), '--config', site.configFile)).code).toBe(0);
  expect(openIn(join(site.settings.data_dir, 'restoring-'))).toEqual([]);
});
