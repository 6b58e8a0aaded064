import { once } from 'node:events';
import { cpSync, rmSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import {
  dumpDatabase,
  hasPostgres,
  hasS3,
  loadDump,
  psql,
  startPostgres,
  startS3,
} from '@strongroom/vcon-store/testing';
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import { Operator } from './support/operator.ts';
import { onBothDatabases, temporaryFolder } from './support/site.ts';
import { newVcon } from './support/vcons.ts';

/** Stands before the real S3 server. `fault(request)` may answer 'reset', 'silence' or 'lose the answer'. */
async function faultyNetwork(endpoint) {
  const network = { fault: () => undefined };
  const proxy = createServer((incoming, outgoing) => {
    const fault = network.fault(incoming);
    if (fault === 'silence') return;
    if (fault === 'reset') return incoming.socket.destroy();
    const { method, headers } = incoming;
    const forwarded = request(new URL(incoming.url, endpoint), { method, headers }, (answer) => {
      if (fault) incoming.socket.destroy();
      else answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
    });
    incoming.pipe(forwarded.on('error', () => outgoing.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  return Object.assign(network, { endpoint: `http://127.0.0.1:${proxy.address().port}` });
}

/** The operator of a copy of the database, with a configuration file of its own and the same bucket. */
async function copyOf(operator) {
  const { folder, databaseUrl, settings } = operator.site;
  const data_dir = join(folder, 'copy');
  const copy = operator.withFile('copy.toml', { data_dir });
  if (databaseUrl) return copy.atUrl(await loadDump(inject('postgresUrl'), dumpDatabase(databaseUrl)));
  cpSync(settings.data_dir, data_dir, { recursive: true });
  return copy;
}

describe.skipIf(!hasS3())('with bodies in a bucket', () => {
  let s3;
  beforeAll(async () => {
    s3 = await startS3();
  });
  afterAll(() => s3?.remove());

  async function withBucket(options) {
    const { bucket, prefix, region, endpoint, credentials } = s3.emptyPrefix();
    const network = await faultyNetwork(endpoint);
    const secrets = temporaryFolder();
    onTestFinished(secrets.remove);
    const table = {
      ...{ bucket, prefix, region, endpoint: network.endpoint, allow_http: true, path_style: true },
      access_key_id: credentials.accessKeyId,
      secret_access_key_file: secrets.write('secret', credentials.secretAccessKey),
    };
    const operator = await Operator.ofNewSite({ ...options, settings: { storage: { objects: 's3', s3: table } } });
    const list = async (under) =>
      ((await s3.client.listObjectsV2({ Bucket: bucket, Prefix: prefix + under })).Contents ?? []).map(
        ({ Key }) => Key,
      );
    const claim = { Bucket: bucket, Key: `${prefix}vcon-server.claim` };
    return { operator, network, list, claim, bucket, prefix, key: await operator.newTenant('acme', '--retention 0d') };
  }

  const read = async (address) => JSON.parse(await (await s3.client.getObject(address)).Body.transformToString());

  onBothDatabases((database) => {
    test('a copy of the database reads the bucket, and changes it only once it has claimed it', async () => {
      const { operator, list, key } = await withBucket({ database });
      const [held, erased] = [newVcon(), newVcon()];
      const original = await operator.serve();
      for (const vcon of [held, erased]) await original.as(key).store(vcon);
      await original.as(key).tool('legal_hold', { uuid: held.uuid });
      await original.stop();
      const live = await operator.serve();
      const production = live.as(key);
      // A copy taken during a sweep would hold that sweep's lease, and put off its own.
      await expect.poll(() => live.output.stderr).toContain('purge sweep');

      const copy = await copyOf(operator);
      const staging = await copy.serve();
      expect(staging.output.stderr).toContain('storage claim');
      expect((await staging.as(key).get(`/vcons/${held.uuid}`)).text).toBe(JSON.stringify(held));
      expect((await staging.as(key).request('POST', '/vcons', newVcon())).json.detail).toContain('is a copy');
      await copy.does(`tenant remove ${key.tenant} --force --override-holds`);
      expect(await list('tenants/')).toHaveLength(2);
      expect((await production.get(`/vcons/${held.uuid}`)).text).toBe(JSON.stringify(held));

      await copy.does('storage claim');
      expect((await production.request('DELETE', `/vcons/${erased.uuid}`)).status).toBe(204);
      expect(await list('tenants/')).toHaveLength(2);
      await staging.stop();
      await copy.serve();
      await expect.poll(() => list('tenants/')).toEqual([]);
    });

    test("under the first release's claim, no database deletes from the bucket until one has claimed it", async () => {
      const { operator, list, key, claim } = await withBucket({ database });
      const [kept, erased] = [newVcon(), newVcon()];
      const before = await operator.serve();
      await before.as(key).store(kept);
      await before.stop();
      const released = { format: 1, store: (await read(claim)).store };
      await s3.client.putObject({ ...claim, Body: `${JSON.stringify(released)}\n` });

      await (await copyOf(operator)).does(`tenant remove ${key.tenant} --force`);
      const upgraded = await operator.serve();
      expect(upgraded.output.stderr).toMatch(/bucket has no owner.*storage claim/);
      expect((await upgraded.as(key).get(`/vcons/${kept.uuid}`)).text).toBe(JSON.stringify(kept));
      await upgraded.as(key).store(erased);
      expect((await upgraded.as(key).request('DELETE', `/vcons/${erased.uuid}`)).status).toBe(204);
      await upgraded.stop();
      expect([await read(claim), (await list('tenants/')).length]).toEqual([released, 2]);

      await operator.does('storage claim');
      await operator.serve();
      await expect.poll(() => list('tenants/')).toHaveLength(1);
    });

    test('while S3 is down, a server starts, keys are revoked, logs verified and vCons purged', async () => {
      const { operator, network, list, key } = await withBucket({ database });
      const [vcon, leaked] = [newVcon(), await operator.newKey(key.tenant)];
      const before = await operator.serve();
      await before.as(key).store(vcon);
      await before.stop();

      network.fault = () => (database === 'sqlite' ? 'silence' : 'reset');
      await operator.does(`key revoke ${leaked.id}`);
      await operator.does(`audit verify --tenant ${key.tenant}`);
      const during = await operator.serve();
      expect(during.output.stderr).toContain('bucket unavailable');
      expect((await during.as(key).request('DELETE', `/vcons/${vcon.uuid}`)).status).toBe(204);
      expect((await during.as(key).get(`/legal/vcons/${vcon.uuid}`)).outcome).toBe('gone');
      expect((await during.stop()).code).toBe(0);
      expect(await list('tenants/')).toHaveLength(1);

      network.fault = () => undefined;
      await operator.serve();
      await expect.poll(() => list('tenants/')).toEqual([]);
    });
  });

  test('a restore says that its store needs a new prefix', async () => {
    const { operator } = await withBucket({});
    const { folder, settings } = operator.site;
    await (await operator.serve()).stop();
    await operator.does(`backup ${folder}/backup`);
    rmSync(settings.data_dir, { recursive: true });
    expect((await operator.does(`restore ${folder}/backup`)).warnings).toEqual([
      expect.stringMatching(/No server will start.*new prefix.*move-objects/),
    ]);
  });

  test('a server stops promptly while its sweep waits for a silent bucket', async () => {
    const { operator, network, key } = await withBucket({});
    const [vcon, before] = [newVcon(), await operator.serve()];
    await before.as(key).store(vcon);
    network.fault = () => 'silence';
    await before.as(key).request('DELETE', `/vcons/${vcon.uuid}`);
    await before.stop();
    let stopping = false;
    // The claim is answered, so the sweep gets as far as removing the body.
    network.fault = ({ method }) => {
      stopping ||= method === 'DELETE';
      return stopping && 'silence';
    };
    const during = await operator.serve();
    await expect.poll(() => stopping).toBe(true);
    expect(await during.stop()).toMatchObject({ code: 0, stderr: expect.not.stringContaining('purge failed') });
  });

  test('a bucket that is wrongly set up still stops a start', async () => {
    const { operator, bucket, prefix } = await withBucket({});
    await s3.client.putObject({ Bucket: bucket, Key: `${prefix}photo.jpg`, Body: 'theirs' });
    await operator.isRefused('serve', /holds objects that are not from this store/);
  });

  test.skipIf(!hasPostgres())('a promoted replica owns the bucket as its primary did', async () => {
    const primary = await startPostgres();
    onTestFinished(primary.remove);
    const { operator, list, key } = await withBucket({ database: 'postgres', cluster: primary.url });
    const vcon = newVcon();
    const before = await operator.serve();
    await before.as(key).store(vcon);
    await before.stop();
    const replica = await primary.replicate();
    onTestFinished(replica.remove);
    await primary.crash();
    await replica.promote();

    const url = new URL(new URL(operator.site.databaseUrl).pathname, replica.url).href;
    const client = (await operator.atUrl(url).serve()).as(key);
    const version = await client.store(newVcon());
    await client.request('DELETE', `/vcons/${vcon.uuid}`);
    await expect.poll(() => list('tenants/')).toEqual([expect.stringContaining(version)]);
    expect(psql(url, 'SELECT id FROM versions')).toBe(version);
  });

  test('a Parquet manifest names only files that are there, though answers are lost', async () => {
    const { operator, network, list, key, bucket, prefix } = await withBucket({});
    await (await operator.serve()).as(key).store(newVcon());
    const line = `export parquet --tenant ${key.tenant} --to s3://${bucket}/${prefix}lake`;
    const sent = new Set();
    network.fault = ({ method, url }) => method === 'PUT' && !sent.has(url) && sent.add(url) && 'lose the answer';
    expect(await operator.does(line)).toMatchObject({ seq: 1, files: 1 });

    let down = false;
    network.fault = ({ method, url }) => {
      if (down) return method === 'DELETE' ? undefined : 'reset';
      down = method === 'PUT' && url.includes('.json');
      return down && 'lose the answer';
    };
    await operator.isRefused(line, /It is not known whether .*2\.json was written/);

    const all = await list('lake/');
    const manifests = await Promise.all(
      all.filter((Key) => Key.endsWith('.json')).map((Key) => read({ Bucket: bucket, Key })),
    );
    const named = manifests.flatMap(({ files }) => files.map(({ path }) => `${prefix}lake/${path}`));
    expect(named).toHaveLength(2);
    expect(all.filter((Key) => Key.endsWith('.parquet'))).toEqual(named.sort());
  });
});
