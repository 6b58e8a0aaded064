import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { psql, runSql } from '@strongroom/vcon-store/testing';
import { expect, test } from 'vitest';
import { Operator } from './support/operator.ts';
import { onBothDatabases } from './support/site.ts';
import { newVcon } from './support/vcons.ts';

// Made by the command of the first release (commit 0f465ad, schema 2) with throwaway keys. Never make them again.
const fixture = (path) => readFileSync(join(import.meta.dirname, 'fixtures/release-1', path));

async function operatorWith(made, database) {
  const contents = JSON.parse(fixture(`${made}/contents.json`));
  const operator = await Operator.ofNewSite({ database, settings: { retention_default: '100y' } });
  operator.site.write('master.key', Buffer.from(contents.masterKey, 'hex'));
  return { operator, contents };
}

async function expectWhole(operator, { tenant, key, revokedKey, checkpoints, vcons }) {
  const server = await operator.serve();
  const client = server.as(key);
  for (const { uuid, versions } of Object.values(vcons)) {
    for (const { version, sha256 } of versions) {
      const { bytes } = await client.get(`/legal/vcons/${uuid}/versions/${version}`);
      expect(createHash('sha256').update(bytes).digest('hex')).toBe(sha256);
    }
  }
  const outcomes = {};
  for (const [name, { uuid }] of Object.entries(vcons)) outcomes[name] = (await client.get(`/vcons/${uuid}`)).outcome;
  expect(outcomes).toEqual({ live: 200, large: 200, replaced: 200, held: 200, deleted: 'gone', purged: 'gone' });
  expect((await client.request('POST', '/vcons', newVcon({ uuid: vcons.purged.uuid }))).outcome).toBe('gone');
  expect((await client.request('POST', '/search', { query: 'replacement' })).json.vcons).toMatchObject([
    { uuid: vcons.replaced.uuid },
  ]);
  expect((await server.as(revokedKey).get('/key')).outcome).toBe('unauthorized');

  const held = `/legal/vcons/${vcons.held.uuid}`;
  expect((await client.get(`${held}/holds`)).json).toMatchObject([{ author: key.id, reason: 'Matter 17' }]);
  expect((await client.request('DELETE', `${held}/hold`)).status).toBe(204);
  await client.store(newVcon());

  expect(await operator.does('check')).toMatchObject({ versions: 7, damaged: [], problems: [] });
  expect((await client.get(`/audit/verify?checkpoint=${checkpoints.tenant}`)).json.intact, tenant).toBe(true);
  await operator.does(`audit verify --admin --checkpoint ${checkpoints.admin}`);

  const large = `/vcons/${vcons.large.uuid}`;
  const { bytes } = await client.get(large);
  expect((await client.request('POST', '/vcons', bytes)).status).toBe(200);
  expect((await client.request('POST', `${large}/append`, { tags: ['seen:again'] })).status).toBe(200);
  expect((await client.request('POST', '/ingest', bytes)).json.outcome).toBe('unchanged');
}

onBothDatabases((database) => {
  test('a store and the checkpoints of the first release open whole', async () => {
    const { operator, contents } = await operatorWith(database, database);
    const { site } = operator;
    if (database === 'postgres') psql(site.databaseUrl, gunzipSync(fixture('postgres/dump.sql.gz')).toString());
    else {
      mkdirSync(site.settings.data_dir);
      site.write('data/store.sqlite', gunzipSync(fixture('sqlite/store.sqlite.gz')));
    }
    await runSql(site.location, "INSERT INTO leases VALUES ('server 1', 'key', $1)", Date.now() + 30_000);
    await operator.isRefused('migrate', /a server of an earlier release is using it/);
    await runSql(site.location, 'DELETE FROM leases');
    expect(await operator.does('migrate')).toMatchObject({ from: 2, migrated: true });
    // A command that lacks VCON_DATABASE_URL must not then take a stale data directory for the store.
    expect(existsSync(join(site.folder, 'config.state/store.json'))).toBe(database === 'postgres');
    await expectWhole(operator, contents);
  });

  test('a backup of the first release restores whole', async () => {
    const { operator, contents } = await operatorWith('sqlite', database);
    const { site } = operator;
    mkdirSync(join(site.folder, 'backup'));
    site.write('backup/backup.json', fixture('sqlite/backup.json'));
    site.write('backup/store.sqlite', gunzipSync(fixture('sqlite/backup.sqlite.gz')));
    expect(await operator.does(`restore ${site.folder}/backup`)).toMatchObject({ problems: [], versions: 6 });
    const unset = await Operator.ofNewSite({ settings: { master_key: site.settings.master_key } });
    expect((await unset.does(`restore ${site.folder}/backup`)).warnings.at(-1)).toContain('no default retention');
    expect(await operator.does('retention show')).toMatchObject({ default: '100y' });
    await expectWhole(operator, contents);
  });
});
