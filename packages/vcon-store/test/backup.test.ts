import { randomBytes } from 'node:crypto';
import { appendFileSync, existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { masterKeyId, restoreBackup, storeExists } from '../src/index.ts';
import { hasPostgres } from '../src/testing/index.ts';
import {
  ACTOR,
  arrange,
  emptyDatabase,
  expectStored,
  filesHolding,
  largeVcon,
  onEachDatabase,
  refusal,
  summary,
  temporaryFolder,
  underLoad,
  vcon,
} from './support.ts';

onEachDatabase('a backup', (kind) => {
  for (const target of ['SQLite', 'PostgreSQL'] as const) {
    test.skipIf(target === 'PostgreSQL' && !hasPostgres())(`taken under load restores into ${target}`, async () => {
      const { tenant, admin, id, open, options } = await arrange(kind, { retentionDefault: '0d' });
      const calls = [largeVcon(600_000), ...Array.from({ length: 40 }, () => vcon())];
      await Promise.all(calls.map((call) => tenant.create(call)));
      const purged = calls.pop();
      await tenant.delete(purged.uuid);
      await tenant.hold(calls[1].uuid, 'subpoena');
      const { token } = await admin.createKey(id, { scopes: ['read'], label: 'reader' });
      const { checkpoint } = await tenant.audit.verify();

      const from = join(temporaryFolder(), 'backup');
      await underLoad(tenant, async () => {
        const backup = await admin.backup(from);
        expect(backup).toMatchObject({ tenants: 1, problems: [], master_key_ids: [masterKeyId(options.masterKey)] });
      });
      expect(readdirSync(from).map((name) => [name, statSync(join(from, name)).mode & 0o777])).toEqual([
        ['backup.json', 0o600],
        ['store.sqlite', 0o600],
      ]);
      expect(filesHolding(from, options.masterKey)).toEqual([]);
      expect(await refusal(admin.backup(from))).toBe('not-empty');

      const restoring = { from, database: await emptyDatabase(target), masterKey: options.masterKey, actor: 'cli' };
      expect((await restoreBackup(restoring)).problems).toEqual([]);
      expect(await refusal(restoreBackup(restoring))).toBe('not-empty');
      const restored = await open({ database: restoring.database });
      const again = restored.tenant((await restored.authenticate(token)).tenant, ACTOR);
      await Promise.all(calls.map((call) => expectStored(again, call)));
      expect(await refusal(again.create(purged))).toBe('gone');
      expect((await again.legalList()).vcons[0].hold_reason).toBe('subpoena');
      await again.create(vcon());
      expect((await again.audit.verify({ checkpoint })).intact).toBe(true);
      expect((await summary(restored.admin('cli').audit)).at(-1)).toBe('backup_restore 200');
    });
  }

  test('that is unfinished, altered, damaged or under another master key restores nothing', async () => {
    const { tenant, admin, options, sql } = await arrange(kind);
    const [altered, damaged, stopped] = ['a', 'b', 'c'].map((name) => join(temporaryFolder(), name));
    await tenant.create(vcon());
    await admin.backup(altered);
    appendFileSync(join(altered, 'store.sqlite'), 'x');
    await sql('UPDATE versions SET body = $1', randomBytes(99));
    await sql("UPDATE audit SET actor = 'nobody' WHERE tenant > 0");
    await admin.backup(damaged);
    await expect(admin.backup(stopped, { signal: AbortSignal.abort() })).rejects.toThrow();
    expect(existsSync(stopped)).toBe(false);

    const restoring = {
      from: damaged,
      database: await emptyDatabase(kind),
      masterKey: options.masterKey,
      actor: 'cli',
    };
    for (const from of [altered, damaged, stopped]) {
      expect(await refusal(restoreBackup({ ...restoring, from }))).toBe('bad-backup');
    }
    await expect(restoreBackup({ ...restoring, masterKey: randomBytes(32) })).rejects.toThrow(
      masterKeyId(options.masterKey),
    );
    expect(await storeExists(restoring.database)).toBe(false);
    expect((await restoreBackup({ ...restoring, allowDamage: true })).problems).toHaveLength(2);
  });
});

onEachDatabase('an export', (kind) => {
  test('sees one instant, in the order of storing even if the clock stepped back', async () => {
    const { tenant, clock } = await arrange(kind, { retentionDefault: '0d' });
    const large = largeVcon(600_000);
    const stored = [{ ...(await tenant.create(large)), at: clock.now }];
    for (const [step, count] of [
      [5000, 1100],
      [-2000, 20],
      [9000, 5],
    ]) {
      clock.now += step;
      const batch = await Promise.all(Array.from({ length: count }, () => tenant.create(vcon())));
      stored.push(...batch.map((row) => ({ ...row, at: clock.now })));
    }
    await tenant.replace(vcon('later', stored[1].uuid), stored[1].version);
    const expected = stored.slice(0, -5).sort((a, b) => a.at - b.at || (a.version < b.version ? -1 : 1));

    await tenant.export({ until: '2026-10-25T12:00:12Z' }, async ({ count, versions, tenant: { name } }) => {
      await tenant.delete(large.uuid);
      const seen = [];
      for await (const version of versions) seen.push(version);
      expect([name, count]).toEqual(['acme', expected.length]);
      expect(seen.map(({ version }) => version)).toEqual(expected.map(({ version }) => version));
      expect(seen.filter(({ current }) => !current)).toMatchObject([{ version: stored[1].version }]);
      expect((await seen[0].bytes()).equals(large.bytes)).toBe(true);
      expect((await seen[1].sealed()).length).toBe(seen[1].size + 29);
    });
    await expect(tenant.export({}, () => Promise.reject(new Error('disk full')))).rejects.toThrow('disk full');
    expect(await summary(tenant.audit, { action: 'export' })).toEqual(['export 200', 'export 200', 'export 500']);
  });
});
