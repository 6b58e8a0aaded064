import { randomUUID } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { ACTOR, arrange, expectStored, largeVcon, onEachDatabase, records, refusal, summary, vcon } from './support.ts';

onEachDatabase('vCons', (kind) => {
  test('come back byte for byte, after a restart too, and each step is on record', async () => {
    const { tenant, store, open, id } = await arrange(kind);
    const call = vcon();
    const { version, outcome } = await tenant.create(call);
    expect(outcome).toBe('created');
    expect(await tenant.create(call)).toEqual({ uuid: call.uuid, version, outcome: 'unchanged' });
    expect(await refusal(tenant.create(vcon('other', call.uuid)))).toBe('conflict');
    await store.close();

    const reopened = (await open()).tenant(id, ACTOR);
    await expectStored(reopened, call);
    await reopened.read(call.uuid, { action: 'read_masked' });
    const common = { actor: ACTOR, at: '2026-10-25T12:00:00Z', count: 1, target: call.uuid };
    expect(await records(reopened.audit)).toEqual([
      { ...common, seq: 1, action: 'create', status: 201, version },
      { ...common, seq: 2, action: 'create', status: 200, version },
      { ...common, seq: 3, action: 'create', status: 409, version: null },
      { ...common, seq: 4, action: 'read', status: 200, version },
      { ...common, seq: 5, action: 'read_masked', status: 200, version },
    ]);
  });

  test('of any size, gzipped or not, are read whole or by any range of their text', async () => {
    const { tenant } = await arrange(kind);
    for (const size of [200, 5000, 500_000, 1_500_000]) {
      for (const gzip of [false, true]) {
        const { bytes: text, ...rest } = largeVcon(size);
        const sent = { ...rest, bytes: gzip ? gzipSync(text, { level: 1 }) : text };
        await tenant.create(sent);
        await expectStored(tenant, sent);
        const opened = await tenant.read(sent.uuid);
        expect([opened.gzip, opened.text.size]).toEqual([gzip, text.length]);
        const end = text.length;
        const ranges = [0, 10, 65_535, 65_537, 131_072, 196_608, end - 3, end + 9, end, end];
        for (let i = 0; i < ranges.length; i += 2) {
          const range = ranges.slice(i, i + 2);
          expect((await opened.text.read(...range)).equals(text.subarray(...range))).toBe(true);
        }
      }
    }
  });

  test('a page of a large one opens only its own chunks, and a refused one leaves none behind', async () => {
    const { tenant, sql } = await arrange(kind);
    const call = largeVcon(1_000_000);
    const { version } = await tenant.create(call);
    expect(await refusal(tenant.create(largeVcon(1_000_000, call.uuid)))).toBe('conflict');
    expect(await sql('SELECT DISTINCT version FROM chunks')).toHaveLength(1);

    await sql('DELETE FROM chunks WHERE chunk <> 2');
    const opened = await tenant.read(call.uuid);
    expect(await opened.text.read(540_000, 540_020)).toEqual(call.bytes.subarray(540_000, 540_020));
    expect(await refusal(opened.bytes())).toBe('damaged');
    expect((await records(tenant.audit)).at(-1)).toMatchObject({ action: 'read', status: 500, version });
  });

  test('list newest first, within bounds, each exactly once while others arrive', async () => {
    const { tenant, clock } = await arrange(kind);
    const uuids = [];
    for (let second = 0; second < 4; second++) {
      const tied = [vcon(), vcon()].sort((a, b) => (a.uuid < b.uuid ? -1 : 1));
      await Promise.all(tied.map((call) => tenant.create(call)));
      uuids.unshift(tied[1].uuid, tied[0].uuid);
      clock.now += 1000.5;
    }
    const listed = async (query) => (await tenant.list(query)).vcons.map((row) => row.uuid);
    const bounds = { since: '2026-10-25T12:00:01.0005Z', until: '2026-10-25T14:00:03.0015+02:00' };
    expect(await listed(bounds)).toEqual(uuids.slice(2, 6));
    expect(await listed({ ...bounds, since: '2026-10-25T12:00:01.000500001Z' })).toEqual(uuids.slice(2, 4));
    expect(await listed({ cursor: (await tenant.list()).cursorAfter(4) })).toEqual(uuids.slice(5));

    const seen = [];
    for (let cursor; cursor !== null; await tenant.create(vcon())) {
      const page = await tenant.list({ limit: 3, cursor });
      seen.push(...page.vcons.map((row) => row.uuid));
      cursor = page.next;
    }
    expect(seen).toEqual(uuids);

    const bad = [
      { limit: 0 },
      { limit: 1001 },
      { cursor: 'x' },
      { since: '2026-10-25' },
      { until: '2263-01-01T00:00:00Z' },
    ];
    for (const query of bad) expect(await refusal(tenant.list(query))).toBe('bad-query');
    expect((await summary(tenant.audit)).at(-1)).toBe('list 400');
  });

  test("another tenant's uuid answers as one that nobody holds", async () => {
    const { tenant, admin, store } = await arrange(kind);
    const call = vcon();
    const { version } = await tenant.create(call);
    const other = store.tenant((await admin.createTenant({ name: 'beta' })).id, ACTOR);
    for (const uuid of [call.uuid, randomUUID()]) {
      for (const operation of ['read', 'legalRead', 'versions', 'delete', 'restore', 'hold', 'release']) {
        expect(await refusal(other[operation](uuid))).toBe('not-found');
      }
      expect(await refusal(other.replace(vcon('new', uuid), version))).toBe('not-found');
    }
    expect((await other.list()).vcons).toEqual([]);
    expect((await other.create(vcon('theirs', call.uuid))).outcome).toBe('created');
    await expectStored(tenant, call);
  });

  test('a swapped body is damaged, and harms no other', async () => {
    const { tenant, sql } = await arrange(kind);
    const [first, second] = [vcon('first'), vcon('other')];
    const { version } = await tenant.create(first);
    await tenant.create(second);
    await sql('UPDATE versions SET body = (SELECT body FROM versions WHERE seq = 2) WHERE seq = 1');
    expect(await refusal(tenant.read(first.uuid))).toBe('damaged');
    expect((await records(tenant.audit)).slice(2)).toMatchObject([{ action: 'read', status: 500, version }]);
    await expectStored(tenant, second);
  });

  test('deleted and held ones are listed for legal work, with reasons and purge dates', async () => {
    const { tenant, clock } = await arrange(kind);
    const [plain, held, deleted] = [vcon('plain'), vcon('held'), vcon('deleted')];
    for (const call of [plain, held, deleted]) {
      await tenant.create(call);
      clock.now += 1000;
    }
    await tenant.hold(held.uuid, 'Müller v. Acme');
    await tenant.delete(deleted.uuid);
    expect((await tenant.legalList()).vcons).toMatchObject([
      { uuid: deleted.uuid, state: 'deleted', deleted_at: '2026-10-25T12:00:03Z', purge_at: '2033-10-25T12:00:02Z' },
      { uuid: held.uuid, state: 'live', held: true, hold_reason: 'Müller v. Acme', purge_at: null },
    ]);
    const listed = async (query) => (await tenant.legalList(query)).vcons.map((row) => row.uuid);
    expect(await listed({ only: 'held' })).toEqual([held.uuid]);
    expect(await listed({ cursor: (await tenant.legalList({ limit: 1 })).next })).toEqual([held.uuid]);
    await tenant.release(held.uuid);
    expect(await listed({})).toEqual([deleted.uuid]);
  });
});
