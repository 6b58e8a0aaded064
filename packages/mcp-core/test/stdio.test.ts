import { execFile } from 'node:child_process';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as OldClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as OldTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { clientOf, latch, listen, probe, scriptArgs, serverOf, tool } from './support/servers.ts';

const info = { name: 'test', version: '1' };
const script = (path, ...args) => [...scriptArgs(new URL(path, import.meta.url)), ...args];

function runWithInput(args, input = '') {
  return new Promise((resolve) => {
    const done = (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr });
    execFile(process.execPath, args, { maxBuffer: Infinity }, done).stdin.end(input);
  });
}

test('stdout holds only protocol, and everything owed is answered after stdin closes', async () => {
  const line = (id, method, params) => JSON.stringify({ jsonrpc: '2.0', id, method, params });
  const { code, stdout, stderr } = await runWithInput(
    script('support/stdio-server.ts'),
    [
      `\ufeff${line(1, 'initialize', { protocolVersion: '2025-06-18', capabilities: { elicitation: {} }, clientInfo: info })}`,
      'not json',
      '',
      line(2, 'tools/call', { name: 'guarded', arguments: { confirm: true } }),
      line('big', 'ping', { pad: 'x'.repeat(65 * 2 ** 20) }),
      line(3, 'tools/call', { name: 'chatty', arguments: null }),
      line(4, 'resources/templates/list', null),
    ].join('\r\n'),
  );
  const messages = stdout
    .trimEnd()
    .split('\n')
    .map((text) => JSON.parse(text));
  const answer = (id) => messages.find((message) => message.id === id && !message.method);

  expect({ code, stderr }).toEqual({ code: 0, stderr: 'stray token=<redacted>\n' });
  expect(answer(1).result.protocolVersion).toBe('2025-06-18');
  expect(answer(null).error.code).toBe(-32700);
  expect(answer(2).result.isError).toBe(true);
  expect(answer('big').error.message).toContain('over the limit of 67108864 bytes');
  expect(answer(3).result.content[0].text).toHaveLength(1_000_002);
  expect(answer(4).result).toEqual({ resourceTemplates: [] });
});

test.each(['legacy', 'modern'])('a %s connection outlives messages that are too long', async (era) => {
  const repeat = tool({
    input: z.object({ text: z.string(), times: z.int() }),
    run: ({ text, times }) => text.repeat(times),
  });
  const limits = { maxRequestBytes: 10_000, longAnswerAdvice: 'Pass a range.' };
  const client = await clientOf(serverOf([repeat]), { era, limits });

  await expect(client.call('probe', { text: 'x'.repeat(20_000), times: 1 })).rejects.toThrow('over the limit of 10000');
  const { isError, content } = await client.result('probe', { text: 'é', times: 5.3e6 });
  expect([isError, content[0].text]).toEqual([true, expect.stringContaining('Pass a range.')]);
  expect(await client.call('probe', { text: 'x', times: 1e7 })).toHaveLength(1e7);
});

test("a long call reports the handler's progress, and a heartbeat while it is silent", async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => vi.useRealTimers());
  const heard = latch();
  const client = await probe({
    run(_args, _context, call) {
      vi.advanceTimersByTime(5000);
      call.progress(1, 2);
      vi.advanceTimersByTime(5000);
      return heard.opened;
    },
  });
  const reports = [];
  await client.sdk.callTool(
    { name: 'probe' },
    { onprogress: ({ progress }) => reports.push(progress) === 3 && heard.open() },
  );
  expect(reports).toEqual([0.001, 1, 1.001]);
  expect(vi.getTimerCount()).toBe(0);
});

test("the README's example is paged, fenced and guarded", async () => {
  const client = new OldClient(info);
  await client.connect(new OldTransport({ command: process.execPath, args: script('../examples/notes.ts') }));
  onTestFinished(() => client.close());

  const call = (args) => client.callTool({ name: 'note_read', arguments: { title: 'diary', max_bytes: 400, ...args } });
  expect((await call({})).isError).toBe(true);
  expect((await call({ reveal: true })).structuredContent).toMatchObject({
    text: expect.stringMatching(/^⟦untrusted-data⟧Dear diary.*⟦\/untrusted-data⟧$/),
    truncated: true,
  });
});

const keyed = { authenticate: ({ headers }) => (headers.authorization === 'Bearer right-token' ? {} : null) };

test.each(['legacy', { pin: '2026-07-28' }])('the bridge passes %j through and outlives an outage', async (mode) => {
  const refusalError = ({ reason }) => ({ code: -32001, message: 'No', data: { reason } });
  const heard = latch();
  const run = (_args, _context, call) => call.progress(1) ?? heard.opened;
  const server = serverOf([tool({ run })], { refusalError });
  const { url, stop } = await listen(server, keyed);
  const client = new Client(info, { versionNegotiation: { mode } });
  const args = script('support/bridge.ts', url.href, 'right-token');
  await client.connect(new StdioClientTransport({ command: process.execPath, args }));
  onTestFinished(() => client.close());

  expect(client.getServerVersion().version).toBe('1.2.3');
  await expect(client.callTool({ name: 'naïve' })).rejects.toMatchObject({
    code: -32001,
    data: { reason: 'unknown-tool' },
  });
  await stop();
  await expect(client.callTool({ name: 'probe' })).rejects.toThrow(`No answer from ${url}`);
  await listen(server, { ...keyed, port: Number(url.port) });
  const onprogress = () => heard.open('here');
  expect((await client.callTool({ name: 'probe' }, { onprogress })).content[0].text).toBe('"here"');
});

test('the bridge does not start with a refused token, and never repeats it', async () => {
  const { url } = await listen(serverOf([]), keyed);
  const { code, stdout, stderr } = await runWithInput(script('support/bridge.ts', url.href, 'wrong-token'));
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).toContain('HTTP 401');
  expect(stderr).not.toContain('wrong-token');
});
