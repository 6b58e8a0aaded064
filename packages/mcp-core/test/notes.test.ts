import { expect, test } from 'vitest';
import { z } from 'zod';
import { probe } from './support/servers.ts';

const noting = (value) => (_args, _context, call) => {
  call.note('One was skipped.');
  return value;
};
const resultOf = async (definition) => (await probe(definition)).result('probe');
const textsOf = ({ content }) => content.map(({ text }) => text);

test('a note reaches structuredContent, and the JSON text stays as it is', async () => {
  const result = await resultOf({ run: noting({ count: 1 }) });
  expect(result.structuredContent).toEqual({ count: 1, notes: ['One was skipped.'] });
  expect(textsOf(result)).toEqual(['{"count":1}', 'One was skipped.']);
});

test("a note replaces none of the result's members, and breaks no closed schema", async () => {
  const own = await resultOf({ run: noting({ notes: 'mine' }) });
  expect(own.structuredContent).toEqual({ notes: 'mine', _notes: ['One was skipped.'] });
  const closed = await resultOf({ output: z.strictObject({ count: z.int() }), run: noting({ count: 1 }) });
  expect(closed.structuredContent).toEqual({ count: 1 });
});

test.each([
  ['member', { a: 1 }, ['a', 'provenance'], 2],
  ['block', { a: 1 }, ['a'], 2],
  ['member', 'hello', [], 2],
  ['member', null, [], 1],
])('provenance as a %s of %j', async (provenance, value, members, blocks) => {
  const result = await resultOf({ provenance, run: () => value });
  expect(Object.keys(result.structuredContent ?? {})).toEqual(members);
  expect(textsOf(result)).toEqual([JSON.stringify(value), expect.stringMatching(/^provenance: /)].slice(0, blocks));
});
