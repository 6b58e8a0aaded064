import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { restoreBackup } from '../src/index.ts';
import { arrange, DAY, emptyDatabase, onEachDatabase, RARELY, refusal, temporaryFolder, vcon } from './support.ts';

async function withJournal(kind, options = {}) {
  const [folder, troubles] = [temporaryFolder(), []];
  const arranged = await arrange(kind, { journal: { folder, onTrouble: (error) => troubles.push(error) }, ...options });
  const from = join(temporaryFolder(), 'backup');
  const restore = async () =>
    restoreBackup({ ...arranged.options, from, database: await emptyDatabase('SQLite'), actor: 'cli' });
  return { ...arranged, folder, troubles, restore, backUp: () => arranged.admin.backup(from) };
}

onEachDatabase('a running store that loses journal entries', (kind) => {
  test('revokes and holds again by itself, and erases nothing until the journal is applied', async () => {
    const { store, admin, id, tenant, sql, clock, folder, troubles } = await withJournal(kind, {
      retentionDefault: '1d',
    });
    const key = await admin.createKey(id, { scopes: ['read'], label: 'leaked' });
    const [{ hash }] = await sql('SELECT hash FROM api_keys');
    const [held, due] = [await tenant.create(vcon()), await tenant.create(vcon())];
    for (const { uuid } of [held, due]) await tenant.delete(uuid);
    await tenant.hold(held.uuid, 'Matter 17');
    await admin.revokeKey(key.id);

    // As a failover to a replica that was behind would leave it.
    await sql('UPDATE api_keys SET revoked_at = NULL, hash = $1', hash);
    for (const text of ['DELETE FROM holds', 'UPDATE vcons SET held = 0', 'DELETE FROM journal']) await sql(text);
    await expect.poll(() => tenant.holds(held.uuid), { timeout: 10_000 }).toMatchObject([{ reason: 'Matter 17' }]);
    expect(await refusal(store.authenticate(key.token))).toBe('unauthorized');
    expect(troubles).toMatchObject([{ message: expect.stringContaining('gone back in time') }]);

    clock.now += 2 * DAY;
    expect(await store.sweep(RARELY)).toMatchObject({ purged: 0, failures: [{ code: 'unavailable' }] });
    expect(await refusal(admin.removeTenant(id, { force: true, overrideHolds: true }))).toBe('unavailable');
    await store.recovery.finishRestore({ actor: 'cli', lookIn: [folder] });
    expect(await admin.purgeNow(id)).toEqual({ purged: 1 });
  });
});

test.skipIf(process.platform === 'win32')('a journal that is deleted under a running store is made anew', async () => {
  const { tenant, folder, backUp, restore } = await withJournal('SQLite');
  const [first, second] = [await tenant.create(vcon()), await tenant.create(vcon())];
  await backUp();
  await tenant.hold(first.uuid);
  for (const name of readdirSync(folder)) rmSync(join(folder, name));
  await tenant.hold(second.uuid);
  expect(await restore()).toMatchObject({ reapplied: { holds: 2 }, warnings: [] });
});

test('a restore brings back a longer default, never a shorter period, and many purges', async () => {
  const { admin, id, tenant, clock, backUp, restore } = await withJournal('SQLite', { retentionDefault: '0d' });
  const other = await admin.createTenant({ name: 'other', retention: '7y' });
  const stored = await Promise.all(Array.from({ length: 520 }, () => tenant.create(vcon())));
  await admin.setRetention(id, '1d');
  await backUp();
  await Promise.all(stored.map(({ uuid }) => tenant.delete(uuid)));
  await admin.setRetention(id, '0d');
  expect(await admin.purgeNow(id)).toEqual({ purged: 520 });
  clock.now += 1;
  await admin.setRetention(other.id, '7m');
  await admin.setDefaultRetention('10y');
  expect((await restore()).reapplied).toMatchObject({ periods: 1, purges: 520 });
});
