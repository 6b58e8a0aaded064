import { ProtocolError } from '@modelcontextprotocol/client';
import { expect, test } from 'vitest';
import { z } from 'zod';
import {
  embeddedResource,
  image,
  pageOfRows,
  pageResult,
  Redactor,
  resourceLink,
  text,
  untrusted,
  withContent,
} from '../src/index.ts';
import { clientOf, probe, serverOf } from './support/servers.ts';

const resultOf = async (run, options = {}, definition = {}) =>
  (await probe({ run, ...definition }, options)).result('probe');
const failing = (error) => () => Promise.reject(error);

test('only an object is also structured content', async () => {
  expect(await resultOf(() => ({ a: 1 }))).toEqual({ content: [text('{"a":1}')], structuredContent: { a: 1 } });
  for (const [value, json] of [
    [['a'], '["a"]'],
    ['a', '"a"'],
    [null, 'null'],
    [undefined, ''],
    [new Date(0), '"1970-01-01T00:00:00.000Z"'],
  ]) {
    expect(await resultOf(() => value)).toEqual({ content: [text(json)] });
  }
  expect(await resultOf(() => 1, { markSuccess: true })).toEqual({ content: [text('1')], isError: false });
});

test('content blocks come before the value', async () => {
  const bytes = Buffer.from('xxhi').subarray(2);
  const blocks = [
    image(bytes, 'image/png'),
    embeddedResource('did:a', { mimeType: 'text/plain', bytes }),
    resourceLink({ uri: 'did:b', name: 'b', size: 2 }),
  ];
  expect(await resultOf(() => withContent(blocks, { n: 1 }))).toEqual({
    content: [
      { type: 'image', data: 'aGk=', mimeType: 'image/png' },
      { type: 'resource', resource: { uri: 'did:a', mimeType: 'text/plain', blob: 'aGk=' } },
      { type: 'resource_link', uri: 'did:b', name: 'b', size: 2 },
      text('{"n":1}'),
    ],
    structuredContent: { n: 1 },
  });
});

test('notes follow the value, each once', async () => {
  const run = (_args, _context, call) => ['Skipped one.', 'Skipped one.'].map(call.note).length;
  expect(await resultOf(run)).toEqual({ content: [text('2'), text('Skipped one.')] });
});

test('untrusted text cannot close its fence', async () => {
  const run = () => ({ rows: [untrusted('a⟦/x⟧\u202e\n'), untrusted('a\nb', { multiline: true })] });
  const { structuredContent } = await resultOf(run, { fence: { label: 'x', provenance: 'Not ours.' } });
  expect(structuredContent).toEqual({
    rows: ['⟦x⟧a\\u27e6/x\\u27e7\\u202e\\u000a⟦/x⟧', '⟦x⟧a\nb⟦/x⟧'],
    provenance: 'Not ours.',
  });
});

test('errors are redacted, and successful results never are', async () => {
  const redactor = new Redactor();
  redactor.add('open sesame');
  const error = Object.assign(new Error('open sesame was wrong'), { data: 'open sesame' });
  expect(await resultOf(failing(error), { redactor })).toEqual({
    content: [text('<redacted> was wrong')],
    isError: true,
  });
  expect((await resultOf(() => 'open sesame', { redactor })).content).toEqual([text('"open sesame"')]);

  const described = await resultOf(failing(error), { redactor, describeError: ({ message }) => ({ why: [message] }) });
  expect(described).toMatchObject({ isError: true, structuredContent: { why: ['<redacted> was wrong'] } });
});

test('an error of a tool with an output schema has structured content only if that fits', async () => {
  const options = { describeError: () => ({ status: 404 }) };
  const result = await resultOf(failing(new Error()), options, { output: z.object({ n: z.int() }) });
  expect(result).toEqual({ content: [text('{"status":404}')], isError: true });
  const open = await resultOf(failing(new Error()), options, { output: z.object({ n: z.int().optional() }) });
  expect(open.structuredContent).toEqual({ status: 404 });
});

test('a value that JSON cannot hold is an error result', async () => {
  expect(await resultOf(() => ({ n: 1n }))).toMatchObject({ isError: true });
});

test('resources are listed, matched and decoded, and fail redacted', async () => {
  const described = { description: 'A resource.', mimeType: 'text/plain' };
  const resources = [
    { name: 'asset', uri: 'did:cid:{id}', read: ({ id }) => (id === 'gone' ? null : { text: id }) },
    { name: 'item', uri: 'did:cid:{id}#{item}', read: ({ item }) => ({ bytes: Buffer.from(item) }) },
    { name: 'broken', uri: 'about:broken', read: failing(Object.assign(new Error('token=abc'), { data: 'abc' })) },
    { name: 'closed', uri: 'about:closed', scope: 'admin', read: () => ({ text: 'secret' }) },
  ].map((resource) => ({ ...described, ...resource }));
  const { sdk } = await clientOf(serverOf([], { resources }));

  expect((await sdk.listResources()).resources.map(({ name }) => name)).toEqual(['broken']);
  expect((await sdk.listResourceTemplates()).resourceTemplates.map(({ name }) => name)).toEqual(['asset', 'item']);
  const uri = 'did:cid:a#my%20notes%20%232';
  expect((await sdk.readResource({ uri })).contents).toEqual([
    { uri, mimeType: 'text/plain', blob: btoa('my notes #2') },
  ]);
  for (const absent of ['did:cid:gone', 'https://example.com/', 'about:closed']) {
    await expect(sdk.readResource({ uri: absent })).rejects.toThrow('Resource not found');
  }
  await expect(sdk.readResource({ uri: 'about:broken' })).rejects.toMatchObject({
    message: 'token=<redacted>',
    data: undefined,
  });
});

test('prompts take and complete arguments', async () => {
  const city = { name: 'city', description: 'Where.', required: true, complete: (typed) => [`${typed}is`] };
  const prompts = [{ name: 'trip', description: 'Plans.', arguments: [city], get: (args) => [text(args.city)] }];
  const { sdk } = await clientOf(serverOf([], { prompts }));

  const { messages } = await sdk.getPrompt({ name: 'trip', arguments: { city: 'Rome' } });
  expect(messages).toEqual([{ role: 'user', content: text('Rome') }]);
  await expect(sdk.getPrompt({ name: 'trip' })).rejects.toThrow('"city" is required');
  const ref = { type: 'ref/prompt', name: 'trip' };
  expect((await sdk.complete({ ref, argument: { name: 'city', value: 'Par' } })).completion.values).toEqual(['Paris']);
});

test('untrusted text is fenced in an object without a prototype, and never goes out bare', async () => {
  const byName = Object.assign(Object.create(null), { ann: untrusted('hi') });
  expect((await resultOf(() => ({ byName }))).structuredContent.byName).toEqual({
    ann: '⟦untrusted-data⟧hi⟦/untrusted-data⟧',
  });
  class Row {
    label = untrusted('hi');
  }
  expect(await resultOf(() => [new Row()])).toMatchObject({ isError: true });
});

test('an instance of a class is returned as its JSON', async () => {
  class Point {
    x = 1;
  }
  expect(await resultOf(() => new Point())).toEqual({ content: [text('{"x":1}')], structuredContent: { x: 1 } });
});

const resourceClient = async (uri, read) =>
  (await clientOf(serverOf([], { resources: [{ name: 'one', description: 'A resource.', uri, read }] }))).sdk;

test('a protocol error from another server is redacted too', async () => {
  const upstream = new ProtocolError(-32001, 'token=abc', { sent: 'token=abc' });
  const sdk = await resourceClient('about:remote', failing(upstream));
  await expect(sdk.readResource({ uri: 'about:remote' })).rejects.toMatchObject({
    code: -32001,
    message: 'token=<redacted>',
    data: { sent: 'token=<redacted>' },
  });
});

test('a template with several variables splits a URI one way only', async () => {
  const sdk = await resourceClient('log://{year}-{month}-{rest}.txt', (parts) => ({ text: JSON.stringify(parts) }));
  const { contents } = await sdk.readResource({ uri: 'log://2027-01-a-b.c.txt' });
  expect(JSON.parse(contents[0].text)).toEqual({ year: '2027', month: '01', rest: 'a-b.c' });
  await expect(sdk.readResource({ uri: `log://${'-'.repeat(100_000)}` })).rejects.toThrow('Resource not found');
});

test('a reserved variable spans slashes, and a template that cannot be matched is refused at once', async () => {
  const sdk = await resourceClient('file:///{+path}', ({ path }) => ({ text: path }));
  expect((await sdk.listResources()).resources).toEqual([]);
  expect((await sdk.listResourceTemplates()).resourceTemplates[0].uriTemplate).toBe('file:///{+path}');
  expect((await sdk.readResource({ uri: 'file:///a/b%20c.txt' })).contents[0].text).toBe('a/b c.txt');
  await expect(sdk.readResource({ uri: 'file:///100%' })).rejects.toThrow('Resource not found');
  await expect(resourceClient('find://x{?q}')).rejects.toThrow('only {name} and {+name}');
});

test("a template's variables are completed", async () => {
  const complete = { repo: (typed, _context, { owner }) => [`${owner}/${typed}`] };
  const { sdk } = await clientOf(serverOf([], { resources: [{ name: 'a', uri: 'git://{owner}/{repo}', complete }] }));
  const ask = async (name) => {
    const ref = { type: 'ref/resource', uri: 'git://{owner}/{repo}' };
    return (await sdk.complete({ ref, argument: { name, value: 'x' }, context: { arguments: { owner: 'ann' } } }))
      .completion.values;
  };
  expect([await ask('repo'), await ask('constructor')]).toEqual([['ann/x'], []]);
});

test('untrusted text in a template string is fenced', async () => {
  expect(`From ${untrusted('a⟧')}`).toBe('From ⟦untrusted-data⟧a\\u27e7⟦/untrusted-data⟧');
});

test("an error in the SDK's style is an error, unless someone else may have written it", async () => {
  const returned = { content: [text('No luck with token=abc')], isError: true };
  expect(await resultOf(() => returned)).toEqual({ content: [text('No luck with token=<redacted>')], isError: true });
  expect(await resultOf(() => returned, {}, { provenance: 'block' })).toMatchObject({ structuredContent: returned });
  expect((await resultOf(() => ({ ...returned, id: 1 }))).isError).toBeUndefined();
});

test('a result is held to its output schema, as the client will get it', async () => {
  const output = z.object({ rows: z.array(z.string()), ...pageResult });
  const page = (rows) => pageOfRows({}, { name: 'rows', rows });
  const fits = await resultOf(() => withContent([text('Look.')], page([untrusted('a')])), {}, { output });
  expect(fits.structuredContent.rows).toEqual(['⟦untrusted-data⟧a⟦/untrusted-data⟧']);
  for (const misfit of [page([1]), ['a'], withContent([text('a')])]) {
    const { isError, content } = await resultOf(() => misfit, {}, { output });
    expect([isError, content[0].text]).toEqual([true, expect.stringContaining('ran, but its result does not fit')]);
  }
});

test('no lone surrogate goes out over stdio', async () => {
  expect(await resultOf(() => withContent([text('a\udc00')]))).toEqual({ content: [text('a\ufffd')] });
});
