import { expect, test } from 'vitest';
import { z } from 'zod';
import { clientOf, latch, probe, serverOf, tool } from './support/servers.ts';

function gated(limits = {}, options = {}) {
  const events = [];
  const slow = { started: latch(), done: latch() };
  const tools = [
    tool({ scope: 'read', input: z.object({ n: z.int().optional() }) }),
    tool({ name: 'erase', scope: 'delete', effect: 'destructive' }),
    tool({ name: 'fail', run: () => Promise.reject(new Error('disk on fire')) }),
    tool({ name: 'slow', run: () => slow.started.open() ?? slow.done.opened }),
  ];
  const server = serverOf(tools, {
    limits,
    caller: (id) => ({ id, scopes: ['read'] }),
    audit: ({ tool, refusal, error }, id) => void events.push([id, tool, refusal?.reason ?? error?.message]),
    refusalError: ({ reason, retryAfterMs }) => ({ code: -32001, message: reason, data: { retryAfterMs } }),
    ...options,
  });
  return { events, slow, as: (id) => clientOf(server, { context: id }) };
}

const reasonOf = (call) =>
  call.then(
    () => 'passed',
    ({ message }) => message,
  );

test('a caller sees only the tools of its scopes', async () => {
  const { tools } = await (await gated().as('ann')).sdk.listTools();
  expect(tools.map(({ name }) => name)).toEqual(['probe', 'fail', 'slow']);
});

test('a scoped tool is closed when the server names no caller', async () => {
  await expect((await probe({ scope: 'read' })).call('probe')).rejects.toThrow('probe needs the read scope.');
});

test('checks run in order, and each outcome reaches the audit hook', async () => {
  const { as, events, slow } = gated({ callsPerSecond: 6, concurrent: 1, now: () => 0 });
  const [ann, bob] = [await as('ann'), await as('bob')];
  const bad = { n: 'x' };

  const running = bob.call('slow');
  await slow.started.opened;
  expect(await reasonOf(ann.call('nothing', bad))).toBe('at-capacity');
  slow.done.open();
  await running;
  for (const name of ['nothing', 'erase', 'probe']) await reasonOf(ann.call(name, bad));
  await reasonOf(ann.call('fail'));
  await ann.call('probe');
  await reasonOf(ann.call('erase', bad));

  expect(events).toEqual([
    ['ann', undefined, 'at-capacity'],
    ['bob', 'slow', undefined],
    ['ann', undefined, 'unknown-tool'],
    ['ann', 'erase', 'forbidden'],
    ['ann', 'probe', 'invalid-arguments'],
    ['ann', 'fail', 'disk on fire'],
    ['ann', 'probe', undefined],
    ['ann', 'erase', 'rate-limited'],
  ]);
});

test("each caller's window opens at its first call and lasts a second", async () => {
  let now = 500;
  const { as } = gated({ callsPerSecond: 1, now: () => now });
  const [ann, bob] = [await as('ann'), await as('bob')];
  await ann.call('probe');
  now = 1200;
  await expect(ann.call('probe')).rejects.toMatchObject({ code: -32001, data: { retryAfterMs: 300 } });
  await bob.call('probe');
  now = 1500;
  expect([await reasonOf(ann.call('probe')), await reasonOf(bob.call('probe'))]).toEqual(['passed', 'rate-limited']);
});

test('a call that cannot be recorded gives no content', async () => {
  const ann = await gated({}, { audit: () => Promise.reject(new Error('log is full')) }).as('ann');
  expect([await reasonOf(ann.call('probe')), await reasonOf(ann.call('erase'))]).toEqual([
    'audit-failed',
    'audit-failed',
  ]);
});

test('an unknown tool suggests only what the caller may see', async () => {
  const ann = await gated({}, { refusalError: undefined }).as('ann');
  expect(await reasonOf(ann.call('prob'))).toBe('Unknown tool "prob". Did you mean "probe"?');
  expect(await reasonOf(ann.call('eras'))).not.toContain('erase');
});

test('cancelling a call aborts its handler', async () => {
  const [started, aborted] = [latch(), latch()];
  const client = await probe({
    run(_args, _context, { signal }) {
      signal.addEventListener('abort', () => aborted.open('aborted'));
      started.open();
      return aborted.opened;
    },
  });
  const cancel = new AbortController();
  const call = client.sdk.callTool({ name: 'probe' }, { signal: cancel.signal }).catch(() => {});
  await started.opened;
  cancel.abort();
  await call;
  expect(await aborted.opened).toBe('aborted');
});

test('definitions that clash are refused at once', () => {
  expect(() => serverOf([tool({}), tool({})])).toThrow('Two tools are named probe.');
  const clashing = tool({ input: z.object({ ok: z.boolean() }), guard: { argument: 'ok', description: '' } });
  expect(() => serverOf([clashing])).toThrow('both a guard and an argument named ok');
});
