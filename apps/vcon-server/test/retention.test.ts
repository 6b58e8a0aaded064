import { expect, test, vi } from 'vitest';
import { ownServer } from './support/server.ts';
import { onBothDatabases } from './support/site.ts';
import { newVcon } from './support/vcons.ts';

onBothDatabases((database) => {
  test("the server's own sweep purges what is due, and spares what is held or current", async () => {
    let now = Date.parse('2028-02-28T10:00:00Z');
    const settings = { retention_default: '1d', purge_interval: 1 };
    const server = await ownServer({ database, clock: () => now, settings });
    const client = await server.tenant();
    const [due, held, current] = [newVcon(), newVcon(), newVcon()];
    for (const vcon of [due, held, current]) await client.store(vcon);
    await client.tool('legal_hold', { uuid: held.uuid });
    for (const { uuid } of [due, held]) await client.tool('vcon_delete', { uuid });
    const outcomes = () =>
      Promise.all([due, held, current].map(async ({ uuid }) => (await client.get(`/legal/vcons/${uuid}`)).outcome));

    now = Date.parse('2028-02-29T09:59:59Z');
    await vi.waitUntil(async () => (await server.store.sweep()).swept, 20_000);
    expect(await outcomes()).toEqual([200, 200, 200]);

    now += 1000;
    await vi.waitUntil(() => server.logLines.join().includes('purge sweep purged=1 failed=0'), 20_000);
    expect(await outcomes()).toEqual(['gone', 200, 200]);
    expect((await client.request('POST', '/vcons', due)).outcome).toBe('gone');
    const purges = (await server.records(client.tenant)).filter(({ action }) => action === 'purge');
    expect(purges).toMatchObject([{ actor: 'sweep', target: due.uuid }]);
  });

  test('with no retention, a delete erases within the request', async () => {
    const client = await (await ownServer({ database })).tenant({ retention: '0d' });
    const { uuid } = await client.tool('vcon_store', { vcon: newVcon() });
    await client.tool('vcon_delete', { uuid });
    expect((await client.request('POST', `/legal/vcons/${uuid}/restore`)).outcome).toBe('gone');
  });

  test('a tenant is removed only when empty or by force, and never past a hold', async () => {
    const { tenant, operator } = await ownServer({ database });
    const client = await tenant();
    const remove = async (query) =>
      (await operator.request('DELETE', `/admin/tenants/${client.tenant}${query}`)).outcome;
    const { uuid } = await client.tool('vcon_store', { vcon: newVcon() });
    await client.tool('legal_hold', { uuid });

    expect([await remove(''), await remove('?force=false')]).toEqual(['holds-vcons', 'holds-vcons']);
    expect([await remove('?force=1'), await remove('?force=true')]).toEqual(['bad-query', 'under-hold']);
    await client.tool('legal_release', { uuid });
    expect([await remove('?force=true'), await remove('')]).toEqual([204, 'unknown-tenant']);
    expect((await client.get('/key')).outcome).toBe('unauthorized');
  });
});
