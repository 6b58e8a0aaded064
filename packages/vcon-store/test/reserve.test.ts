import { statfsSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { SqliteReserve } from '../src/db/sqlite-reserve.ts';
import { temporaryFolder } from './support.ts';

vi.mock('node:fs', async (original) => ({ ...(await original()), statfsSync: vi.fn() }));

test('a disk with ample room is measured once a second, and a tight one for each commit', () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const reserve = new SqliteReserve(temporaryFolder());
  function measurementsWith(freeMiB) {
    statfsSync.mockReset().mockReturnValue({ bavail: freeMiB, blocks: 100_000, bsize: 2 ** 20 });
    for (let commit = 0; commit < 5; commit++) reserve.isNeeded();
    vi.advanceTimersByTime(1000);
    return statfsSync.mock.calls.length;
  }
  expect([measurementsWith(50_000), measurementsWith(500)]).toEqual([1, 5]);
});
