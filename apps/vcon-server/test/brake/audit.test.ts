import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { onBothDatabases } from '../support/site.ts';
import { world } from './world.ts';

onBothDatabases((database) => {
  test("a vCon's trail says what was taken, and who was refused", async () => {
    const w = await world(database);
    const uuid = await w.stored();
    const writer = await w.key(['write']);
    const taken = async (path) => (await w.client.get(path)).text.includes('pilot light');
    expect(await taken(`/vcons/${uuid}?reveal=subject`)).toBe(true);
    expect(await taken(`/legal/vcons/${uuid}?reveal=parties`)).toBe(true);
    expect(await taken(`/vcons/${uuid}/reveal?part=subject`)).toBe(false);
    await writer.get(`/vcons/${uuid.toUpperCase()}`);
    await writer.call('vcon_delete', { uuid });
    await writer.request('PUT', `/vcons/${uuid}`, {});
    await writer.get('/vcons/a-secret');
    await writer.call('vcon_get', { uuid: 'a-secret' });

    expect((await w.records({ target: uuid })).map(({ action, status }) => `${action} ${status}`)).toEqual([
      'create 201',
      'read 200',
      'legal_read 200',
      'reveal_subject 200',
      'read 403',
      'delete 403',
      'replace 428',
    ]);
    expect(JSON.stringify(await w.records({}))).not.toContain('a-secret');
  });

  test("past 100 a minute a key's refusals are counted, and none is lost", async () => {
    const w = await world(database);
    const reader = await w.key(['read']);
    const flood = async () => {
      for (let round = 0; round < 25; round++) {
        await reader.get(`/vcons/${randomUUID()}`);
        await reader.request('DELETE', `/vcons/${randomUUID()}`);
      }
    };
    await Promise.all(Array.from({ length: 6 }, flood));
    const records = await w.records({ actor: reader.id });
    const total = (status) => records.reduce((sum, record) => sum + (record.status === status ? record.count : 0), 0);
    expect([records.length, total(403), total(404)]).toEqual([102, 150, 150]);

    const uuid = await w.stored();
    await reader.get(`/vcons/${uuid}`);
    await w.client.request('POST', `/legal/vcons/${uuid}/restore`);
    w.setClock(w.clock.now + 60_000);
    await reader.request('DELETE', `/vcons/${uuid}`);
    expect((await w.records({ target: uuid })).map(({ status }) => status)).toEqual([201, 200, 409, 403]);
    expect(await w.cli.does(`audit verify --tenant ${w.tenant}`)).toMatchObject({ intact: true });
  });
});
