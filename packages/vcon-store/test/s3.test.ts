import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { restoreBackup } from '../src/index.ts';
import { hasS3, startS3 } from '../src/testing/index.ts';
import {
  ACTOR,
  arrange,
  DAY,
  emptyDatabase,
  expectStored,
  largeVcon,
  onEachDatabase,
  refusal,
  refuseRows,
  temporaryFolder,
  underLoad,
  vcon,
} from './support.ts';

describe.skipIf(!hasS3())('with S3', () => {
  let server;
  beforeAll(async () => {
    server = await startS3();
  });
  afterAll(() => server?.remove());

  const address = (s3, tenant, version) => ({
    Bucket: s3.bucket,
    Key: `${s3.prefix}tenants/${tenant}/objects/${version}`,
  });
  async function objectsIn(s3) {
    const { Contents = [] } = await server.client.listObjectsV2({ Bucket: s3.bucket, Prefix: `${s3.prefix}tenants/` });
    return Contents.map(({ Key }) => Key.split('/').at(-1)).sort();
  }

  onEachDatabase('bodies', (kind) => {
    test('go to the bucket sealed, are read by range, and leave with a purge or a removal', async () => {
      const s3 = server.emptyPrefix();
      const { tenant, admin, id, sql, store } = await arrange(kind, { s3, retentionDefault: '0d' });
      const calls = [vcon('confidential'), largeVcon(700_000), vcon()];
      const [small, large, lost] = await Promise.all(calls.map((call) => tenant.create(call)));
      expect(await refusal(tenant.create(vcon('other', small.uuid)))).toBe('conflict');
      const [{ blob }] = await sql('SELECT blob FROM blob_parts');
      expect(await objectsIn(s3)).toEqual([small.version, `${blob}-0`, lost.version].sort());
      expect(
        await sql("SELECT 1 FROM versions WHERE length(body) > 400 OR location = 'row' UNION SELECT 1 FROM chunks"),
      ).toEqual([]);
      const { Body } = await server.client.getObject(address(s3, id, small.version));
      expect(await Body.transformToString('latin1')).not.toContain('confidential');

      for (const call of calls) await expectStored(tenant, call);
      const { text } = await tenant.read(large.uuid);
      expect(await text.read(655_350, 655_370)).toEqual(calls[1].bytes.subarray(655_350, 655_370));
      await server.client.deleteObject(address(s3, id, lost.version));
      expect(await refusal((await tenant.read(lost.uuid)).bytes())).toBe('damaged');
      expect((await store.check()).tenants[0].damaged).toEqual([lost.version]);

      await tenant.delete(large.uuid);
      expect(await objectsIn(s3)).toEqual([small.version]);
      await admin.removeTenant(id, { force: true });
      expect(await objectsIn(s3)).toEqual([]);
    });

    test('that a crash left without a row are collected once no upload could still be running', async () => {
      const s3 = server.emptyPrefix();
      const { tenant, store, sql, clock } = await arrange(kind, { s3 });
      const kept = await tenant.create(vcon());
      // Neither the version nor the clean-up can be committed, as if the process had died after its upload.
      const repairs = [
        await refuseRows(kind, sql, 'INSERT', 'audit', "action = 'create'"),
        await refuseRows(kind, sql, 'UPDATE', 'loose_objects', 'since IS NULL'),
      ];
      expect(await refusal(tenant.create(vcon()))).toBe('audit-failed');
      for (const repair of repairs) await repair();
      expect((await store.check()).tenants[0].leftovers).toHaveLength(1);

      await store.sweep();
      expect(await objectsIn(s3)).toHaveLength(2);
      clock.now += DAY;
      await store.sweep();
      expect(await objectsIn(s3)).toEqual([kept.version]);
    });

    test('move to the bucket under load, stay while a snapshot needs them, and are backed up from there', async () => {
      const s3 = server.emptyPrefix();
      const { tenant: local, open, id, sql, options } = await arrange(kind, { retentionDefault: '0d' });
      const calls = [largeVcon(600_000), largeVcon(600_000), ...Array.from({ length: 10 }, () => vcon())];
      for (const call of calls) await local.create(call);
      const store = await open({ s3 });
      const tenant = store.tenant(id, ACTOR);
      const opened = await tenant.read(calls[0].uuid);

      await underLoad(tenant, async () => {
        const runs = await Promise.all([store.moveObjects(), store.moveObjects()]);
        expect(runs[0][0].moved + runs[1][0].moved).toBe(12);
      });
      expect(
        await sql("SELECT 1 FROM versions WHERE location IN ('row', 'chunks') UNION SELECT 1 FROM chunks"),
      ).toEqual([]);
      expect((await opened.bytes()).equals(calls[0].bytes)).toBe(true);

      const purged = calls.shift();
      await tenant.export({}, async ({ versions }) => {
        await tenant.delete(purged.uuid);
        for await (const { uuid, bytes } of versions) {
          if (uuid === purged.uuid) expect((await bytes()).equals(purged.bytes)).toBe(true);
        }
      });
      await store.sweep();
      expect(await objectsIn(s3)).toEqual(
        (await sql("SELECT id FROM versions WHERE location = 's3' UNION SELECT blob || '-' || part FROM blob_parts"))
          .map((row) => row.id)
          .sort(),
      );

      const [from, database] = [join(temporaryFolder(), 'backup'), await emptyDatabase('SQLite')];
      await store.admin('cli').backup(from);
      await restoreBackup({ from, database, masterKey: options.masterKey, actor: 'cli' });
      const restored = (await open({ database })).tenant(id, ACTOR);
      for (const call of calls) await expectStored(restored, call);
      await expect((await open({ database, s3 })).recovery.bucketRole()).rejects.toThrow('claimed by another store');
    });
  });

  test('a bucket that is unsafe or not this store’s is refused, saying why', async () => {
    const { open, id } = await arrange('SQLite');
    const refused = (s3, reason) =>
      expect(open({ s3 }).then(({ recovery }) => recovery.bucketRole())).rejects.toThrow(reason);
    const [used, versioned] = [server.emptyPrefix(), { ...server.emptyPrefix(), bucket: 'versioned' }];
    await server.client.createBucket({ Bucket: versioned.bucket });
    await server.client.putObject({ Bucket: used.bucket, Key: `${used.prefix}photo.jpg`, Body: 'theirs' });
    await server.client.putBucketVersioning({
      Bucket: versioned.bucket,
      VersioningConfiguration: { Status: 'Enabled' },
    });
    await refused(used, 'holds objects');
    await refused(versioned, 'versioning');
    await refused({ ...server.emptyPrefix(), allowHttp: false }, 'plain HTTP');
    await refused(
      { ...server.emptyPrefix(), credentials: { accessKeyId: 'test', secretAccessKey: 'wrong' } },
      'signature',
    );

    const s3 = server.emptyPrefix();
    const [store, racer] = await Promise.all([open({ s3 }), open({ s3 })]);
    const [{ uuid }] = await Promise.all([store, racer].map((one) => one.tenant(id, ACTOR).create(vcon())));
    await refused(server.emptyPrefix(), "not where this store's objects are");
    expect(await refusal((await open()).tenant(id, ACTOR).read(uuid))).toBe('unavailable');
  });
});
