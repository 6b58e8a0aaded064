import { randomUUID } from 'node:crypto';
import { PassThrough } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { serverLog } from '../src/log.ts';

async function linesOf(settings, write, output = new PassThrough()) {
  write(serverLog({ level: 'info', ...settings }, output));
  await nextTurn();
  return String(output.read()).trimEnd().split('\n');
}

test('lines are JSON, and redacted', async () => {
  const error = new Error(`no\n${randomUUID()}`, { cause: new Error(`vcs_${'a'.repeat(60)}`) });
  const [line] = await linesOf({}, (log) => log.error('failed', { status: 500, error }));
  expect(JSON.parse(line)).toEqual({
    level: 'error',
    time: expect.stringMatching(/^\d{4}-.*Z$/),
    msg: 'failed',
    status: 500,
    error: 'no\n<redacted> (<redacted>)',
  });
});

test('a terminal gets text, in which no value can pass for another field or line', async () => {
  const terminal = Object.assign(new PassThrough(), { isTTY: true });
  const lines = await linesOf({}, (log) => log.warn('refused', { route: '/ingest', detail: 'a=b\nc' }), terminal);
  expect(lines).toEqual([expect.stringMatching(/Z WARN vcon_server: refused route=\/ingest detail="a=b\\nc"$/)]);
});

test.for(['json', 'text'])(
  'a level hides what is below it, but never the line that scripts wait for: %s',
  async (format) => {
    const lines = await linesOf({ level: 'error', format }, (log) => {
      log.warn('hidden');
      log.announce('serving', { listen: '127.0.0.1:8443', store: 'data' });
    });
    expect(lines.map((line) => /serving listen=(\S+)\s/.exec(line)?.[1])).toEqual(['127.0.0.1:8443']);
  },
);

test('lines are dropped while the reader stalls', () => {
  const output = new PassThrough();
  const log = serverLog({ level: 'info' }, output);
  for (let count = 0; count < 3000; count++) log.info('request', { route: 'x'.repeat(1000) });
  expect(output.writableLength).toBeLessThan(1.1 * 2 ** 20);
});
