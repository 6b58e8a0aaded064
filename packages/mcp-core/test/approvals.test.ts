import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { question } from '../src/index.ts';
import { clientOf, listen, serverOf, tool } from './support/servers.ts';

const YES = { action: 'accept', content: { approve: true } };

/** A 2026-07-28 client by hand, since the SDK's never sends a retry twice. */
async function payments(options = {}, run = vi.fn(() => 'paid')) {
  const pay = tool({ name: 'pay', input: z.object({ sats: z.int() }), guard: { ask: () => 'Pay?' }, run });
  const server = serverOf([pay], { caller: (id) => ({ id, scopes: [] }), ...options });
  const { url } = await listen(server, { authenticate: (request) => request.headers['x-user'] });
  async function send(retry = {}, { sats = 5, user = 'alice' } = {}) {
    const _meta = {
      'io.modelcontextprotocol/protocolVersion': '2026-07-28',
      'io.modelcontextprotocol/clientInfo': { name: 'test', version: '1' },
      'io.modelcontextprotocol/clientCapabilities': { elicitation: { form: {} } },
    };
    const params = { name: 'pay', arguments: { sats }, _meta, ...retry };
    const response = await fetch(url, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        'mcp-protocol-version': '2026-07-28',
        'mcp-method': 'tools/call',
        'mcp-name': 'pay',
        'x-user': user,
      },
      body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }),
    });
    return (await response.json()).result;
  }
  return { run, send };
}

const answer = ({ inputRequests, requestState }, response = YES) => ({
  requestState,
  inputResponses: { [Object.keys(inputRequests)[0]]: response },
});

test('one yes runs one call, however its retry is repeated', async () => {
  const { run, send } = await payments();
  const retry = answer(await send());
  const results = await Promise.all([send(retry), send(retry), send({ inputResponses: retry.inputResponses })]);
  const texts = results.map(({ content }) => content[0].text);
  expect(texts.filter((text) => text === '"paid"')).toHaveLength(1);
  expect(texts.filter((text) => text.includes('has been used already'))).toHaveLength(2);
  expect(run).toHaveBeenCalledOnce();
  expect((await send(answer(await send()))).content[0].text).toBe('"paid"');
});

test('a yes is used up by a call that fails', async () => {
  const { run, send } = await payments({}, vi.fn().mockRejectedValue(new Error('the answer was lost')));
  const retry = answer(await send());
  await send(retry);
  await send(retry);
  expect(run).toHaveBeenCalledOnce();
});

test.each([{ sats: 5000 }, { user: 'bob' }])('a yes is no answer for %j', async (other) => {
  const { run, send } = await payments();
  expect(await send(answer(await send()), other)).toHaveProperty('inputRequests');
  expect(run).not.toHaveBeenCalled();
});

test('a no cannot be turned into a yes', async () => {
  const { run, send } = await payments();
  const asked = await send();
  await send(answer(asked, { action: 'decline' }));
  expect((await send(answer(asked))).isError).toBe(true);
  expect(run).not.toHaveBeenCalled();
});

test('a yes lapses after five minutes', async () => {
  const { run, send } = await payments();
  const retry = answer(await send());
  vi.setSystemTime(Date.now() + 301_000);
  onTestFinished(() => vi.useRealTimers());
  expect((await send(retry)).content[0].text).toContain('over 5 minutes old');
  expect(run).not.toHaveBeenCalled();
});

test("a yes lasts through the handler's own questions, and still runs it once", async () => {
  const paid = vi.fn();
  const memo = question.elicit({ message: 'Memo?', requestedSchema: z.object({}) });
  const { send } = await payments({}, (_args, _context, call) => paid(call.ask({ memo })));
  const retry = answer(await send(answer(await send())));
  await Promise.all([send(retry), send(retry)]);
  expect(paid).toHaveBeenCalledOnce();
});

test('servers that share a store share one yes', async () => {
  const open = new Set();
  const approvalStore = { add: async (key) => void open.add(key), take: async (key) => open.delete(key) };
  const shared = { stateKey: new Uint8Array(32), approvalStore };
  const [one, two] = [await payments(shared), await payments(shared)];
  const retry = answer(await one.send());
  await two.send(retry);
  await one.send(retry);
  expect([one.run.mock.calls.length, two.run.mock.calls.length]).toEqual([0, 1]);
});

test.each([
  ['fails', () => Promise.reject(new Error('no terminal'))],
  ['cancels', () => ({ action: 'cancel' })],
  ['accepts an empty form', () => ({ action: 'accept', content: {} })],
])('a client that %s is told how to go on', async (_, respond) => {
  const run = vi.fn();
  const server = serverOf([tool({ guard: { ask: () => 'Pay?' }, run })], { approvalAdvice: 'Use another client.' });
  const client = await clientOf(server, { approve: () => true });
  client.sdk.setRequestHandler('elicitation/create', respond);
  await expect(client.call('probe')).rejects.toThrow(/got no answer, so nothing was done.* Use another client\.$/);
  expect(run).not.toHaveBeenCalled();
});
