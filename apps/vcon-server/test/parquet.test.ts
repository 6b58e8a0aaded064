import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { DuckDBInstance } from '@duckdb/node-api';
import { runSql } from '@strongroom/vcon-store/testing';
import { expect, test } from 'vitest';
import { runCommand } from './support/command.ts';
import { ownServer } from './support/server.ts';
import { encrypted, newVcon, signed } from './support/vcons.ts';

const duck = await (await DuckDBInstance.create(':memory:', { autoinstall_known_extensions: 'false' })).connect();
await duck.run("SET TimeZone = 'UTC'");
const select = async (sql, ...values) => (await duck.runAndReadAll(sql, values)).getRowObjectsJson();
const asUuid = (id) => id.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');

/** Five versions over two days: one replaced, its gzipped successor, and a signed, an encrypted and an odd vCon. */
async function archive() {
  let now = Date.parse('2026-10-25T23:59:59.250Z');
  const server = await ownServer({ clock: () => now });
  const client = await server.tenant();
  const first = newVcon({ parties: [{ name: 'Zoë', tel: '+15550100142', role: 'customer' }, 7] });
  const versions = [await client.store(first)];
  const successor = gzipSync(JSON.stringify({ ...first, updated_at: '2026-10-26T02:00:00.123456789+02:00' }));
  now += 1000;
  const headers = { 'if-match': `"${versions[0]}"` };
  versions.push((await client.request('PUT', `/vcons/${first.uuid}`, successor, headers)).version);
  const odd = newVcon({
    created_at: '9999-01-01T00:00:00Z',
    updated_at: 'soon',
    subject: 5,
    parties: {},
    dialog: undefined,
  });
  for (const vcon of [signed(newVcon()), encrypted(newVcon()), odd]) {
    now += 1000;
    versions.push(await client.store(vcon));
  }

  const to = join(server.site.folder, 'lake');
  const run = (...args) => runCommand(...args, '--config', server.site.configFile);
  async function exportAt(level, ...args) {
    await run('tenant', 'set-metadata', client.tenant, level);
    const result = await run('export', 'parquet', '--tenant', client.tenant, '--to', to, ...args);
    const [line] = result.lines;
    const manifest = line && JSON.parse(readFileSync(join(to, line.manifest), 'utf8'));
    const files = manifest?.files.map(({ path }) => join(to, path));
    const table = `read_parquet([${files?.map((file) => `'${file}'`)}], hive_partitioning = false)`;
    return { ...result, line, manifest, files, table };
  }
  return { server, tenant: client.tenant, first, successor, versions, to, exportAt };
}

test('DuckDB reads each metadata level, with just the columns that the level allows', async () => {
  const { exportAt, first, successor, versions } = await archive();
  const none = ['version UUID', expect.stringMatching(/^stored_at TIMESTAMP/), 'sealed BLOB'];
  const times = ['created_at', 'updated_at'].map((name) => expect.stringMatching(`^${name} TIMESTAMP`));
  const counts = [
    ...none,
    'form VARCHAR',
    'gzip BOOLEAN',
    'size BIGINT',
    ...times,
    'party_count INTEGER',
    'dialog_count INTEGER',
  ];
  const full = [...counts, 'uuid UUID', 'subject VARCHAR', 'parties VARCHAR'];

  for (const [level, columns] of Object.entries({ none, counts, full })) {
    const { table, files } = await exportAt(level);
    expect((await select(`DESCRIBE FROM ${table}`)).map((c) => `${c.column_name} ${c.column_type}`)).toEqual(columns);
    expect((await select(`FROM ${table}`)).map(({ version }) => version)).toEqual(versions.map(asUuid));
    expect(await select('SELECT decode(key) AS k, decode(value) AS v FROM parquet_kv_metadata($1)', files[0])).toEqual([
      { k: 'vcon-server.schema', v: '1' },
      { k: 'vcon-server.metadata', v: level },
    ]);
    const bytes = readFileSync(files[0]);
    expect([bytes.includes(first.subject), bytes.includes(first.dialog[0].body)]).toEqual([level === 'full', false]);
  }

  const { table } = await exportAt('full');
  const inNs = ['stored_at', 'created_at', 'updated_at'].map((name) => `epoch_ns(${name}::TIMESTAMP_NS) AS ${name}`);
  const ns = (time, rest = '000000') => Date.parse(time) + rest;
  const unknown = { created_at: null, updated_at: null, party_count: null, subject: null, parties: null };
  expect(await select(`SELECT * REPLACE (${inNs}) FROM ${table}`)).toMatchObject([
    {
      stored_at: ns('2026-10-25T23:59:59.250Z'),
      created_at: ns(first.created_at),
      updated_at: null,
      form: 'unsigned',
      gzip: false,
      party_count: 2,
      dialog_count: 1,
      uuid: first.uuid,
      subject: first.subject,
      parties: '[{"tel":"+15550100142","name":"Zoë"},{}]',
    },
    {
      gzip: true,
      size: String(successor.length),
      updated_at: ns('2026-10-26T00:00:00.123Z', '456789'),
      uuid: first.uuid,
    },
    { form: 'signed', party_count: 1, subject: first.subject },
    { form: 'encrypted', ...unknown, dialog_count: null, uuid: expect.any(String) },
    { form: 'unsigned', ...unknown, dialog_count: 0 },
  ]);
});

test('each run adds the next manifest, which names its files by day and its versions', async () => {
  const { exportAt, tenant, to, versions } = await archive();
  const { line, manifest, files } = await exportAt('none');
  const sizes = files.map((file) => statSync(file).size);
  const totals = { tenant, metadata: 'none', seq: 1, rows: 5, bytes: sizes[0] + sizes[1] };
  const path = `tenant=${tenant}/manifest/00000000000000000001.json`;
  expect(line).toEqual({ ...totals, to, manifest: path, files: 2, skipped: 0, unread: 0 });
  const part = (date) => expect.stringMatching(`^tenant=${tenant}/date=${date}/part-[0-9a-f]{32}\\.parquet$`);
  expect(manifest).toEqual({
    ...totals,
    format: 1,
    exported_at: expect.any(String),
    since: null,
    until: null,
    files: [
      { path: part('2026-10-25'), rows: 1, bytes: sizes[0] },
      { path: part('2026-10-26'), rows: 4, bytes: sizes[1] },
    ],
    live: versions,
  });

  const ranged = await exportAt('none', '--since', '2026-10-26T00:00:00.25Z', '--until', '2026-10-26T00:00:02.25Z');
  expect(ranged.manifest).toMatchObject({ seq: 2, live: versions.slice(1, 3) });
  expect((await exportAt('none', '--since', '2030-01-01T00:00:00Z')).manifest).toMatchObject({ seq: 3, files: [] });
  expect(await exportAt('none', '--since', 'yesterday')).toMatchObject({ code: 1, stdout: '' });
});

test('a damaged version spoils no other row', async () => {
  const { exportAt, server, versions } = await archive();
  await runSql(server.site.location, 'UPDATE versions SET body = $1 WHERE id = $2', Buffer.alloc(99), versions[0]);
  await runSql(server.site.location, 'UPDATE versions SET body = NULL WHERE id = $1', versions[1]);
  expect(await exportAt('counts')).toMatchObject({ code: 1, line: { rows: 4, unread: 1, skipped: 1 } });
});

test('a run that fails removes its files', async () => {
  const { exportAt, tenant, to } = await archive();
  mkdirSync(join(to, `tenant=${tenant}`), { recursive: true });
  writeFileSync(join(to, `tenant=${tenant}`, 'manifest'), 'in the way');
  expect(await exportAt('none')).toMatchObject({ code: 1, stdout: '' });
  expect(readdirSync(to, { recursive: true }).filter((name) => name.includes('part-'))).toEqual([]);
});
