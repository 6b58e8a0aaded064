import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hasPostgres, hasS3, postgresPrograms, startS3 } from '@strongroom/vcon-store/testing';
import { stringify } from 'smol-toml';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { prepareSite } from './support/trial.ts';
import { newVcon } from './support/vcons.ts';

const SECRETS = {
  body: 'marmalade',
  subject: 'quincunx',
  party: 'Xanthippe',
  number: '15550100199',
  tenant: 'Obsidian',
  label: 'zeppelin',
  reason: 'subpoena',
  tag: 'vermilion',
};

const filesIn = (folder) => readdirSync(folder).map((name) => readFileSync(join(folder, name)));

/** Puts each secret through the server in every way that it can come in, refusals included. */
async function confide(site) {
  const { body, subject, party, number, tenant, label, reason, tag } = SECRETS;
  const server = await site.serve();
  const client = (await site.newTenant(tenant, label)).with({ port: server.port });
  const vcon = (audio) =>
    newVcon({ subject, parties: [{ name: party, tel: `+${number}` }], dialog: [{ type: 'text', body }], audio });
  const [small, large] = [vcon(''), vcon(randomBytes(600_000).toString('base64'))];
  const outcomes = [
    await client.request('POST', '/vcons', small),
    await client.request('POST', '/ingest', large),
    await client.request('POST', `/vcons/${small.uuid}/append`, { tags: [`colour:${tag}`] }),
    await client.request('PUT', `/legal/vcons/${small.uuid}/hold`, { reason }),
    await client.request('POST', '/vcons', `{"${subject}": ${body}`),
    await client.get(`/vcons/${party}?reveal=${body}`),
    await client.with({ token: `${client.token}x` }).get('/vcons'),
  ].map(({ status }) => status);
  expect(outcomes).toEqual([201, 201, 200, 204, 422, 400, 401]);
  expect(JSON.stringify(await client.tool('vcon_search', { query: body }))).toContain(small.uuid);

  const secrets = [...Object.values(SECRETS), SECRETS.party.toLowerCase(), client.token.slice(21)];
  /** The secrets that show in any of these, as text or, as a dump writes bytes, in hex. */
  const leaksIn = (contents) =>
    secrets.filter((secret) =>
      contents.some((bytes) => bytes.includes(secret) || bytes.includes(Buffer.from(secret).toString('hex'))),
    );
  const log = async () => Buffer.from((await server.stop()).stderr);
  return { client, small, large, leaksIn, log };
}

test('no secret is in the data directory, a backup or the log', async () => {
  const site = await prepareSite();
  const { small, leaksIn, log } = await confide(site);
  const backup = join(site.folder, 'backup');
  await site.run('backup', backup);
  const files = [...filesIn(site.settings.data_dir), ...filesIn(backup)];
  expect(files.some((bytes) => bytes.includes(small.uuid))).toBe(true);
  expect(leaksIn([...files, await log()])).toEqual([]);
});

test.skipIf(!hasPostgres())('no secret is in a pg_dump', async () => {
  const site = await prepareSite({ database: 'postgres' });
  const { small, leaksIn, log } = await confide(site);
  const dump = execFileSync(join(postgresPrograms, 'pg_dump'), [site.databaseUrl], { maxBuffer: 2 ** 26 });
  expect(dump.includes(small.uuid)).toBe(true);
  expect(leaksIn([dump, await log()])).toEqual([]);
});

describe.skipIf(!hasS3())('with a bucket', () => {
  let s3;
  beforeAll(async () => {
    s3 = await startS3();
  });
  afterAll(() => s3?.remove());

  async function objectsUnder(Bucket, Prefix) {
    const { Contents } = await s3.client.listObjectsV2({ Bucket, Prefix });
    const read = async (Key) => (await s3.client.getObject({ Bucket, Key })).Body.transformToByteArray();
    return new Map(await Promise.all(Contents.map(async ({ Key }) => [Key, Buffer.from(await read(Key))])));
  }

  test('bodies move there and exports go there, and no secret does', async () => {
    const site = await prepareSite();
    const { client, large, leaksIn, log } = await confide(site);
    const firstLog = await log();
    const { region, endpoint, bucket, prefix, credentials } = s3.emptyPrefix();
    const table = { region, endpoint, bucket, prefix, allow_http: true, path_style: true };
    const secret_access_key_file = site.write('s3.secret', `${credentials.secretAccessKey}\r\n`);
    const storage = { objects: 's3', s3: { ...table, access_key_id: credentials.accessKeyId, secret_access_key_file } };
    site.write('config.toml', stringify({ ...site.settings, storage }));

    const server = await site.serve();
    const reconnected = client.with({ port: server.port });
    await reconnected.store({ ...large, uuid: newVcon().uuid });
    const { lines } = await site.run('storage', 'move-objects');
    expect(lines).toContainEqual({ tenant: client.tenant, moved: 3, missing: 0 });
    expect(lines.at(-1)).toEqual({ moved: 3 });
    expect((await reconnected.get(`/vcons/${large.uuid}`)).text).toBe(JSON.stringify(large));

    await site.run('tenant', 'set-metadata', client.tenant, 'counts');
    const exporting = ['export', 'parquet', '--tenant', client.tenant, '--to', `s3://${bucket}/${prefix}lake`];
    await site.run(...exporting);
    const [exported] = (await site.run(...exporting)).lines;
    expect(exported).toMatchObject({ seq: 2, rows: 4, unread: 0 });

    const objects = await objectsUnder(bucket, prefix);
    const [{ path, bytes }] = JSON.parse(objects.get(`${prefix}lake/${exported.manifest}`)).files;
    expect(objects.get(`${prefix}lake/${path}`).length).toBe(bytes);
    // Two small bodies, and a skeleton and a recording for each large one.
    expect([...objects.keys()].filter((key) => key.includes('/objects/'))).toHaveLength(6);
    expect(leaksIn([...objects.keys(), ...objects.values(), firstLog, (await server.stop()).stderr])).toEqual([]);
  });
});
