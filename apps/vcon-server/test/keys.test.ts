import { runSql } from '@strongroom/vcon-store/testing';
import { describe, expect, test } from 'vitest';
import { ownServer, useServer } from './support/server.ts';
import { onBothDatabases } from './support/site.ts';
import { newVcon } from './support/vcons.ts';

const DAY = 86_400_000;

onBothDatabases((database) => {
  let now = Date.parse('2026-10-25T12:00:00Z');
  const server = useServer({ database, clock: () => now });

  describe('keys', () => {
    test('/key and /health answer any key, the one recorded and the other counted', async () => {
      const client = await server.key((await server.tenant()).tenant, ['audit', 'write']);
      const records = await server.recordedBy(client.tenant, async () => {
        expect((await client.get('/key')).json).toEqual({
          id: client.id,
          tenant: client.tenant,
          scopes: ['write', 'audit'],
        });
        await client.get('/health');
        const { text } = await client.request('GET', '/health', undefined, {
          authorization: `bearer  ${client.token}`,
        });
        expect(text).toBe('{"status":"ok"}');
      });
      expect(records).toMatchObject([
        { action: 'key_info', target: client.id },
        { action: 'health', count: 2 },
      ]);
      expect((await server.operator.get('/key')).json).toMatchObject({ tenant: null, scopes: ['admin'] });
      expect((await server.operator.get('/vcons')).outcome).toBe('forbidden');
    });

    test('a key stops at its expiry, or at once when revoked', async () => {
      const lasting = await server.tenant();
      const brief = await server.key(lasting.tenant, ['read'], { expiresInDays: 1 });
      now += DAY - 1;
      expect((await brief.get('/vcons')).outcome).toBe(200);
      now += 1;
      expect([(await brief.get('/vcons')).outcome, (await lasting.get('/vcons')).outcome]).toEqual([
        'key-expired',
        200,
      ]);
      await server.operator.request('DELETE', `/admin/keys/${lasting.id}`);
      expect((await lasting.get('/vcons')).outcome).toBe('unauthorized');
    });

    test('strangers add one record a minute, however many keys they try', async () => {
      now += DAY;
      const tokens = [
        undefined,
        'x',
        ...Array.from({ length: 8 }, (_, n) => `vcs_${`${n}`.repeat(16)}_${'A'.repeat(43)}`),
      ];
      const records = await server.recordedBy(null, () =>
        Promise.all(tokens.map((token) => server.stranger.with({ token }).get('/vcons'))),
      );
      expect(records).toMatchObject([{ action: 'auth_failed', actor: '', count: 10, status: 401 }]);
    });

    test.each([
      [{ scopes: ['read'] }, 'invalid-body'],
      [{ scopes: 'read', label: '' }, 'invalid-body'],
      [{ scopes: ['read'], label: '', tenant: 'x' }, 'invalid-body'],
      ['{', 'invalid-body'],
      ['{"scopes":["read"],"label":"","scopes":["delete"]}', 'invalid-body'],
      [{ scopes: ['admin'], label: '', expires_in_days: 0 }, 'bad-scopes'],
      [{ scopes: ['read'], label: '', expires_in_days: 366 }, 'bad-expiry'],
      [{ scopes: ['read'], label: '', expires_in_days: null }, 201],
    ])('a key asked for with %j is %s', async (body, outcome) => {
      const create = async (tenant) =>
        (await server.operator.request('POST', `/admin/tenants/${tenant}/keys`, body)).outcome;
      expect([await create((await server.tenant()).tenant), await create('x')]).toEqual([outcome, 'unknown-tenant']);
    });

    test("a tenant's administrator manages that tenant's keys alone, on both records", async () => {
      const [{ tenant }, outsider] = [await server.tenant(), await server.tenant()];
      const keeper = await server.key(tenant, ['tenant_admin']);
      const create = (scopes) => keeper.request('POST', '/tenant/keys', { scopes, label: 'made here' });
      let inAdminLog;
      const inTenantLog = await server.recordedBy(tenant, async () => {
        inAdminLog = await server.recordedBy(null, async () => {
          const { json: made } = await create(['read']);
          expect([(await create(['tenant_admin'])).outcome, (await create(1)).outcome]).toEqual([
            'bad-scopes',
            'invalid-body',
          ]);
          expect((await keeper.get('/tenant/keys')).json.map((key) => key.tenant)).toEqual([tenant, tenant, tenant]);
          const revoke = async ({ id }) => (await keeper.request('DELETE', `/tenant/keys/${id}`)).outcome;
          expect([await revoke(outsider), await revoke(server.operator), await revoke(made)]).toEqual([
            'unknown-key',
            'unknown-key',
            204,
          ]);
        });
      });
      expect(inTenantLog.map(({ status }) => status)).toEqual([201, 422, 422, 200, 404, 404, 204]);
      expect(inAdminLog).toEqual(inTenantLog);
    });
  });

  test("a tenant's metadata level is set and listed, and its name is its own", async () => {
    const { operator } = server;
    const { id } = (await operator.request('POST', '/admin/tenants', { name: 'Müller & Söhne' })).json;
    expect((await operator.request('POST', '/admin/tenants', { name: 'Müller & Söhne' })).outcome).toBe('name-taken');
    const set = (metadata) => operator.request('PUT', `/admin/tenants/${id}/metadata`, { metadata });
    expect([(await set('all')).outcome, (await set('full')).json]).toEqual(['invalid-body', { id, metadata: 'full' }]);
    expect((await operator.request('PATCH', `/admin/tenants/${id}`, {})).outcome).toBe('invalid-body');
    const { json } = await operator.get('/admin/tenants');
    expect(json).toContainEqual({ id, metadata: 'full', name: 'Müller & Söhne', retention: null });
  });

  test("a key's row says when it expires and was last used, once there is something to say", async () => {
    const { tenant } = await server.tenant();
    const { id, token } = await server.operator.tool('admin_key_create', {
      tenant,
      scopes: ['read'],
      label: '',
      expires_in_days: 1,
    });
    await server.stranger.with({ token }).get('/key');
    const { keys } = await server.operator.tool('admin_key_list', { tenant });
    expect(keys.at(-1)).toMatchObject({ id, expires_at: expect.any(String), last_used_at: expect.any(String) });
  });

  test('work that cannot be recorded is not done and shows nothing', async () => {
    const own = await ownServer({ database });
    const client = await own.tenant();
    const [kept, lost] = [newVcon(), newVcon()];
    await client.store(kept);
    const sql = (text) => runSql(own.site.location, text);
    await sql(
      database === 'sqlite'
        ? "CREATE TRIGGER stuck BEFORE INSERT ON audit BEGIN SELECT RAISE(ABORT, 'stuck'); END"
        : 'ALTER TABLE audit ADD CONSTRAINT stuck CHECK (false) NOT VALID',
    );
    const answers = [
      await client.get(`/vcons/${kept.uuid}`),
      await client.request('POST', '/vcons', lost),
      await client.request('POST', '/vcons', '{'),
      await client.request('DELETE', `/vcons/${kept.uuid}`),
      await client.rpc('tools/call', { name: 'vcon_get', arguments: { uuid: kept.uuid } }),
      await client.get('/health'),
    ];
    expect(answers.map(({ outcome }) => outcome)).toEqual(answers.map(() => 'audit-failed'));

    await sql(database === 'sqlite' ? 'DROP TRIGGER stuck' : 'ALTER TABLE audit DROP CONSTRAINT stuck');
    expect((await client.get('/vcons')).json.vcons).toMatchObject([{ uuid: kept.uuid }]);
  });
});

test('with keys.no_expiry off, every key expires', async () => {
  const { operator, tenant } = await ownServer({ clock: () => 0, settings: { keys: { no_expiry: false } } });
  const request = { tenant: (await tenant()).tenant, scopes: ['read'], label: '' };
  expect(await operator.tool('admin_key_create', request)).toMatchObject({ expires_at: '1970-04-01T00:00:00Z' });
  expect((await operator.tool('admin_key_create', { ...request, no_expiry: true })).type).toMatch(/bad-expiry$/);
});
