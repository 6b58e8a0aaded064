import { expect, test } from 'vitest';
import { arrange, onEachDatabase, refusal, vcon } from './support.ts';

/** Records: 1 and 2 create, 3 a count of two, 4 read, 5 delete, 6 purge, 7 list. */
async function busyTenant(kind) {
  const arranged = await arrange(kind, { retentionDefault: '0d' });
  const { tenant, clock } = arranged;
  const [kept, purged] = [await tenant.create(vcon()), await tenant.create(vcon())];
  await tenant.audit.count({ action: 'mcp', status: 200 }, 2);
  await tenant.read(kept.uuid);
  clock.now += 60_000;
  await tenant.delete(purged.uuid);
  await tenant.list();
  return arranged;
}

const at = (seq) => `WHERE tenant > 0 AND seq = ${seq}`;

const TAMPERINGS = [
  ['an edited record', 'changed', 4, `UPDATE audit SET actor = 'cli' ${at(4)}`],
  ['an edited count', 'changed', 3, `UPDATE audit SET count = 1 ${at(3)}`],
  ['a removed record', 'removed', 4, `DELETE FROM audit ${at(4)}`],
  ['a removed purge record', 'removed', 6, `DELETE FROM audit ${at(6)}`],
  [
    'two records exchanged',
    'changed',
    4,
    ...[
      [4, 99],
      [5, 4],
      [99, 5],
    ].map(([from, to]) => `UPDATE audit SET seq = ${to} ${at(from)}`),
  ],
  ['a cut tail', 'removed', 7, `DELETE FROM audit ${at(7)}`],
  [
    'a cut tail with the head moved back',
    'removed',
    7,
    `DELETE FROM audit ${at(7)}`,
    `UPDATE tenants SET log_seq = 6, log_state = (SELECT mark FROM audit ${at(6)}) WHERE tenant > 0`,
  ],
  ['a head moved back alone', 'removed', 8, 'UPDATE tenants SET log_seq = 6 WHERE tenant > 0'],
  ['a version dropped without a purge', 'version', 1, `DELETE FROM versions ${at(1)}`],
  [
    "a version dropped under another's purge",
    'version',
    1,
    `DELETE FROM versions ${at(1)}`,
    `UPDATE data_keys SET wrapped = (SELECT wrapped FROM data_keys ${at(2)})`,
  ],
  ['a backdated version', 'version', 1, 'UPDATE versions SET stored_at = 1'],
];

onEachDatabase('verifying a log', (kind) => {
  test.for(TAMPERINGS)('finds %s', async ([, fault, seq, ...statements]) => {
    const { tenant, sql } = await busyTenant(kind);
    for (const statement of statements) await sql(statement);
    expect(await tenant.audit.verify()).toMatchObject({ intact: false, checkpoint: null, fault: { kind: fault, seq } });
    expect((await tenant.audit.verify()).intact).toBe(false);
  });

  test('a checkpoint holds while the log grows and open counts rise, and only for its own log', async () => {
    const { tenant, admin } = await busyTenant(kind);
    await tenant.audit.count({ action: 'mcp', status: 200 });
    const { checkpoint, ...first } = await tenant.audit.verify();
    expect(first).toEqual({ intact: true, fault: null, records: 8 });
    await tenant.audit.count({ action: 'mcp', status: 200 });
    await Promise.all(Array.from({ length: 600 }, () => tenant.audit.record({ action: 'openapi', status: 200 })));
    expect(await tenant.audit.verify({ checkpoint: `${checkpoint}\r\n` })).toMatchObject({
      intact: true,
      records: 609,
    });
    expect((await admin.audit.verify()).intact).toBe(true);
    expect((await admin.audit.verify({ checkpoint })).fault.kind).toBe('rolled-back');
    expect(await refusal(tenant.audit.verify({ checkpoint: 'junk' }))).toBe('bad-query');
  });

  test('a checkpoint exposes a rollback, even once the log has grown back', async () => {
    const { tenant, sql } = await busyTenant(kind);
    const [head] = await sql('SELECT log_seq, log_state FROM tenants WHERE tenant > 0');
    await tenant.list();
    const { checkpoint } = await tenant.audit.verify();
    await sql('DELETE FROM audit WHERE tenant > 0 AND seq > $1', head.log_seq);
    await sql('UPDATE tenants SET log_seq = $1, log_state = $2 WHERE tenant > 0', head.log_seq, head.log_state);
    for (const _ of ['shorter', 'as long']) {
      expect((await tenant.audit.verify({ checkpoint })).fault).toMatchObject({ kind: 'rolled-back', seq: 8 });
    }
    expect((await tenant.audit.verify()).intact).toBe(true);
  });

  test('a checkpoint exposes a closed count put back to an earlier value', async () => {
    const { tenant, sql, clock } = await arrange(kind);
    await tenant.audit.count({ action: 'mcp', status: 200 });
    const [earlier] = await sql(`SELECT count_mark FROM audit ${at(1)}`);
    await tenant.audit.count({ action: 'mcp', status: 200 });
    clock.now += 60_000;
    await tenant.list();
    const { checkpoint } = await tenant.audit.verify();
    await sql(`UPDATE audit SET count = 1, count_mark = $1 ${at(1)}`, earlier.count_mark);
    expect((await tenant.audit.verify({ checkpoint })).fault.kind).toBe('rolled-back');
  });

  test('finds a hold that was cleared without a release, even once it is put back after a purge', async () => {
    const { store, tenant, sql } = await arrange(kind, { retentionDefault: '0d' });
    const [held, released] = [await tenant.create(vcon()), await tenant.create(vcon())];
    for (const { uuid } of [held, released]) await tenant.hold(uuid);
    await tenant.release(released.uuid);
    await refusal(tenant.hold(vcon().uuid));
    for (const { uuid } of [held, released]) await tenant.delete(uuid);
    expect((await tenant.audit.verify()).intact).toBe(true);

    await sql('UPDATE vcons SET held = 0');
    expect((await tenant.audit.verify()).fault).toMatchObject({ kind: 'undone', seq: 3 });
    expect((await store.sweep()).purged).toBe(1);
    await sql('UPDATE vcons SET held = 1');
    expect((await tenant.audit.verify()).fault).toMatchObject({ kind: 'undone', seq: 3 });
  });

  test('finds a revocation that was cleared, and the key stays useless', async () => {
    const { store, tenant, admin, id, sql } = await arrange(kind);
    const key = await admin.createKey(id, { scopes: ['read'], label: 'leaked' });
    await admin.revokeKey(key.id);
    expect((await tenant.audit.verify()).intact).toBe(true);

    await sql('UPDATE api_keys SET revoked_at = NULL');
    expect(await refusal(store.authenticate(key.token))).toBe('unauthorized');
    expect((await tenant.audit.verify()).fault).toMatchObject({ kind: 'undone', seq: 2 });
    expect((await admin.audit.verify()).fault).toMatchObject({ kind: 'undone', seq: 3 });
    await admin.removeTenant(id);
    expect((await admin.audit.verify()).intact).toBe(true);
  });

  test('counting on does not make a false count genuine', async () => {
    const { tenant, sql } = await arrange(kind);
    await tenant.audit.count({ action: 'mcp', status: 200 }, 50);
    await sql(`UPDATE audit SET count = 1 ${at(1)}`);
    await tenant.audit.count({ action: 'mcp', status: 200 });
    expect((await tenant.audit.verify()).fault).toMatchObject({ kind: 'changed', seq: 1 });
  });
});
