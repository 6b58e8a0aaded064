import { expect, test } from 'vitest';
import { z } from 'zod';
import { pageOfRows, text, untrusted, withContent } from '../src/index.ts';
import { httpClient } from './support/clients.ts';
import { captureLog, listen, probe, serverOf, tool } from './support/servers.ts';

const resultOf = async (output, returned) => (await probe({ output, run: () => returned })).result('probe');

test('members that the schema does not name stay on the server, in both forms of the result', async () => {
  const output = z.object({ users: z.array(z.object({ id: z.int(), name: z.string() })), tags: z.looseObject({}) });
  const row = { name: 'Ann', passwordHash: 'abc', id: 1 };
  const sent = { users: [{ name: 'Ann', id: 1 }], tags: { any: 1 } };
  expect(await resultOf(output, withContent([text('Look.')], { users: [row], tags: { any: 1 }, sql: '…' }))).toEqual({
    content: [text('Look.'), text(JSON.stringify(sent))],
    structuredContent: sent,
  });
});

test('what paging and fencing add is sent without being named', async () => {
  const page = pageOfRows({}, { name: 'rows', rows: [untrusted('a')] });
  const { structuredContent } = await resultOf(z.object({ rows: z.array(z.string()) }), page);
  expect(Object.keys(structuredContent)).toEqual(['next_cursor', 'provenance', 'rows', 'truncated']);
});

test('a value that only fits once coerced fails on the server', async () => {
  const { isError, content } = await resultOf(z.object({ n: z.coerce.number() }), { n: '5' });
  expect([isError, content[0].text]).toEqual([
    true,
    expect.stringContaining('result.n (Invalid input: expected number'),
  ]);
  expect((await resultOf(z.object({ s: z.string().trim() }), { s: ' a' })).structuredContent).toEqual({ s: ' a' });
});

test('a remote caller learns that the tool ran, and only the log has the keys of its result', async () => {
  const log = captureLog();
  const output = z.object({ counts: z.record(z.string(), z.int()) });
  const { url } = await listen(serverOf([tool({ output, run: () => ({ counts: { 'ann-token': 'x' } }) })]));
  const [{ text: message }] = (await (await httpClient('2.x', url).connect()).call('probe')).content;
  expect(message).toContain('probe ran, but');
  expect(message).not.toContain('ann-token');
  expect(log()).toContain('result.counts.ann-token (Invalid input');
});

test("a record's __proto__ member is data", async () => {
  const json = '{"claims":{"__proto__":1}}';
  const { content } = await resultOf(z.object({ claims: z.record(z.string(), z.int()) }), JSON.parse(json));
  expect(content).toEqual([text(json)]);
});
