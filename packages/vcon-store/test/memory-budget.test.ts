import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { CapacityError, MemoryBudget, Reservation, SMALL_BYTES } from '../src/memory/budget.ts';
import { FairSemaphore } from '../src/memory/fair-semaphore.ts';

const MiB = 2 ** 20;

test('each tenant gets half of what the others leave', () => {
  const semaphore = new FairSemaphore(64);
  const heldAfter = (tenant) => {
    for (let count = 0; count < 100; count++) void semaphore.acquire(tenant, 1);
    return semaphore.held;
  };
  expect(['a', 'b', 'c'].map(heldAfter)).toEqual([32, 48, 56]);
});

test('a newcomer waits one turn of each other tenant, not for their queues', async () => {
  const semaphore = new FairSemaphore(2);
  const order = [];
  const run = async (tenant) => {
    const release = await semaphore.acquire(tenant, 1000);
    order.push(tenant);
    await nextTurn();
    release();
  };
  await Promise.all([...'aaaabbbbc'].map(run));
  expect(order.join('')).toBe('ababcabab');
  expect([semaphore.held, semaphore.waiting]).toEqual([0, 0]);
});

test('a wait ends when its client leaves or at the time limit, and small sizes never wait', async () => {
  const budget = new MemoryBudget({ bytes: 2 * MiB, waitSeconds: 0.05 });
  const holder = new Reservation(budget, 'a');
  await holder.buffer(100 * MiB);
  const client = new AbortController();
  const leaving = new Reservation(budget, 'a', client.signal).buffer(MiB);
  client.abort(new Error('left'));
  await expect(leaving).rejects.toThrow('left');
  await expect(new Reservation(budget, 'a').buffer(MiB)).rejects.toThrow(CapacityError);
  await new Reservation(budget, 'a').buffer(SMALL_BYTES);

  expect([budget.inFlight, budget.waiting]).toEqual([MiB, 0]);
  holder.release();
  holder.release();
  expect(budget.inFlight).toBe(0);
});

test('work that fails gives its memory back', async () => {
  const budget = new MemoryBudget({ bytes: MiB, waitSeconds: 1 });
  const failing = new Reservation(budget, 'a').during(MiB, () => Promise.reject(new Error(`${budget.work.held}`)));
  await expect(failing).rejects.toThrow(`${MiB}`);
  expect(budget.work.held).toBe(0);
});
