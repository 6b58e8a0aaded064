import { expect, test } from 'vitest';
import {
  arrange,
  DAY,
  expectStored,
  largeVcon,
  onEachDatabase,
  RARELY,
  records,
  refusal,
  summary,
  vcon,
} from './support.ts';

onEachDatabase('the life cycle', (kind) => {
  test('a replace needs the current version, keeps the old one, and stops at a signed one', async () => {
    const { tenant, clock } = await arrange(kind);
    const first = vcon('first');
    const { uuid, version } = await tenant.create(first);
    clock.now += 1500;
    const signed = await tenant.replace(vcon('second', uuid, 'signed'), version);
    expect(await refusal(tenant.replace(first, version))).toBe('immutable');
    expect(await tenant.versions(uuid)).toEqual([
      {
        current: false,
        hidden_at: '2026-10-25T12:00:01.5Z',
        purge_at: '2033-10-25T12:00:00Z',
        stored_at: '2026-10-25T12:00:00Z',
        version,
      },
      { current: true, hidden_at: null, purge_at: null, stored_at: '2026-10-25T12:00:01.5Z', version: signed.version },
    ]);
    expect(await (await tenant.legalRead(uuid, { version })).bytes()).toEqual(first.bytes);
    expect((await tenant.list()).vcons).toEqual([
      { stored_at: '2026-10-25T12:00:00Z', updated_at: '2026-10-25T12:00:01.5Z', uuid, version: signed.version },
    ]);
  });

  test('years and months are calendar steps, counted from storing', async () => {
    const { tenant, admin, id, clock, store } = await arrange(kind);
    for (const [storedAt, period, due] of [
      ['2028-02-29T10:00:00Z', '1y', '2029-02-28T10:00:00Z'],
      ['2030-01-31T10:00:00Z', '1m', '2030-02-28T10:00:00Z'],
      ['2031-03-01T10:00:00Z', '18m', '2032-09-01T10:00:00Z'],
      ['2033-01-01T10:00:00Z', '90d', '2033-04-01T10:00:00Z'],
    ]) {
      await admin.setRetention(id, period);
      await admin.purgeNow(id);
      clock.now = Date.parse(storedAt);
      const { uuid } = await tenant.create(vcon());
      clock.now = Date.parse(due) - 1;
      await tenant.delete(uuid);
      expect((await store.sweep(RARELY)).purged).toBe(0);
      clock.now += 1;
      expect(await store.sweep()).toEqual({ swept: true, purged: 1, failures: [] });
    }
    await admin.setRetention(id, '4294967295y');
    await tenant.delete((await tenant.create(vcon())).uuid);
    expect(await store.sweep()).toEqual({ swept: true, purged: 0, failures: [] });
  });

  test('when clamping purges the later version first, a restore brings back the earlier', async () => {
    const { tenant, clock, store } = await arrange(kind, { retentionDefault: '1m' });
    clock.now = Date.parse('2027-01-30T23:00:00Z');
    const first = vcon('first');
    const { uuid, version } = await tenant.create(first);
    clock.now = Date.parse('2027-01-31T01:00:00Z');
    await tenant.replace(vcon('second', uuid), version);
    await tenant.delete(uuid);
    clock.now = Date.parse('2027-02-28T12:00:00Z');
    await store.sweep(RARELY);
    expect(await tenant.restore(uuid)).toEqual({ uuid, version });
    await expectStored(tenant, first);
  });

  test('with 0d a delete erases at once, and the tombstone is for ever', async () => {
    const { tenant, sql } = await arrange(kind, { retentionDefault: '0d' });
    const call = largeVcon(700_000);
    await tenant.create(call);
    const opened = await tenant.read(call.uuid);
    await tenant.delete(call.uuid);
    expect(await summary(tenant.audit)).toEqual(['create 201', 'read 200', 'delete 204', 'purge 200']);
    for (const table of ['versions', 'chunks', 'loose_objects'])
      expect(await sql(`SELECT 1 FROM ${table}`)).toEqual([]);
    expect(await refusal(opened.bytes())).toBe('gone');
    expect(await refusal(tenant.create(call))).toBe('gone');
  });

  test('a sweep gets past any number of held versions, and purges any number of due ones', async () => {
    const { tenant, store, clock } = await arrange(kind, { retentionDefault: '1d' });
    const calls = Array.from({ length: 130 }, () => vcon());
    await Promise.all(calls.map((call) => tenant.create(call)));
    await Promise.all(calls.slice(0, 60).map(({ uuid }) => tenant.hold(uuid)));
    await Promise.all(calls.map(({ uuid }) => tenant.delete(uuid)));
    clock.now += DAY;
    expect((await store.sweep()).purged).toBe(70);
    expect(await records(tenant.audit, { actor: 'sweep', action: 'purge' })).toHaveLength(70);
    expect((await tenant.legalList()).vcons).toHaveLength(60);
  });

  test('removing a tenant needs force if it keeps vCons, and an override if one is held', async () => {
    const { tenant, admin, store, id, sql } = await arrange(kind);
    const { token } = await admin.createKey(id, { scopes: ['read'], label: 'reader' });
    const { uuid } = await tenant.create(largeVcon(700_000));
    await tenant.delete(uuid);
    await tenant.hold(uuid);
    expect(await refusal(admin.removeTenant(id))).toBe('holds-vcons');
    expect(await refusal(admin.removeTenant(id, { force: true }))).toBe('under-hold');
    await admin.removeTenant(id, { force: true, overrideHolds: true });

    expect((await summary(admin.audit)).slice(-3)).toEqual([
      'tenant_remove 409',
      'tenant_remove 409',
      'tenant_remove 204',
    ]);
    expect(await refusal(store.authenticate(token))).toBe('unauthorized');
    expect(await refusal(tenant.create(vcon()))).toBe('unavailable');
    expect(await refusal(admin.removeTenant(id))).toBe('unknown-tenant');
    for (const table of ['profiles', 'api_keys', 'holds', 'vcons', 'versions', 'chunks', 'audit', 'loose_objects']) {
      expect(await sql(`SELECT 1 FROM ${table} WHERE tenant > 0`)).toEqual([]);
    }
    expect((await sql('SELECT wrapped FROM data_keys'))[0].wrapped.every((byte) => byte === 0)).toBe(true);
    await admin.createTenant({ name: 'acme' });
  });
});
