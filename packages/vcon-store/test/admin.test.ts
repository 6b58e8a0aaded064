import { expect, test } from 'vitest';
import { ACTOR, arrange, DAY, onEachDatabase, records, refusal, summary } from './support.ts';

const reader = { scopes: ['read'], label: 'reader' };

onEachDatabase('administration', (kind) => {
  test('tenants have unique, clean names and their own settings', async () => {
    const { admin, id, tenant } = await arrange(kind);
    const other = await admin.createTenant({ name: 'Zoë', retention: '18m' });
    await admin.setRetention(id, '90d');
    await admin.setMetadata(id, 'counts');
    await admin.setSearch(id, 'index');
    expect(await admin.listTenants()).toEqual([
      { id: other.id, metadata: 'none', name: 'Zoë', retention: '18m', search: 'scan' },
      { id, metadata: 'counts', name: 'acme', retention: '90d', search: 'index' },
    ]);
    expect(await summary(tenant.audit)).toEqual(['retention 200', 'metadata 200', 'search 200']);

    for (const name of ['acme', 'Zoë'.normalize('NFD')]) {
      expect(await refusal(admin.createTenant({ name }))).toBe('name-taken');
    }
    for (const name of ['', ' a', 'a\n', 'a\0b', 'x'.repeat(129)]) {
      expect(await refusal(admin.createTenant({ name }))).toBe('invalid-body');
    }
    for (const period of ['07y', '7', '1w', '4294967296d']) {
      expect(await refusal(admin.setRetention(id, period))).toBe('invalid-body');
    }
    for (const unknown of ['0'.repeat(32), id.slice(0, 12).padEnd(32, '0'), 'secret words']) {
      expect(await refusal(admin.setRetention(unknown, null))).toBe('unknown-tenant');
      expect(await refusal(admin.createKey(unknown, reader))).toBe('unknown-tenant');
      expect(await refusal(admin.listKeys(unknown))).toBe('unknown-tenant');
    }
    expect(JSON.stringify(await records(admin.audit))).not.toContain('secret words');
  });

  test('a key works until it expires, and remembers the minute of its last use', async () => {
    const { admin, store, id, clock, tenant } = await arrange(kind);
    clock.now += 61_500;
    const key = await admin.createKey(id, { scopes: ['read', 'write'], label: 'bot \ud83d', expiresInDays: 2 });
    expect(key.token).toMatch(new RegExp(`^vcs_${key.id}_[\\w-]{43}$`));
    expect(await store.authenticate(key.token)).toEqual({ id: key.id, scopes: ['write', 'read'], tenant: id });
    await tenant.list();
    expect(await admin.listKeys(id)).toEqual([
      {
        created_at: '2026-10-25T12:01:01.5Z',
        expires_at: '2026-10-27T12:01:01Z',
        id: key.id,
        label: 'bot \ud83d',
        last_used_at: '2026-10-25T12:01:00Z',
        revoked_at: null,
        scopes: ['write', 'read'],
        tenant: id,
      },
    ]);
    clock.now += 2 * DAY - 500;
    expect(await refusal(store.authenticate(key.token))).toBe('key-expired');
  });

  test('scopes and expiry are checked, in that order', async () => {
    const { admin, id, open } = await arrange(kind);
    for (const scopes of [[], ['admin'], ['read', 'read'], ['root']]) {
      expect(await refusal(admin.createKey(id, { ...reader, scopes, expiresInDays: 0 }))).toBe('bad-scopes');
    }
    for (const expiry of [{ expiresInDays: 0 }, { expiresInDays: 366 }, { expiresInDays: 1, noExpiry: true }]) {
      expect(await refusal(admin.createKey(id, { ...reader, ...expiry }))).toBe('bad-expiry');
    }
    expect((await admin.createKey(id, reader)).expires_at).toBeNull();
    const strict = (await open({ allowNoExpiry: false })).admin('cli');
    expect((await strict.createKey(id, reader)).expires_at).toBe('2027-01-23T12:00:00Z');
    expect(await refusal(strict.createOperatorKey({ label: 'root', noExpiry: true }))).toBe('bad-expiry');
  });

  test('a revocation through another store bites on the next request', async () => {
    const { admin, store, id, open } = await arrange(kind);
    const other = (await open()).admin('cli');
    for (const key of [await admin.createKey(id, reader), await admin.createOperatorKey({ label: 'root' })]) {
      await store.authenticate(key.token);
      await other.revokeKey(key.id);
      expect(await refusal(store.authenticate(key.token))).toBe('unauthorized');
      await other.revokeKey(key.id);
    }
    expect((await admin.listKeys()).map((key) => [key.tenant, key.revoked_at])).toEqual([
      [id, '2026-10-25T12:00:00Z'],
      [null, '2026-10-25T12:00:00Z'],
    ]);
  });

  test('tokens that arrive together are each judged by their own secret', async () => {
    const { admin, store, id, tenant } = await arrange(kind);
    const [key, other] = [await admin.createKey(id, reader), await admin.createKey(id, reader)];
    const wrongSecret = key.token.slice(0, 21) + 'A'.repeat(43);
    const outcomes = [key.token, wrongSecret, other.token, wrongSecret, key.token].map((token) =>
      store.authenticate(token).then(
        (caller) => caller.id,
        (error) => error.code,
      ),
    );
    expect(await Promise.all(outcomes)).toEqual([key.id, 'unauthorized', other.id, 'unauthorized', key.id]);
    expect(await records(tenant.audit, { action: 'auth_failed' })).toMatchObject([{ actor: key.id, count: 2 }]);
  });

  test('failed attempts add one record a minute for strangers, and one for each known key', async () => {
    const { admin, store, id, tenant, clock } = await arrange(kind);
    const key = await admin.createKey(id, reader);
    const wrongSecret = key.token.slice(0, 21) + 'A'.repeat(43);
    for (const token of [undefined, 'junk', `vcs_${ACTOR}_${'A'.repeat(43)}`, wrongSecret, wrongSecret]) {
      clock.now += 1000;
      expect(await refusal(store.authenticate(token))).toBe('unauthorized');
    }
    const failures = { action: 'auth_failed' };
    const common = { at: '2026-10-25T12:00:00Z', status: 401 };
    expect(await records(admin.audit, failures)).toMatchObject([{ ...common, actor: '', count: 3 }]);
    expect(await records(tenant.audit, failures)).toMatchObject([{ ...common, actor: key.id, count: 2 }]);
  });

  test('a key whose scopes were widened in the database stops working', async () => {
    const { admin, store, id, sql } = await arrange(kind);
    const { token } = await admin.createKey(id, reader);
    await sql("UPDATE api_keys SET scopes = 'read legal'");
    expect(await refusal(store.authenticate(token))).toBe('unauthorized');
  });

  test("a tenant's administrator manages only its keys, on record in both logs", async () => {
    const { admin, tenant } = await arrange(kind);
    const foreign = await admin.createKey((await admin.createTenant({ name: 'beta' })).id, reader);
    const operator = await admin.createOperatorKey({ label: 'root' });
    const own = await tenant.createKey(reader);
    expect(await refusal(tenant.createKey({ ...reader, scopes: ['tenant_admin'] }))).toBe('bad-scopes');
    for (const { id } of [foreign, operator]) expect(await refusal(tenant.revokeKey(id))).toBe('unknown-key');
    await tenant.revokeKey(own.id);
    expect((await tenant.listKeys()).map((key) => key.id)).toEqual([own.id]);
    const expected = [
      'key_create 201',
      'key_create 422',
      'key_revoke 404',
      'key_revoke 404',
      'key_revoke 204',
      'key_list 200',
    ];
    expect(await summary(tenant.audit)).toEqual(expected);
    expect(await summary(admin.audit, { actor: ACTOR })).toEqual(expected);
  });
});
