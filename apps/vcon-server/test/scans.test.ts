import { runSql } from '@strongroom/vcon-store/testing';
import { expect, test, vi } from 'vitest';
import { useServer, watchParsing } from './support/server.ts';
import { onBothDatabases } from './support/site.ts';
import { LONG, prepareSite } from './support/trial.ts';
import { newVcon } from './support/vcons.ts';

const saying = (body) => newVcon({ dialog: [{ type: 'text', parties: [0], body }] });
const server = useServer();

test('a search, the index and a legal listing read a large vCon away from the event loop', async () => {
  const client = await server.tenant();
  const large = saying(`${'Grüße aus Köln. '.repeat(20_000)}The pilot light is out.`);
  await client.store(large);
  await client.request('PUT', `/legal/vcons/${large.uuid}/hold`);
  const longParses = watchParsing();

  const found = [{ uuid: large.uuid, snippet: expect.stringContaining('Köln. The pilot light is out.') }];
  expect((await client.get('/search?query=koln+pilot')).json.vcons).toMatchObject(found);
  expect((await client.get('/search?query=absent')).json).toMatchObject({ vcons: [], unreadable: 0 });
  expect((await client.get('/legal/vcons?party=example')).json.vcons).toMatchObject([{ uuid: large.uuid }]);
  await server.operator.request('PUT', `/admin/tenants/${client.tenant}/search`, { search: 'index' });
  await expect
    .poll(() => runSql(server.site.location, 'SELECT seq FROM search_entries'), { timeout: 20_000 })
    .toHaveLength(1);
  expect((await client.get('/search?query=koln+pilot')).json.vcons).toMatchObject(found);
  expect(longParses()).toBe(0);
});

onBothDatabases((database) => {
  test('an index whose server is killed while building it is finished by the next', LONG, async ({ annotate }) => {
    const site = await prepareSite({ database });
    const first = await site.serve();
    const words = (n) => Array.from({ length: 2000 }, (_, word) => `w${n}x${word}`).join(' ');
    const vcons = Array.from({ length: 40 }, (_, n) => saying(words(n)));
    await Promise.all(vcons.map((vcon) => first.client.store(vcon)));
    const entries = async () => (await runSql(site.location, 'SELECT seq FROM search_entries')).length;
    await site.run('tenant', 'set-search', site.tenant, 'index');
    await vi.waitUntil(entries, { interval: 2, timeout: 30_000 });
    await first.stop('SIGKILL');
    await annotate(`killed with ${await entries()} of ${vcons.length} entries`);

    const { client } = await site.serve();
    await expect.poll(entries, { timeout: 30_000 }).toBe(vcons.length);
    const found = await Promise.all(vcons.map((_, n) => client.get(`/search?query=w${n}x1999`)));
    expect(found.map(({ json }) => json.vcons)).toMatchObject(vcons.map(({ uuid }) => [{ uuid }]));
  });
});
