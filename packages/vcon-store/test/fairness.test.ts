import { randomBytes } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import pg from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { GroupCommit } from '../src/commit/group.ts';
import { openDriver } from '../src/db/location.ts';
import { tenantNumber } from '../src/ids.ts';
import { KeyedMutex, Mutex } from '../src/mutex.ts';
import { ChunkTable } from '../src/objects/chunk-table.ts';
import { yieldIfDue } from '../src/scheduler.ts';
import { hasPostgres } from '../src/testing/index.ts';
import { ACTOR, arrange, emptyDatabase, expectStored, onEachDatabase, refusal, summary, vcon } from './support.ts';

const LEFT = new Error('The client left.');
const times = <T>(count: number, make: (index: number) => T) => Array.from({ length: count }, (_, n) => make(n));

async function twoTenants(kind, options = {}) {
  const arranged = await arrange(kind, options);
  const { id: otherId } = await arranged.admin.createTenant({ name: 'other' });
  /** The first tenant, for a client that can leave. */
  const client = () => {
    const connection = new AbortController();
    const tenant = arranged.store.tenant(arranged.id, ACTOR, { signal: connection.signal });
    return { tenant, leave: () => connection.abort(LEFT) };
  };
  return { ...arranged, other: arranged.store.tenant(otherId, ACTOR), client };
}

const lengthenLog = (tenant, records: number) =>
  Promise.all(times(records, () => tenant.audit.record({ action: 'read', status: 200 })));

/** Counts the promises that have settled. */
function watch(promises: Promise<unknown>[]) {
  const watched = { settled: 0, all: Promise.all(promises.map((p) => refusal(p).finally(() => watched.settled++))) };
  return watched;
}

onEachDatabase('sharing a store', (kind) => {
  test('a verification stops when its client leaves, and those that wait behind it never start', async () => {
    const { tenant, client } = await twoTenants(kind);
    await lengthenLog(tenant, 2000);
    const clients = times(20, client);
    const onProgress = vi.fn(() => {
      for (const { leave } of clients) leave();
    });
    const outcomes = await Promise.all(clients.map(({ tenant }) => refusal(tenant.audit.verify({ onProgress }))));
    expect(outcomes).toEqual(times(20, () => LEFT));
    expect(onProgress).toHaveBeenCalledOnce();
    expect(await tenant.audit.verify()).toMatchObject({ intact: true, records: 2000 });
  });

  test("one tenant's verifications do not hold up another's", async () => {
    const { tenant, other } = await twoTenants(kind);
    await lengthenLog(tenant, 1000);
    const flood = watch(times(20, () => tenant.audit.verify()));
    expect(await other.audit.verify()).toMatchObject({ intact: true });
    expect(flood.settled).toBeLessThan(10);
    expect(new Set(await flood.all)).toEqual(new Set(['not refused']));
  });

  test('searches, listings and audit reads stop when their client leaves, and show nothing', async () => {
    const { tenant, client } = await twoTenants(kind);
    await Promise.all(times(40, () => tenant.create(vcon())));
    const { tenant: leaving, leave } = client();
    const work = watch([
      leaving.search({ query: 'absent' }),
      leaving.searchMasked({ query: 'absent' }),
      leaving.list(),
      leaving.legalList({ party: 'Ana' }),
      leaving.audit.read(),
      leaving.audit.activity(),
      leaving.audit.export().next(),
    ]);
    leave();
    expect(await work.all).toEqual(times(7, () => LEFT));
    expect(await summary(tenant.audit, { after: 40 })).toEqual([]);
  });

  test('a long page, though read in several queries, has each vCon once and in order', async () => {
    const { tenant } = await twoTenants(kind);
    const stored = await Promise.all(times(300, () => tenant.create(vcon())));
    const newestFirst = stored
      .map(({ uuid }) => uuid)
      .sort()
      .reverse();
    await Promise.all(newestFirst.map((uuid) => tenant.hold(uuid)));
    for (const list of ['list', 'legalList']) {
      const first = await tenant[list]({ limit: 256 });
      const second = await tenant[list]({ limit: 256, cursor: first.next });
      expect([first.vcons.length, second.next]).toEqual([256, null]);
      expect([...first.vcons, ...second.vcons].map(({ uuid }) => uuid)).toEqual(newestFirst);
    }
  });

  test('an export stops when its client leaves, and stays on record as one that failed', async () => {
    const { tenant, client } = await twoTenants(kind);
    await Promise.all(times(40, () => tenant.create(vcon())));
    const { tenant: leaving, leave } = client();
    let exported = 0;
    const exporting = leaving.export({}, async ({ versions }) => {
      for await (const _version of versions) if (++exported === 1) leave();
    });
    expect(await refusal(exporting)).toBe(LEFT);
    expect(exported).toBeLessThan(40);
    expect(await summary(tenant.audit, { after: 40 })).toEqual(['export 200', 'export 500']);
  });

  test("200 searches hold few bodies at once, and another tenant's requests overtake them", async () => {
    const { tenant, other } = await twoTenants(kind);
    await Promise.all(times(16, () => tenant.create(vcon(randomBytes(12_000).toString('base64')))));
    const call = vcon('refund');
    await other.create(call);

    const driver = await openDriver(await emptyDatabase(kind));
    onTestFinished(() => driver.close());
    const { query } = Object.getPrototypeOf(driver);
    let loads = 0;
    let mostHeld = 0;
    const spy = vi.spyOn(Object.getPrototypeOf(driver), 'query').mockImplementation(function (this, text, ...rest) {
      if (String(text).includes('AS wanted')) mostHeld = Math.max(mostHeld, ++loads - flood.settled);
      return query.call(this, text, ...rest);
    });
    onTestFinished(() => spy.mockRestore());

    const flood = watch(times(200, () => tenant.search({ query: 'absent' })));
    await vi.waitFor(() => expect(loads).toBeGreaterThan(0), { interval: 1, timeout: 20_000 });
    await expectStored(other, call);
    expect((await other.list()).vcons).toHaveLength(1);
    expect((await (await other.search({ query: 'refund' })).reveal()).vcons).toHaveLength(1);
    expect(flood.settled).toBeLessThan(100);
    expect(new Set(await flood.all)).toEqual(new Set(['not refused']));
    expect(mostHeld).toBeLessThan(10);
  });
});

describe.skipIf(!hasPostgres())("a frozen server that holds one tenant's lock", () => {
  async function frozen(settings = {}) {
    const { postgres } = await emptyDatabase('PostgreSQL');
    const arranged = await twoTenants('PostgreSQL', { database: { postgres: { ...postgres, max: 4, ...settings } } });
    const holder = new pg.Client(postgres);
    await holder.connect();
    onTestFinished(() => holder.end());
    await holder.query(`BEGIN; SELECT FROM tenants WHERE tenant = ${tenantNumber(arranged.id)} FOR UPDATE`);
    return { ...arranged, thaw: () => holder.query('ROLLBACK') };
  }

  test("delays only that tenant's requests, which succeed once it lets go", async () => {
    const { tenant, other, admin, id, thaw } = await frozen();
    const [call, otherCall] = [vcon(), vcon()];
    const stuck = watch([tenant.create(call), tenant.list()]);
    const changes = watch(times(6, () => admin.setSearch(id, 'scan')));
    await other.create(otherCall);
    await expectStored(other, otherCall);
    await admin.createTenant({ name: 'third' });
    expect(stuck.settled + changes.settled).toBe(0);

    await thaw();
    expect(new Set([...(await stuck.all), ...(await changes.all)])).toEqual(new Set(['not refused']));
    await expectStored(tenant, call);
  });

  test("fails only that tenant's requests at the lock timeout", async () => {
    const { tenant, other } = await frozen({ lock_timeout: 200 });
    const batch = [tenant.create(vcon()), other.create(vcon()), tenant.create(vcon())];
    expect(await Promise.all(batch.map(refusal))).toEqual(['unavailable', 'not refused', 'unavailable']);
  });
});

test('tenants take time slices in rotation, however many jobs each has', async () => {
  await new Promise((resolve) => setTimeout(resolve, 5));
  const order: string[] = [];
  await Promise.all([...'aaaabc'].map((tenant) => yieldIfDue({ tenant }).then(() => order.push(tenant))));
  expect(order.join('')).toBe('abcaaa');
});

test('a mutex runs tasks in order, and skips one whose signal aborts while it waits', async () => {
  const mutex = new Mutex();
  const order: string[] = [];
  const leaving = new AbortController();
  const task = (name: string) => async () => {
    order.push(`${name} starts`);
    await nextTurn();
    order.push(`${name} ends`);
    if (name === 'a') throw new Error('failed');
  };
  const all = watch([mutex.run(task('a')), mutex.run(task('b'), leaving.signal), mutex.run(task('c'))]);
  leaving.abort(LEFT);
  expect(await all.all).toEqual([new Error('failed'), LEFT, 'not refused']);
  expect(order).toEqual(['a starts', 'a ends', 'c starts', 'c ends']);

  const keyed = new KeyedMutex();
  order.length = 0;
  await Promise.all([keyed.run('x', task('x1')), keyed.run('x', task('x2')), keyed.run('y', task('y'))]);
  expect(order.indexOf('y starts')).toBeLessThan(order.indexOf('x1 ends'));
  expect(order.indexOf('x2 starts')).toBeGreaterThan(order.indexOf('x1 ends'));
});

describe('sixteen large uploads', () => {
  const MiB = 2 ** 20;
  const start = Buffer.from('{"audio":"');
  const piece = Buffer.alloc(64 * 1024, 'A');

  /** Each sends this much media and then breaks off, so that all of it has to be removed again. */
  const brokenUploads = (tenant, bytes, onPiece = () => {}) =>
    Promise.all(
      times(16, async () => {
        async function* body() {
          yield start;
          for (let sent = 0; sent < bytes; sent += piece.length) {
            // The start of each is read at once, to see whether it is small.
            if (sent >= MiB) onPiece();
            yield piece;
          }
          throw LEFT;
        }
        await expect(tenant.create({ bytes: body() })).rejects.toBe(LEFT);
      }),
    );

  test('share the event loop as one would', async () => {
    const { tenant } = await twoTenants('SQLite');
    const piecesByTurn = [0];
    let isOver = false;
    const flood = brokenUploads(tenant, 2 * MiB, () => piecesByTurn[piecesByTurn.length - 1]++).finally(() => {
      isOver = true;
    });
    for (; !isOver; await nextTurn()) piecesByTurn.push(0);
    await flood;
    expect(Math.max(...piecesByTurn)).toBeLessThan(32);
  });

  test("let another tenant's small store go ahead of their parts", async () => {
    const { id, other } = await twoTenants('SQLite');
    const run = vi.spyOn(GroupCommit.prototype, 'run');
    onTestFinished(() => run.mockRestore());
    await other.create(vcon());
    const group = run.mock.contexts[0] as GroupCommit;
    let committed = 0;
    const parts = times(16, () => group.run({ tenant: id, weight: 2 * MiB, decide: () => committed++ }));
    await other.create(vcon());
    expect(committed).toBeLessThan(8);
    await Promise.all(parts);
  });

  test('that fail are removed one part at a time, so that no write queues behind them all', async () => {
    const { tenant, sql } = await twoTenants('SQLite');
    const { remove } = ChunkTable.prototype;
    let [running, most] = [0, 0];
    const spy = vi.spyOn(ChunkTable.prototype, 'remove').mockImplementation(function (this: ChunkTable, name) {
      most = Math.max(most, ++running);
      return remove.call(this, name).finally(() => running--);
    });
    onTestFinished(() => spy.mockRestore());
    await brokenUploads(tenant, 5 * MiB);
    expect(most).toBe(1);
    expect(await sql('SELECT 1 FROM chunks')).toEqual([]);
  });
});
