import { expect, onTestFinished, test } from 'vitest';
import { openContext } from '../src/open.ts';
import { observeClock } from '../src/retention/brakes.ts';
import { purgeTenant } from '../src/vcons/purge.ts';
import { ACTOR, arrange, DAY, onEachDatabase, RARELY, refusal, vcon } from './support.ts';

const YEAR = 366 * DAY;

onEachDatabase('the wait before a purge', (kind) => {
  /** A tenant that keeps for seven years, and has a vCon that was deleted a year ago. */
  async function aged() {
    const arranged = await arrange(kind);
    const { tenant, store, clock } = arranged;
    await tenant.delete((await tenant.create(vcon())).uuid);
    clock.now += YEAR;
    await store.sweep(RARELY);
    /** Sweeps once a day, and says on which day something was purged. */
    async function daysUntilPurge(most = 20) {
      for (let day = 0; day <= most; day++, clock.now += DAY) if ((await store.sweep()).purged > 0) return day;
      return 'never';
    }
    return { ...arranged, daysUntilPurge };
  }

  test('is seven days after a jump, which a second jump does not cut short', async () => {
    const { store, clock, daysUntilPurge } = await aged();
    clock.now += 8 * YEAR;
    await store.sweep();
    clock.now += 8 * YEAR;
    expect(await daysUntilPurge()).toBe(7);
  });

  test.each([
    ['ahead', 8 * YEAR],
    ['back', -30 * DAY],
  ])('for a shorter period survives the clock going %s', async (_, jump) => {
    const { admin, id, clock, daysUntilPurge } = await aged();
    await admin.setRetention(id, '7m');
    clock.now += jump;
    expect(await daysUntilPurge()).toBe(7);
  });

  test.each([
    ['behind', -YEAR],
    ['ahead', YEAR],
  ])('is seven days though the clock of whoever shortened the period is %s', async (_, error) => {
    const { open, id, clock, daysUntilPurge } = await aged();
    await (await open({ clock: () => clock.now + error })).admin('cli').setRetention(id, '7m');
    expect(await daysUntilPurge()).toBe(7);
  });

  test('never ends for a server that is ahead while another is right', async () => {
    const { store, open, clock } = await aged();
    const ahead = await open({ clock: () => clock.now + 8 * YEAR });
    for (let day = 0; day < 10; day++, clock.now += DAY) {
      expect([(await ahead.sweep()).purged, (await store.sweep()).purged]).toEqual([0, 0]);
    }
  });

  test('holds when a server with the right time sweeps in the middle of the sweep of one that is ahead', async () => {
    const { options, id, clock } = await aged();
    const contextAt = async (time) => (await openContext({ ...options, clock: () => time })).context;
    const [ahead, right] = [await contextAt(clock.now + 8 * YEAR), await contextAt(clock.now)];
    for (const { driver } of [ahead, right]) onTestFinished(() => driver.close());
    const observe = ({ group }) => group.run({ tenant: id, decide: (tenantTx) => observeClock(tenantTx, 0) });
    const { now, isDue } = await observe(ahead);
    await observe(right);
    expect(await purgeTenant({ ...ahead, tenant: id, actor: 'sweep' }, isDue, now)).toBe(0);
  });

  test('is skipped by purge now only for a jump that a sweep has seen', async () => {
    const { store, admin, id, clock } = await aged();
    clock.now += 8 * YEAR;
    expect([await store.waiting(), await admin.purgeNow(id)]).toEqual([[], { purged: 0 }]);
    await store.sweep();
    expect(await admin.purgeNow(id)).toEqual({ purged: 1 });
  });

  test('does not apply to the period of a tenant that never had a vCon', async () => {
    const { admin, id, tenant } = await arrange(kind);
    await admin.setRetention(id, '0d');
    const { uuid } = await tenant.create(vcon());
    await tenant.delete(uuid);
    expect(await refusal(tenant.versions(uuid))).toBe('gone');
  });

  test('ends for a server that is off every weekend', async () => {
    const { admin, id, clock, daysUntilPurge } = await aged();
    await admin.setRetention(id, '7m');
    expect(await daysUntilPurge(4)).toBe('never');
    clock.now += 2 * DAY;
    expect(await daysUntilPurge(4)).toBe(2);
  });

  test('holds for a delete by a server that is a little ahead, long after the clock was put back', async () => {
    const { store, open, admin, id, tenant, clock, daysUntilPurge } = await aged();
    await admin.setRetention(id, '1d');
    await admin.purgeNow(id);
    const { uuid } = await tenant.create(vcon());
    for (const jump of [8 * YEAR, -8 * YEAR]) {
      clock.now += jump;
      await store.sweep();
    }
    expect(await daysUntilPurge(10)).toBe('never');
    await (await open({ clock: () => clock.now + 5000 })).tenant(id, ACTOR).delete(uuid);
    expect(await daysUntilPurge()).toBe(8);
  });
});

onEachDatabase('several holds', (kind) => {
  test('are each vouched for by the log', async () => {
    const { tenant, sql } = await arrange(kind);
    const { uuid } = await tenant.create(vcon());
    const [first, second] = await Promise.all([tenant.hold(uuid, 'first'), tenant.hold(uuid, 'second')]);
    await tenant.release(uuid, (await tenant.hold(uuid)).hold);
    expect((await tenant.holds(uuid)).map(({ id }) => id)).toEqual([first.hold, second.hold]);
    expect(await tenant.audit.verify()).toMatchObject({ intact: true });

    await sql('DELETE FROM holds WHERE id = $1', second.hold);
    expect((await tenant.audit.verify()).fault).toMatchObject({ kind: 'undone', seq: 3 });
    await sql('UPDATE audit SET detail = NULL WHERE seq = 3 AND tenant > 0');
    expect((await tenant.audit.verify()).fault).toMatchObject({ kind: 'changed', seq: 3 });
  });
});
