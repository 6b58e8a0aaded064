import { expect, test } from 'vitest';
import { Operator } from '../support/operator.ts';
import { onBothDatabases } from '../support/site.ts';
import { newVcon } from '../support/vcons.ts';
import { DAY, world, YEAR } from './world.ts';

onBothDatabases((database) => {
  test('a clock eight years ahead purges nothing, is reported everywhere, and putting it right cancels', async () => {
    const w = await world(database);
    const rightTime = w.clock.now;
    const [uuid, live] = [await w.deleted(), await w.stored()];
    w.setClock(rightTime + 8 * YEAR);
    await w.swept();

    const waiting = {
      causes: ['clock'],
      first_purge_at: w.after(7 * DAY),
      last_purge_at: w.after(7 * DAY),
      versions: 1,
    };
    expect(await w.purgeDates(uuid)).toEqual([w.after(7 * DAY)]);
    expect((await w.operator.tool('admin_purge_list')).waiting).toEqual([{ ...waiting, tenant: w.tenant }]);
    expect(await w.cli.run('check')).toMatchObject({ code: 0, lines: [{ past_due: 0, waiting }, { waiting: 1 }] });
    expect(w.server.output.stderr).toContain('purges wait versions=1 causes=clock first_purge_at=2038-03-14');
    const metrics = (await w.operator.get('/metrics')).text;
    expect(metrics).toContain('\nvcon_purges_waiting 1\n');
    expect(metrics).toContain(`\nvcon_next_waiting_purge_timestamp_seconds ${(w.clock.now + 7 * DAY) / 1000}\n`);
    await w.client.request('DELETE', `/vcons/${live}`);

    w.setClock(rightTime);
    await w.swept();
    expect(await w.waiting()).toEqual([]);
    for (const kept of [uuid, live]) expect(await w.purgeDates(kept)).toEqual([expect.stringMatching('^2037-03-01')]);
    expect(await w.records({ action: 'clock_jump' })).toHaveLength(2);
  });

  test('a vCon stored while the clock was far behind waits when it is deleted, and then goes', async () => {
    const w = await world(database);
    const rightTime = w.clock.now;
    w.setClock(rightTime - 20 * YEAR);
    const [deletedThen, uuid] = [await w.deleted(), await w.stored()];
    w.setClock(rightTime);
    expect(await w.client.request('DELETE', `/vcons/${uuid}`)).toMatchObject({
      status: 204,
      headers: { 'vcon-purges-waiting': '1', 'vcon-purge-at': w.after(7 * DAY) },
    });
    await w.swept();
    const kept = () => Promise.all([deletedThen, uuid].map(w.isKept));

    await w.pass(7 * DAY - 1000);
    expect(await kept()).toEqual([true, true]);
    await w.pass(2000);
    expect(await kept()).toEqual([false, false]);
  });

  test('7m for 7y says what it will purge and when, can be undone, and can be hurried', async () => {
    const w = await world(database, { retention: '7y' });
    const [first, second, held] = [await w.deleted(), await w.deleted(), await w.deleted()];
    await w.client.tool('legal_hold', { uuid: held });
    await w.pass(YEAR);
    const young = await w.deleted();

    const waiting = {
      causes: ['period'],
      first_purge_at: w.after(7 * DAY),
      last_purge_at: w.after(7 * DAY),
      versions: 2,
    };
    const id = w.tenant;
    expect(await w.cli.does(`tenant set-retention ${id} 7m`)).toEqual({ id, retention: '7m', waiting });
    await w.serve();
    const undone = await w.operator.request('PATCH', `/admin/tenants/${id}`, { retention: '7y' });
    expect(undone.json).toEqual({ cancelled: 2, id, retention: '7y' });
    await w.pass(8 * DAY);
    expect((await w.records({ action: 'retention' })).map(({ detail }) => detail)).toEqual([
      { from: '7y', to: '7m' },
      { from: '7m', to: '7y' },
    ]);

    expect((await w.operator.tool('admin_tenant_retention', { id, retention: '7m' })).waiting.versions).toBe(2);
    expect(await w.cli.does(`purge now --tenant ${id} --uuid ${first.toUpperCase()}`)).toEqual({ purged: 1 });
    await w.cli.isRefused(`purge now --tenant ${id} --uuid ${held}`, /under a legal hold/);
    expect(await w.cli.does('purge list')).toMatchObject({ tenant: id, versions: 1 });
    expect(await w.cli.does(`purge now --tenant ${id}`)).toEqual({ purged: 1 });
    expect(await Promise.all([first, second, held, young].map(w.isKept))).toEqual([false, false, true, true]);
    expect(await w.records({ action: 'purge_now' })).toMatchObject([{ target: first }, { target: id }]);
    expect(await w.cli.does(`audit verify --tenant ${id}`)).toMatchObject({ intact: true });
  });

  test("the default period is the store's, whatever a server's file says, and changing it waits", async () => {
    const w = await world(database, { retention_default: '10y' });
    const uuid = await w.deleted();
    await w.pass(8 * YEAR);
    await w.serve({});
    await w.serve({ retention_default: '1d' });
    expect(w.server.output.stderr).toMatch(/retention_default is ignored.* file=1d store=10y/);
    expect(await w.purgeDates(uuid)).toEqual([expect.stringMatching('^2040-03-01')]);
    expect(await w.cli.does('retention show')).toEqual({ default: '10y' });

    expect(await w.cli.does('retention set-default 7y')).toMatchObject({
      default: '7y',
      waiting: [{ causes: ['default'], first_purge_at: w.after(7 * DAY), tenant: w.tenant, versions: 1 }],
    });
    const changed = [{ actor: 'cli', detail: { from: '10y', to: '7y' } }];
    expect(await w.records({ action: 'retention_default' })).toMatchObject(changed);
    expect((await w.operator.tool('admin_audit_read', { action: 'retention_default' })).records).toMatchObject(changed);
    const undone = await w.operator.tool('admin_retention_default', { default: '10y' });
    expect(undone).toEqual({ cancelled: 1, default: '10y' });
    expect((await w.operator.request('PUT', '/admin/retention', { default: '7 y' })).outcome).toBe('invalid-body');
  });

  test('what falls due by a restore waits', async () => {
    const w = await world(database, { retention: '1d' });
    const uuid = await w.deleted();
    await w.cli.does(`backup ${w.cli.site.folder}/backup`);
    await w.pass(2 * DAY);

    const { site } = await Operator.ofNewSite({ database, settings: { master_key: w.cli.site.settings.master_key } });
    const elsewhere = new Operator(site, site.configFile, w.cli.env);
    await elsewhere.does(`restore ${w.cli.site.folder}/backup`);
    const server = await elsewhere.serve();
    await expect.poll(() => server.output.stderr).toContain('purge sweep purged=0');
    expect(server.output.stderr).toContain('purges wait versions=1 causes=restore');
    const versions = await server.as(w.client).get(`/legal/vcons/${uuid}/versions`);
    expect(versions.json).toMatchObject([{ purge_at: w.after(7 * DAY) }]);
  });

  test('a tenant that is changed to 0d erases on delete only after the wait', async () => {
    const w = await world(database);
    const earlier = await w.stored();
    await w.operator.tool('admin_tenant_retention', { id: w.tenant, retention: '0d' });
    expect((await w.client.tool('vcon_delete', { uuid: earlier })).waiting).toMatchObject({ versions: 1 });
    expect(await Promise.all([earlier, await w.deleted()].map(w.isKept))).toEqual([true, true]);
    await w.pass(7 * DAY + 1000);
    expect(await Promise.all([earlier, await w.deleted()].map(w.isKept))).toEqual([false, false]);
  });

  test('each version has its own purge date, and an old one that is replaced waits', async () => {
    const w = await world(database, { retention: '7y' });
    const [vcon, old] = [newVcon(), newVcon()];
    const replace = (sent, version) => w.client.tool('vcon_replace', { uuid: sent.uuid, version, vcon: sent });
    const [version, oldVersion] = [await w.client.store(vcon), await w.client.store(old)];
    await w.pass(5 * YEAR);
    await replace(vcon, version);
    await w.client.tool('vcon_delete', { uuid: vcon.uuid });
    const [first, last] = ['^2037-03-01', '^2042-03'].map((date) => expect.stringMatching(date));
    const { versions } = await w.client.tool('legal_versions', { uuid: vcon.uuid });
    expect(versions).toMatchObject([{ purge_at: first }, { purge_at: last }]);
    expect((await w.client.get('/legal/vcons')).json.vcons).toMatchObject([{ next_purge_at: first, purge_at: last }]);

    await w.pass(3 * YEAR);
    expect(await w.purgeDates(vcon.uuid)).toEqual([last]);
    await replace(old, oldVersion);
    await w.serve();
    expect(await w.purgeDates(old.uuid)).toEqual([w.after(7 * DAY), null]);
  });

  test('holds stand side by side, and releasing the last one waits', async () => {
    const w = await world(database, { retention: '1d' });
    const uuid = await w.deleted();
    const path = `/legal/vcons/${uuid}/hold`;
    const counsel = await w.key(['legal']);
    const first = (await w.client.request('PUT', path, { reason: 'Müller-v-Acme' })).headers['vcon-hold'];
    const { hold: second } = await counsel.tool('legal_hold', { uuid, reason: 'Regulator' });
    const again = await w.cli.does(
      `hold add ${uuid} --tenant ${w.tenant} --reason ${'Müller-v-Acme'.normalize('NFD')}`,
    );
    expect(again).toEqual({ hold: first, holds: 2 });
    const holds = [
      { author: w.client.id, id: first, placed_at: w.after(0), reason: 'Müller-v-Acme' },
      { author: counsel.id, id: second, placed_at: w.after(0), reason: 'Regulator' },
    ];
    expect((await counsel.get(`${path}s`)).json).toEqual(holds);
    expect((await counsel.get('/legal/vcons')).json.vcons).toMatchObject([{ holds }]);
    expect((await counsel.tool('legal_holds', { uuid })).holds[1].reason).toMatch(/^⟦.*⟧Regulator⟦/);

    expect((await counsel.request('DELETE', path)).outcome).toBe('several-holds');
    expect((await counsel.request('DELETE', `${path}?hold=`)).outcome).toBe('unknown-hold');
    expect(await w.cli.run(`hold release ${uuid} --tenant ${w.tenant}`)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`${first}, ${second}`),
    });
    for (const _twice of [1, 2]) {
      expect(await counsel.tool('legal_release', { uuid, hold: second })).toEqual({ held: true, holds: 1, uuid });
    }
    await w.pass(30 * DAY);
    expect((await w.cli.run(`hold list ${uuid} --tenant ${w.tenant}`)).lines).toMatchObject([{ id: first }]);

    const waits = { 'vcon-holds': '0', 'vcon-purges-waiting': '1', 'vcon-purge-at': w.after(7 * DAY) };
    expect((await w.client.request('DELETE', path)).headers).toMatchObject(waits);
    await w.pass(6 * DAY);
    await w.client.tool('legal_hold', { uuid });
    expect(await w.waiting()).toEqual([]);
    await w.pass(2 * DAY);
    expect((await w.client.tool('legal_release', { uuid })).waiting).toMatchObject({
      causes: ['release'],
      versions: 1,
    });
    await w.pass(7 * DAY + 1000);
    expect(await w.isKept(uuid)).toBe(false);
    expect(await w.cli.does(`audit verify --tenant ${w.tenant}`)).toMatchObject({ intact: true });
  });
});
