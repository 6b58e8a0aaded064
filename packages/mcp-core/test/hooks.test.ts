import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-node';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { PublicError, text } from '../src/index.ts';
import { post, request } from './support/clients.ts';
import { captureLog, clientOf, listen, serverOf, tool } from './support/servers.ts';

const resources = [{ name: 'note', description: 'A note.', uri: 'note://{title}', read: () => ({ text: 'private' }) }];
const prompts = [{ name: 'plan', description: 'Plans.', get: () => [text('Plan.')] }];
const input = z.object({ n: z.int() });

test('reads, prompts and completions are limited and audited like calls', async () => {
  const events = [];
  const limits = { callsPerSecond: 4, now: () => 0 };
  const server = serverOf([tool({ run: (_args, _context, call) => call.requestId })], {
    resources,
    prompts,
    limits,
    audit: (event) => void events.push(event),
  });
  const { sdk, call } = await clientOf(server);
  const requestId = await call('probe');
  await sdk.readResource({ uri: 'note://a' });
  await sdk.getPrompt({ name: 'plan' });
  await sdk.complete({ ref: { type: 'ref/prompt', name: 'plan' }, argument: { name: 'a', value: '' } });
  await expect(sdk.readResource({ uri: 'note://b' })).rejects.toThrow('More than 4 calls in one second');

  expect(events).toMatchObject([
    { method: 'tools/call', tool: 'probe', requestId },
    { method: 'resources/read', arguments: { uri: 'note://a' } },
    { method: 'prompts/get', prompt: 'plan' },
    { method: 'completion/complete' },
    { method: 'resources/read', refusal: { reason: 'rate-limited' } },
  ]);
  expect(new Set(events.map((event) => event.requestId)).size).toBe(5);
  expect(events[0].durationMs).toBeGreaterThan(0);
});

test('a read that cannot be recorded gives no content, and the log says why', async () => {
  const log = captureLog();
  const { sdk } = await clientOf(serverOf([], { resources, audit: () => Promise.reject(new Error('full')) }));
  await expect(sdk.readResource({ uri: 'note://a' })).rejects.toThrow('could not be recorded');
  expect(log()).toContain('Error: full');
});

test('middleware commits only the round that finishes, and cannot lose the question', async () => {
  const seen = [];
  const transaction = (name) => async (_info, _context, next) => {
    seen.push(`${name} begin`);
    try {
      const result = await next();
      seen.push(`${name} commit`);
      return result;
    } catch (error) {
      seen.push(`${name} rollback: ${error.reason}`);
      if (name === 'a') return { content: [] };
      throw new Error('The transaction failed.');
    }
  };
  const server = serverOf([tool({ guard: { ask: () => 'Sure?' }, run: () => seen.push('run') })], {
    middleware: [transaction('a'), transaction('b')],
  });
  await (await clientOf(server, { approve: () => true })).call('probe');
  expect(seen).toEqual([
    ...['a begin', 'b begin', 'b rollback: input-required', 'a rollback: undefined'],
    ...['a begin', 'b begin', 'run', 'b commit', 'a commit'],
  ]);
});

test.each(['legacy', 'modern'])("a %s client's call is audited when it pauses for a question", async (era) => {
  const reasons = [];
  const server = serverOf([tool({ guard: { ask: () => 'Sure?' } })], {
    audit: ({ refusal }) => void reasons.push(refusal?.reason),
  });
  const approve = vi.fn(() => reasons.length === 1);
  await (await clientOf(server, { era, approve })).call('probe');
  expect(reasons).toEqual(['input-required', undefined]);
});

test('progress messages are redacted', async () => {
  const server = serverOf([tool({ run: (_args, _context, call) => call.progress(1, 2, 'password=hunter2') })]);
  const { url } = await listen(server);
  const call = request('tools/call', { name: 'probe', _meta: { progressToken: 1 } });
  expect(await (await post(url, call, { accept: 'text/event-stream' })).text()).toContain('password=<redacted>');
});

test('a policy sees the tool that a compact call means, and the arguments that its handler would', async () => {
  const run = vi.fn();
  const policy = ({ tool, arguments: args }, _context, next) => {
    if (args.n === 7 || args.uri) throw new PublicError(`Not ${tool ?? args.uri}.`);
    return next();
  };
  const client = await clientOf(
    serverOf([tool({ input, run })], { resources, toolsets: ['compact'], middleware: [policy] }),
  );
  await expect(client.call('call_read', { name: 'probe', arguments: { n: '7' } })).rejects.toThrow('Not probe.');
  await expect(client.sdk.readResource({ uri: 'note://a' })).rejects.toThrow('Not note://a.');
  expect(run).not.toHaveBeenCalled();
});

test('a middleware that forgets to return is named as the fault', async () => {
  const client = await clientOf(
    serverOf([tool({})], { middleware: [async (_info, _context, next) => void (await next())] }),
  );
  await expect(client.call('probe')).rejects.toThrow('must return what next() resolves to');
});

test("spans join the caller's trace, parent the handler's, and hold nothing that was sent or returned", async () => {
  const exporter = new InMemorySpanExporter();
  const provider = new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
  provider.register();
  onTestFinished(() => provider.shutdown());
  function run({ note }) {
    provider.getTracer('host').startSpan('query').end();
    throw new Error(note);
  }
  const server = serverOf([tool({ input: z.object({ note: z.string() }), run })], { resources, openTelemetry: true });
  const { sdk, result } = await clientOf(server);
  const traceId = 'ab'.repeat(16);
  await sdk.callTool({
    name: 'probe',
    arguments: { note: 'private' },
    _meta: { traceparent: `00-${traceId}-${'cd'.repeat(8)}-01` },
  });
  await result('private');
  await sdk.readResource({ uri: 'note://private' });

  const spans = exporter.getFinishedSpans();
  expect(spans.map(({ name, attributes }) => [name, attributes['error.type']])).toEqual([
    ['query', undefined],
    ['tools/call probe', 'tool_error'],
    ['tools/call', 'unknown-tool'],
    ['resources/read', undefined],
  ]);
  expect(spans[0].parentSpanContext).toMatchObject({ traceId, spanId: spans[1].spanContext().spanId });
  expect(JSON.stringify(spans.map(({ attributes, status, events }) => [attributes, status, events]))).not.toContain(
    'private',
  );
});
