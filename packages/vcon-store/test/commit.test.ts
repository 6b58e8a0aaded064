import { expect, onTestFinished, test } from 'vitest';
import { openDriver } from '../src/db/location.ts';
import {
  ACTOR,
  arrange,
  DAY,
  emptyDatabase,
  expectStored,
  onEachDatabase,
  records,
  refusal,
  refuseRows,
  summary,
  vcon,
} from './support.ts';

const oneWinner = (losers) => ['not refused', ...Array(5).fill(losers)].sort();

onEachDatabase('committing', (kind) => {
  test('writes, reads, refusals and counts that are ready together share one commit', async () => {
    const { tenant, store } = await arrange(kind);
    const { uuid } = await tenant.create(vcon());
    const before = store.totals.commits;
    await Promise.all([
      ...Array.from({ length: 8 }, () => [
        tenant.create(vcon()),
        tenant.audit.count({ action: 'mcp', status: 200 }),
      ]).flat(),
      tenant.read(uuid),
      refusal(tenant.read(vcon().uuid)),
      store.admin('cli').audit.record({ action: 'openapi', status: 200 }),
    ]);
    expect(store.totals.commits - before).toBe(1);
    expect(await records(tenant.audit, { action: 'mcp' })).toMatchObject([{ count: 8 }]);
  });

  test('a query beside a transaction sees none of it until it is committed', async () => {
    const driver = await openDriver(await emptyDatabase(kind));
    onTestFinished(() => driver.close());
    await driver.transaction((session) => session.script('CREATE TABLE notes (text TEXT)'));
    await driver.transaction(async (session) => {
      await session.query("INSERT INTO notes VALUES ('draft')");
      expect(await driver.query('SELECT text FROM notes')).toEqual([]);
    });
    expect(await driver.query('SELECT text FROM notes')).toEqual([{ text: 'draft' }]);
  });

  test('work whose record cannot be written is not done, and its neighbours are', async () => {
    const { tenant, sql } = await arrange(kind);
    const [before, doomed, after] = [vcon(), vcon(), vcon()];
    const { version } = await tenant.create(doomed);
    const repair = await refuseRows(kind, sql, 'INSERT', 'audit', `target = '${doomed.uuid}'`);
    const batch = [tenant.create(before), tenant.replace(vcon('new', doomed.uuid), version), tenant.create(after)];
    expect(await Promise.all(batch.map(refusal))).toEqual(['not refused', 'audit-failed', 'not refused']);
    for (const operation of ['read', 'delete', 'restore']) {
      expect(await refusal(tenant[operation](doomed.uuid))).toBe('audit-failed');
    }
    await repair();
    expect(await summary(tenant.audit)).toEqual(['create 201', 'create 201', 'create 201']);
    for (const call of [before, doomed, after]) await expectStored(tenant, call);
  });

  test('counts rise in place within their minute, and never merge into a one-row record', async () => {
    const { tenant, clock } = await arrange(kind);
    const event = { action: 'mcp', status: 200 };
    await tenant.audit.record(event);
    for (const seconds of [10, 20, 30, -5]) {
      clock.now += seconds * 1000;
      await tenant.audit.count(event);
      await tenant.audit.count({ ...event, status: 403 }, 2);
    }
    expect((await records(tenant.audit)).map((r) => [r.seq, r.at.slice(11), r.status, r.count])).toEqual([
      [1, '12:00:00Z', 200, 1],
      [2, '12:00:00Z', 200, 2],
      [3, '12:00:00Z', 403, 4],
      [4, '12:01:00Z', 200, 2],
      [5, '12:01:00Z', 403, 4],
    ]);
  });

  test('a refusal goes to the admin log when its own does not open', async () => {
    const { tenant, admin, id } = await arrange(kind);
    await admin.removeTenant(id);
    await tenant.audit.record({ action: 'read', status: 403 });
    expect(await summary(admin.audit, { actor: ACTOR })).toEqual(['read 403']);
    expect(await refusal(tenant.audit.record({ action: 'key_info', status: 200 }))).toBe('unavailable');
  });

  test('the log is read in pages and filtered, and a read follows its own page', async () => {
    const { tenant, clock } = await arrange(kind);
    const { uuid } = await tenant.create(vcon());
    await Promise.all(Array.from({ length: 1200 }, () => tenant.audit.record({ action: 'openapi', status: 200 })));
    clock.now += 1000;
    await tenant.read(uuid);
    const seqs = async (query) => (await tenant.audit.read(query)).map((record) => record.seq);
    expect(await seqs({ limit: 10_000 })).toEqual(Array.from({ length: 1202 }, (_, index) => index + 1));
    expect(await seqs({ after: 1201 })).toEqual([1202, 1203]);
    expect(await seqs({ target: uuid })).toEqual([1, 1202]);
    expect(await seqs({ target: uuid, since: '2026-10-25T12:00:01Z' })).toEqual([1202]);
    expect(await seqs({ action: 'openapi', actor: ACTOR, limit: 2 })).toEqual([2, 3]);
    expect(await seqs({ newestFirst: true, before: 1202, limit: 1100 })).toEqual(
      Array.from({ length: 1100 }, (_, index) => 1201 - index),
    );
    expect(await seqs({ newestFirst: true, target: uuid })).toEqual([1202, 1]);
    expect(await seqs({ actor: 'cli' })).toEqual([]);
    expect(await seqs({ after: 2 ** 64 })).toEqual([]);
    for (const query of [{ limit: 0 }, { after: -1 }, { until: 'now' }, { actor: '\0' }]) {
      expect(await refusal(tenant.audit.read(query))).toBe('bad-query');
    }
  });

  test('of writers racing through two stores exactly one wins, and a follower misses no record', async () => {
    const { tenant, open, id } = await arrange(kind);
    const racers = [tenant, (await open()).tenant(id, ACTOR)];
    const race = (write) => Promise.all(Array.from({ length: 6 }, (_, n) => refusal(write(racers[n % 2], n))));
    let racing = true;
    const followed = [];
    const following = (async () => {
      for (let last = false; !last; await new Promise(setImmediate)) {
        last = !racing;
        followed.push(...(await records(tenant.audit, { after: followed.at(-1)?.seq ?? 0 })));
      }
    })();

    const rounds = Array.from({ length: 10 }, async () => {
      const { uuid } = vcon();
      const creates = await race((racer, n) => racer.create(vcon(`create ${n}`, uuid)));
      expect(creates.toSorted()).toEqual(oneWinner('conflict'));
      const { version } = await tenant.read(uuid);
      const replaces = await race((racer, n) => racer.replace(vcon(`replace ${n}`, uuid), version));
      expect(replaces.toSorted()).toEqual(oneWinner('precondition-failed'));
      await expectStored(tenant, vcon(`replace ${replaces.indexOf('not refused')}`, uuid));
      await race((racer) => racer.audit.count({ action: 'mcp', status: 200 }));
    });
    await Promise.all(rounds).finally(() => {
      racing = false;
    });
    await following;
    expect(followed.map((record) => record.seq)).toEqual(Array.from({ length: 141 }, (_, index) => index + 1));
    expect(await records(tenant.audit, { action: 'mcp' })).toMatchObject([{ count: 60 }]);
  });

  test('one store sweeps at a time, and a hold that races the sweep is either refused or honoured', async () => {
    const { tenant, store, open, id, clock } = await arrange(kind, { retentionDefault: '1d' });
    const other = await open();
    const uuids = (await Promise.all(Array.from({ length: 200 }, () => tenant.create(vcon())))).map((v) => v.uuid);
    await Promise.all(uuids.map((uuid) => tenant.delete(uuid)));
    clock.now += DAY;

    const sweeps = Promise.all([store.sweep(), other.sweep()]);
    const holds = [];
    for (const uuid of uuids.toReversed()) holds.unshift(await refusal(other.tenant(id, ACTOR).hold(uuid)));
    expect((await sweeps).map((sweep) => sweep.swept).sort()).toEqual([false, true]);
    const kept = await Promise.all(uuids.map((uuid) => refusal(tenant.legalRead(uuid))));
    expect(kept).toEqual(holds);
    expect(new Set(holds)).toEqual(new Set(['not refused', 'gone']));
  });
});
