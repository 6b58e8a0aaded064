import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ACTOR, arrange, DAY, onEachDatabase, RARELY, records, refusal, vcon } from './support.ts';

const UUIDS = [1, 2, 3].map((n) => `00000000-0000-4000-8000-00000000000${n}`);

/** The rules of one tenant, said as plainly as possible. A refusal is thrown as its slug. */
class Model {
  vcons = new Map();
  days = 3;
  purges = 0;
  /** Each former period, and until when it still applies. */
  former = [];

  kept(uuid) {
    const found = this.vcons.get(uuid);
    if (!found) throw 'not-found';
    if (found.versions.length === 0) throw 'gone';
    return found;
  }

  current(uuid) {
    const latest = this.kept(uuid).versions.at(-1);
    if (latest.hidden) throw 'gone';
    return latest;
  }

  create({ uuid, body, now }) {
    if (!this.vcons.has(uuid)) this.vcons.set(uuid, { held: false, versions: [{ body, at: now }] });
    else if (this.current(uuid).body !== body) throw 'conflict';
  }

  replace({ uuid, body, now, stale }) {
    const current = this.current(uuid);
    if (current.body === 'signed') throw 'immutable';
    if (stale) throw 'precondition-failed';
    current.hidden = now;
    this.kept(uuid).versions.push({ body, at: now });
  }

  ingest(step) {
    if (!this.vcons.has(step.uuid)) this.create(step);
    else if (!this.kept(step.uuid).versions.some((v) => v.body === step.body)) this.replace({ ...step, stale: false });
  }

  delete({ uuid, now }) {
    if (!this.vcons.has(uuid)) throw 'not-found';
    for (const version of this.vcons.get(uuid).versions) version.hidden ||= now;
    if (this.days === 0) this.purge(now, [this.vcons.get(uuid)]);
  }

  restore({ uuid }) {
    const latest = this.kept(uuid).versions.at(-1);
    if (!latest.hidden) throw 'not-deleted';
    latest.hidden = false;
  }

  hold({ uuid }) {
    this.kept(uuid).held = true;
  }

  release({ uuid, now }) {
    const found = this.kept(uuid);
    if (found.held) found.released = now;
    found.held = false;
  }

  retain(days, now) {
    if (days !== this.days && this.vcons.size > 0) this.former.push({ days: this.days, until: now + 7 * DAY });
    this.days = days;
  }

  isDue({ at, hidden }, { released }, days, now) {
    const wasOverdueWhenHidden = days > 0 && at + days * DAY <= hidden;
    if (wasOverdueWhenHidden && now < hidden + 7 * DAY) return false;
    if (released >= hidden && now < released + 7 * DAY) return false;
    return now >= at + days * DAY;
  }

  read({ uuid }) {
    this.current(uuid);
  }

  purge(now, vcons = [...this.vcons.values()]) {
    for (const found of vcons.filter(({ held }) => !held)) {
      const staying = found.versions.filter((version) => {
        const periods = [this, ...this.former.filter(({ until }) => now < until)];
        return !version.hidden || !periods.every(({ days }) => this.isDue(version, found, days, now));
      });
      this.purges += found.versions.length - staying.length;
      found.versions = staying;
    }
  }
}

function outcomeOf(action) {
  try {
    action();
    return 'not refused';
  } catch (slug) {
    return slug;
  }
}

async function perform(tenant, { operation, uuid, body, stale }) {
  const sent = vcon(body, uuid, body === 'signed' ? 'signed' : 'unsigned');
  if (operation === 'create' || operation === 'ingest') return tenant[operation](sent);
  if (operation !== 'replace') return tenant[operation](uuid);
  const current = (await tenant.list()).vcons.find((row) => row.uuid === uuid);
  return tenant.replace(sent, (!stale && current?.version) || 'f'.repeat(32));
}

async function expectAgreement(tenant, model) {
  for (const uuid of UUIDS) {
    const outcome = outcomeOf(() => model.kept(uuid));
    expect(await refusal(tenant.versions(uuid))).toBe(outcome);
    if (outcome !== 'not refused') continue;
    const actual = (await tenant.versions(uuid)).map(async ({ version, current, stored_at }) => {
      const bytes = await (await tenant.legalRead(uuid, { version })).bytes();
      return [
        JSON.parse(bytes).subject ?? ('signatures' in JSON.parse(bytes) && 'signed'),
        Date.parse(stored_at),
        current,
      ];
    });
    expect(await Promise.all(actual)).toEqual(model.kept(uuid).versions.map((v) => [v.body, v.at, !v.hidden]));
  }
  const live = UUIDS.filter((uuid) => outcomeOf(() => model.current(uuid)) === 'not refused');
  expect((await tenant.list()).vcons.map((row) => row.uuid).sort()).toEqual(live);
  expect(await records(tenant.audit, { action: 'purge' })).toHaveLength(model.purges);
}

const VCON_OPERATIONS = ['create', 'replace', 'replace', 'ingest', 'delete', 'restore', 'hold', 'release', 'read'];

const step = fc.record({
  operation: fc.constantFrom(...VCON_OPERATIONS, 'wait', 'wait', 'sweep', 'retain'),
  who: fc.constantFrom(0, 1),
  uuid: fc.constantFrom(...UUIDS),
  body: fc.constantFrom('a', 'b', 'c', 'd', 'e', 'signed'),
  stale: fc.constantFrom(false, false, false, true),
  days: fc.integer({ min: 0, max: 4 }),
});

onEachDatabase('any sequence of operations over two tenants', (kind) => {
  test('agrees with a model of the rules', async () => {
    const { store, admin, clock } = await arrange(kind, { retentionDefault: '3d' });
    const outcomes = new Set();
    let tenantsMade = 0;

    const property = fc.asyncProperty(fc.array(step, { minLength: 70, maxLength: 110 }), async (steps) => {
      const made = [
        await admin.createTenant({ name: `${tenantsMade++}` }),
        await admin.createTenant({ name: `${tenantsMade++}` }),
      ];
      const sides = made.map(({ id }) => ({ id, tenant: store.tenant(id, ACTOR), model: new Model() }));
      for (const next of steps) {
        const { id, tenant, model } = sides[next.who];
        if (next.operation === 'wait') {
          clock.now += next.days * DAY;
        } else if (next.operation === 'retain') {
          model.retain(next.days, clock.now);
          await admin.setRetention(id, `${next.days}d`);
        } else if (next.operation === 'sweep') {
          for (const side of sides) side.model.purge(clock.now);
          expect((await store.sweep(RARELY)).failures).toEqual([]);
          await expectAgreement(tenant, model);
        } else {
          const expected = outcomeOf(() => model[next.operation]({ ...next, now: clock.now }));
          expect(await refusal(perform(tenant, next))).toBe(expected);
          outcomes.add(expected);
        }
      }
      for (const { id, tenant, model } of sides) {
        await expectAgreement(tenant, model);
        expect(await tenant.audit.verify()).toMatchObject({ intact: true });
        await admin.removeTenant(id, { force: true, overrideHolds: true });
      }
    });
    await fc.assert(property, { seed: 20_261_025, numRuns: 5, endOnFailure: true });
    expect([...outcomes].sort().join()).toBe(
      'conflict,gone,immutable,not refused,not-deleted,not-found,precondition-failed',
    );
  });
});
