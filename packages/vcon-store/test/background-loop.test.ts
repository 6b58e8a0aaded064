import { once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { startLoop } from '../src/background-loop.ts';

test('a loop goes on after a step that fails, and stopping waits for the step under way', async () => {
  const events: string[] = [];
  const loop = startLoop(
    async (signal) => {
      if (events.length === 0) throw new Error('failed');
      events.push('started');
      await once(signal, 'abort');
      events.push('ended');
      throw signal.reason;
    },
    { intervalMs: 1, onError: (error) => events.push(String(error)) },
  );
  await vi.waitFor(() => expect(events).toContain('started'));
  await loop.stop();
  expect(events).toEqual(['Error: failed', 'started', 'ended']);
});

test('a step can shorten the next wait, and a loop stopped during its delay runs none', async () => {
  const [eager, delayed] = [vi.fn(async () => 1), vi.fn(async () => 1)];
  const loops = [startLoop(eager, { intervalMs: 1e9 }), startLoop(delayed, { intervalMs: 1, delayMs: 1e9 })];
  await vi.waitFor(() => expect(eager.mock.calls.length).toBeGreaterThan(2));
  await Promise.all(loops.map((loop) => loop.stop()));
  expect(delayed).not.toHaveBeenCalled();
});
