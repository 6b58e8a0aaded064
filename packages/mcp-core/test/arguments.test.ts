import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { probe } from './support/servers.ts';

const input = z.object({
  data: z.record(z.string(), z.unknown()).optional(),
  text: z.string().optional(),
  count: z.int().optional(),
  flag: z.boolean().optional(),
  list: z.array(z.object({ n: z.number() })).optional(),
  file: z.object({ name: z.string().min(1).optional(), data: z.string() }).optional(),
  either: z.union([z.string(), z.array(z.string())]).optional(),
  anything: z.unknown().optional(),
  retention: z
    .string()
    .regex(/^\d+d$/)
    .nullable()
    .optional(),
  mode: z.enum(['a', 'b']).optional(),
});

describe('what clients send as strings is converted by the schema alone', () => {
  test.each([
    [{ data: '{"n":"1"}' }, { data: { n: '1' } }],
    [
      { text: '{"n":1}', count: '3' },
      { text: '{"n":1}', count: 3 },
    ],
    [{ flag: 'false' }, { flag: false }],
    [{ list: '[{"n":"2.5"}]' }, { list: [{ n: 2.5 }] }],
    [
      { either: '["a"]', anything: '1', count: '1' },
      { either: '["a"]', anything: '1', count: 1 },
    ],
    [{ count: null, text: null, flag: '', data: '' }, {}],
    [{ mode: '', retention: '', text: '' }, { text: '' }],
    [
      { retention: null, anything: null, count: null },
      { retention: null, anything: null },
    ],
    [{ file: '{"name":"","data":""}' }, { file: { data: '' } }],
  ])('%j', async (sent, received) => {
    expect(await (await probe({ input })).call('probe', sent)).toEqual(received);
  });
});

describe('an argument error names the argument and what was expected', () => {
  test.each([
    [{ count: 'many' }, 'Argument "count": expected number, received string.'],
    [{ count: '9007199254740993' }, 'Argument "count": Too big'],
    [{ flag: '1' }, 'Argument "flag": expected boolean'],
    [{ file: {} }, 'Argument "file.data" is required: expected string.'],
    [{ either: 5 }, 'Argument "either": expected string or array.'],
    [{ either: ['a', 5] }, 'Argument "either.1": expected string'],
    [{ mode: '', count: 1.5 }, /^Argument "count": expected int[^"]*$/],
    [{ cuont: 1 }, 'Unknown argument "cuont". Did you mean "count"?'],
    [{ name: 'a' }, 'Unknown argument "name". Did you mean to put it inside "file"?'],
    [{ constructor: 1 }, /^Unknown argument "constructor"\. This tool takes .*"count"/],
  ])('%j', async (sent, message) => {
    await expect((await probe({ input })).call('probe', sent)).rejects.toThrow(message);
  });
});

test('a required argument is never taken for absent', async () => {
  const client = await probe({ input: z.object({ name: z.string().min(1) }) });
  await expect(client.call('probe', { name: '' })).rejects.toThrow('Argument "name": Too small');
  await expect(client.call('probe', { name: null })).rejects.toThrow('expected string, received null');
});

test('a tool without input refuses any argument', async () => {
  await expect((await probe({})).call('probe', { x: 1 })).rejects.toThrow('This tool takes no arguments.');
});

test('an empty value in a record is data, not an absent optional', async () => {
  const client = await probe({ input: z.object({ stock: z.record(z.string(), z.int()) }) });
  await expect(client.call('probe', { stock: { pears: 1, plums: '' } })).rejects.toThrow('Argument "stock.plums"');
});

describe('a member named __proto__', () => {
  const json = '{"__proto__":{"admin":true},"a":1}';
  const open = z.object({
    record: z.record(z.string(), z.unknown()).optional(),
    list: z.array(z.union([z.string(), z.looseObject({}).transform(JSON.stringify)])).optional(),
  });

  test.each([
    [{ record: JSON.parse(json) }, 'record'],
    [{ record: json }, 'record'],
    [{ list: ['a', JSON.parse(json)] }, 'list.1'],
  ])('is refused where it would be lost: %j', async (sent, path) => {
    await expect((await probe({ input: open })).call('probe', sent)).rejects.toThrow(`"${path}" has a member named`);
  });

  test('is kept inside a free-form value', async () => {
    const sent = { record: { inner: JSON.parse(json) } };
    const { content } = await (await probe({ input: open })).result('probe', sent);
    expect(content[0].text).toBe(`{"record":{"inner":${json}}}`);
  });
});

test('an argument named like a secret still gets its error', async () => {
  const client = await probe({ input: z.object({ newPassphrase: z.string(), token: z.string() }) });
  await expect(client.call('probe', { newPassphrase: 1, token: 2 })).rejects.toThrow(
    'Argument "newPassphrase": expected string, received number. Argument "token": expected string, received number.',
  );
});

test('a refinement may be async', async () => {
  const client = await probe({ input: z.object({ n: z.int().refine(async (n) => n > 0, 'must be positive') }) });
  expect(await client.call('probe', { n: '1' })).toEqual({ n: 1 });
  await expect(client.call('probe', { n: 0 })).rejects.toThrow('Argument "n": must be positive.');
});

test("Gemini CLI's own argument is ignored, unless the tool has one of that name", async () => {
  const sent = { wait_for_previous: true };
  expect(await (await probe({})).call('probe', sent)).toEqual({});
  expect(await (await probe({ input: z.object({ wait_for_previous: z.boolean() }) })).call('probe', sent)).toEqual(
    sent,
  );
});
