import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { MemoryBudget, Reservation } from '../src/index.ts';
import { hasS3, startS3, startStallingProxy } from '../src/testing/index.ts';
import { ACTOR, arrange, refusal, vcon } from './support.ts';

test.skipIf(!hasS3())(
  'a stalled read holds up only its own search, and is dropped when that client leaves',
  { timeout: 90_000 },
  async () => {
    const server = await startS3();
    onTestFinished(() => server.remove());
    const bucket = server.emptyPrefix();
    const proxy = await startStallingProxy(bucket.endpoint ?? '');
    onTestFinished(() => proxy.close());
    const { store, admin, id } = await arrange('SQLite', {
      s3: { ...bucket, endpoint: proxy.url, timeoutSeconds: 600 },
    });
    const { id: otherId } = await admin.createTenant({ name: 'other' });
    const budget = new MemoryBudget({ bytes: 2 ** 26, waitSeconds: 600 });
    const search = async (tenant: string, signal?: AbortSignal) => {
      const scope = { signal, memory: new Reservation(budget, tenant, signal) };
      return (await store.tenant(tenant, ACTOR, scope).searchMasked({ query: 'refund' })).vcons;
    };
    for (const tenant of [id, otherId]) await store.tenant(tenant, ACTOR).create(vcon('a refund '.repeat(40_000)));

    const connection = new AbortController();
    const stalling = proxy.stallNextRead(id);
    const stalled = refusal(search(id, connection.signal));
    const dropped = once(await stalling, 'close');
    expect(await search(otherId)).toHaveLength(1);
    expect(await search(id)).toHaveLength(1);

    const left = new Error('The client left.');
    connection.abort(left);
    expect(await stalled).toBe(left);
    await dropped;
    expect(budget.work.held).toBe(0);
  },
);
