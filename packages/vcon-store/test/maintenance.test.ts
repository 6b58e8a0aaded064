import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { unseal } from '../src/crypto/seal.ts';
import { Tenant } from '../src/crypto/tenant.ts';
import { tenantNumber } from '../src/ids.ts';
import { masterKeyId } from '../src/index.ts';
import { postgresPrograms } from '../src/testing/index.ts';
import {
  ACTOR,
  arrange,
  DAY,
  expectStored,
  filesHolding,
  largeVcon,
  onEachDatabase,
  refusal,
  summary,
  underLoad,
  vcon,
} from './support.ts';

onEachDatabase('maintenance', (kind) => {
  test("a tenant's key rotates under load, and is finished by repeating after an interruption", async () => {
    const { tenant, store, admin, id, open, sql } = await arrange(kind);
    const calls = [largeVcon(600_000), ...Array.from({ length: 450 }, () => vcon())];
    await Promise.all(calls.map((call) => tenant.create(call)));
    await tenant.hold(calls[1].uuid, 'subpoena');
    const { token } = await admin.createKey(id, { scopes: ['read'], label: 'reader' });
    const { checkpoint } = await tenant.audit.verify();
    const command = (await open()).admin('cli');

    await underLoad(tenant, async () => {
      const stop = new AbortController();
      await expect(
        command.rotateTenantKey(id, { signal: stop.signal, onProgress: () => stop.abort() }),
      ).rejects.toThrow();
      expect((await store.check()).tenants).toMatchObject([{ rotation_stopped: true, damaged: [] }]);
      await command.rotateTenantKey(id);
    });

    const generations = (await sql('SELECT wrapped FROM data_keys')).map(({ wrapped }) => wrapped[3]);
    expect(new Set(generations)).toEqual(new Set([2]));
    expect((await store.check()).summary.problems).toBe(0);
    expect((await tenant.legalList()).vcons[0].hold_reason).toBe('subpoena');
    expect((await admin.listKeys(id))[0].label).toBe('reader');
    await store.authenticate(token);
    expect((await tenant.audit.verify({ checkpoint })).intact).toBe(true);
  });

  test('the old master key stays valid until every server has loaded the new one, and then opens nothing', async () => {
    const { tenant, store, admin, id, open, options, sql } = await arrange(kind);
    const [second, command, masterKey] = [await open(), (await open()).admin('cli'), randomBytes(32)];
    const call = vcon();
    await tenant.create(call);
    const { checkpoint } = await admin.audit.verify();
    const [oldRoot] = await sql('SELECT id, sealed FROM masters');
    for (const server of [store, second]) await server.announceServer();
    expect(await refusal(store.loadMasterKey(masterKey))).toBe('wrong-master-key');

    await underLoad(tenant, async () => {
      expect(await command.rotateMasterKey(masterKey)).toEqual({
        masterKeyId: masterKeyId(masterKey),
        serversWaiting: 2,
      });
      await store.loadMasterKey(masterKey);
      expect((await command.rotateMasterKey(masterKey)).serversWaiting).toBe(1);
      await second.admin('cli').createTenant({ name: 'made meanwhile' });
      await second.close();
      for (const _ of ['finishes', 'is done'])
        expect((await command.rotateMasterKey(masterKey)).serversWaiting).toBe(0);
    });

    expect(await summary(admin.audit, { action: 'rekey_master' })).toEqual(['rekey_master 202', 'rekey_master 200']);
    expect(await refusal(open())).toBe('wrong-master-key');
    const restarted = await open({ masterKey });
    await expectStored(restarted.tenant(id, ACTOR), call);
    expect(await restarted.admin('cli').listTenants()).toHaveLength(2);
    expect((await admin.audit.verify({ checkpoint })).intact).toBe(true);

    await sql('INSERT INTO masters VALUES ($1, $2)', oldRoot.id, oldRoot.sealed);
    expect(await refusal(open({ masterKey: options.masterKey }))).toBe('unavailable');
    const oldRootKey = unseal(options.masterKey, oldRoot.sealed, `root ${oldRoot.id}`);
    const [profile] = await sql('SELECT sealed FROM profiles WHERE tenant = $1', tenantNumber(id));
    expect(() => Tenant.open(id, profile.sealed, oldRootKey)).toThrow('does not decrypt');
  });

  test('a purge awaits rotation until the tenant key and then the master key have changed', async () => {
    const { tenant, store, admin, id } = await arrange(kind, { retentionDefault: '0d' });
    await tenant.delete((await tenant.create(vcon())).uuid);
    await admin.removeTenant((await admin.createTenant({ name: 'brief' })).id);
    const waiting = { count: 1, oldest: '2026-10-25T12:00:00Z' };
    expect(await store.rotationBacklog()).toEqual([
      { tenant: null, ...waiting },
      { tenant: id, ...waiting },
    ]);
    await admin.rotateMasterKey(randomBytes(32));
    await admin.rotateTenantKey(id);
    expect(await store.rotationBacklog()).toEqual([{ tenant: id, ...waiting }]);
    await admin.rotateMasterKey(randomBytes(32));
    expect(await store.rotationBacklog()).toEqual([]);
  });

  test('check names damaged versions, overdue purges and tenants that do not open', async () => {
    const { tenant, store, admin, id, sql, clock, open } = await arrange(kind, { retentionDefault: '1d' });
    const stored = [];
    for (const call of [vcon('a'), vcon('b'), largeVcon(600_000), vcon(), vcon()])
      stored.push(await tenant.create(call));
    await tenant.delete(stored[3].uuid);
    clock.now += DAY + 1000;
    expect(await store.check({ purgeIntervalSeconds: 3600 })).toMatchObject({
      tenants: [{ name: 'acme', versions: 5, damaged: [], past_due: 1, oldest_past_due: '2026-10-26T12:00:00Z' }],
      summary: { problems: 0, tenants: 1 },
    });

    const bodies = await sql('SELECT seq, body FROM versions WHERE seq <= 2');
    for (const { seq, body } of bodies) await sql('UPDATE versions SET body = $1 WHERE seq = $2', body, 3 - seq);
    await sql('UPDATE chunks SET sealed = (SELECT sealed FROM chunks WHERE chunk = 0) WHERE chunk = 1');
    await sql('DELETE FROM versions WHERE seq = 5');
    const closed = await admin.createTenant({ name: 'closed' });
    await sql(
      'UPDATE profiles SET sealed = $1 WHERE tenant = $2',
      randomBytes(99),
      Number.parseInt(closed.id.slice(0, 12), 16),
    );
    clock.now += DAY;

    const { tenants, summary } = await (await open()).check({ purgeIntervalSeconds: 3600 });
    const report = (wanted) => tenants.find(({ tenant }) => tenant === wanted);
    expect(report(id).damaged).toEqual(stored.slice(0, 3).map(({ version }) => version));
    expect(report(id).problems.join()).toMatch(/do not open: 3.*disagrees.*: 1.*overdue/);
    expect(report(closed.id)).toMatchObject({ name: null, versions: null });
    expect(summary.problems).toBe(4);
  });

  test('no body, name, label, reason or token lies readable at rest', async () => {
    const { tenant, admin, database } = await arrange(kind);
    const { id } = await admin.createTenant({ name: 'Confidential Ltd' });
    const { token } = await admin.createKey(id, { scopes: ['read'], label: 'confidential label' });
    const { uuid } = await tenant.create(vcon('confidential words'));
    await tenant.hold(uuid, 'confidential reason');
    const dump =
      database.postgres && execFileSync(join(postgresPrograms, 'pg_dump'), [database.postgres.connectionString]);
    const isAtRest = (text) =>
      dump
        ? dump.includes(text) || dump.includes(Buffer.from(text).toString('hex'))
        : filesHolding(database.directory, text).length > 0;
    expect([uuid, 'onfidential', token.slice(21)].map(isAtRest)).toEqual([true, false, false]);
  });
});

test("after a purge on SQLite the version's wrapped key is in no file, nor is any that a rotation replaced", async () => {
  const { tenant, admin, id, store, sql, database, clock } = await arrange('SQLite', { retentionDefault: '1d' });
  const stored = await Promise.all(Array.from({ length: 600 }, (_, n) => tenant.create(vcon('x'.repeat(n)))));
  const wrappedKeys = async () => (await sql('SELECT wrapped FROM data_keys ORDER BY seq')).map((row) => row.wrapped);
  const replaced = await wrappedKeys();
  await admin.rotateTenantKey(id);
  const current = await wrappedKeys();
  const isPurged = (_, n) => n % 7 > 0;
  await Promise.all(stored.filter(isPurged).map(({ uuid }) => tenant.delete(uuid)));
  clock.now += DAY;
  await store.sweep();
  const isInAFile = (wrapped) => filesHolding(database.directory, wrapped.subarray(17, 49)).length > 0;
  expect(current.map(isInAFile)).toEqual(current.map((key, n) => !isPurged(key, n)));
  expect(replaced.filter(isInAFile)).toEqual([]);
});
