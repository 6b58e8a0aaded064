import { hasPgBouncer, hasPostgres, psql, runSql, startPgBouncer, startPostgres } from '@strongroom/vcon-store/testing';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { Operator } from './support/operator.ts';
import { newVcon } from './support/vcons.ts';

describe.skipIf(!hasPostgres() || !hasPgBouncer())('behind PgBouncer', () => {
  test.each([
    ['session', 40],
    ['transaction', 4],
  ])('in %s mode, two servers and every long command work', async (mode, poolSize) => {
    const pooler = await startPgBouncer(inject('postgresUrl'), mode, poolSize);
    onTestFinished(pooler.remove);
    const operator = await Operator.ofNewSite({ database: 'postgres', cluster: pooler.url });
    const key = await operator.newTenant();
    await operator.does(`tenant set-search ${key.tenant} index`);
    const clients = (await Promise.all([operator.serve(), operator.serve()])).map((server) => server.as(key));

    const work = async (_, worker) => {
      for (let round = 0; round < 30; round++) {
        const vcon = newVcon(round === 0 ? { subject: 'x'.repeat(600_000) } : {});
        const version = await clients[worker % 2].store(vcon);
        expect((await clients[round % 2].get(`/vcons/${vcon.uuid}`)).version).toBe(version);
      }
    };
    await Promise.all(Array.from({ length: 10 }, work));
    expect((await clients[0].request('POST', '/search', { query: 'pilot' })).json.vcons).toHaveLength(20);
    await operator.isRefused('tenant create acme', /Another tenant has this name/);
    await operator.does(`rekey tenant ${key.tenant}`);
    await operator.does(`audit verify --tenant ${key.tenant}`);
    const backup = `${operator.site.folder}/backup`;
    expect(await operator.does(`backup ${backup}`)).toMatchObject({ versions: 300, problems: [] });
    const { master_key } = operator.site.settings;
    const heir = await Operator.ofNewSite({ database: 'postgres', cluster: pooler.url, settings: { master_key } });
    await heir.does(`restore ${backup}`);
    expect(await heir.does('check')).toMatchObject({ versions: 300 });
  });

  test('the time limits hold in transaction mode, and no setting is left for other programs', async () => {
    const pooler = await startPgBouncer(inject('postgresUrl'), 'transaction', 1);
    onTestFinished(pooler.remove);
    const { site } = await Operator.ofNewSite({ database: 'postgres', cluster: pooler.url });
    const settings =
      "SELECT current_setting('statement_timeout') AS timeout, current_setting('enable_seqscan') AS scan";
    expect(await runSql(site.location, settings)).toEqual([{ timeout: '30s', scan: 'off' }]);
    expect(psql(site.databaseUrl, settings)).toBe('0|on');
  });
});

test.skipIf(!hasPostgres())('a running server follows a failover among hosts, and nothing goes back', async () => {
  const primary = await startPostgres();
  onTestFinished(primary.remove);
  // As on a hosted service, the user is no superuser.
  psql(primary.url, 'CREATE ROLE vcon LOGIN; CREATE DATABASE vcons OWNER vcon');
  const former = new URL('vcons', primary.url).href;
  const replica = await primary.replicate();
  onTestFinished(replica.remove);
  const postgres = {
    hosts: [primary, replica].map(({ url }) => new URL(url).host),
    dbname: 'vcons',
    user: 'vcon',
  };
  const operator = await Operator.ofNewSite({ settings: { catalog: { postgres } } });
  const key = await operator.newTenant();
  const client = (await operator.serve()).as(key);
  const before = newVcon();
  await client.store(before);
  await expect.poll(() => psql(new URL('vcons', replica.url).href, 'SELECT count(*) FROM versions')).toBe('1');

  await primary.crash();
  expect((await client.request('POST', '/vcons', newVcon())).outcome).toBe('unavailable');
  await replica.promote();
  await client.store(newVcon());
  expect((await client.get(`/vcons/${before.uuid}`)).status).toBe(200);

  // The former primary comes back, takes writes, and is first in the list.
  await primary.start();
  await operator.does(`key revoke ${key.id}`);
  expect((await client.get('/key')).outcome).toBe('unauthorized');
  expect(psql(former, 'SELECT count(revoked_at) FROM api_keys')).toBe('0');
});
