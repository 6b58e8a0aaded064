import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { pageArguments, pageOfRows, pageOfText, untrusted } from '../src/index.ts';
import { probe } from './support/servers.ts';

const input = z.object(pageArguments);
const bytesOf = (page) => Buffer.byteLength(JSON.stringify(page));
const unfenced = (text) => text.slice('⟦untrusted-data⟧'.length, -'⟦/untrusted-data⟧'.length);
const decimal = { cursors: 'decimal' };
const seeded = { seed: 20270102, numRuns: 40 };

async function allPages(client, max_bytes) {
  const pages = [await client.call('probe', { max_bytes })];
  while (pages.at(-1).truncated)
    pages.push(await client.call('probe', { max_bytes, cursor: pages.at(-1).next_cursor }));
  expect(pages.at(-1).next_cursor).toBeNull();
  return pages;
}

test('pages of any text fit the budget, end between characters and add up to the text', async () => {
  let text;
  const client = await probe({ input, run: (args) => pageOfText(args, { name: 'text', text, beside: { id: 7 } }) });
  const unit = fc.constantFrom('a', '"', '\\', '\n', '\u0001', 'é', '\u061c', '€', '⟧', '\u202e', '😀', '\ufeff');
  const texts = fc.string({ unit, maxLength: 120, size: 'max' });
  const property = fc.asyncProperty(texts, fc.integer({ min: 190, max: 400 }), async (generated, budget) => {
    text = generated;
    const pages = await allPages(client, budget);
    const parts = pages.map((page) => unfenced(page.text));
    const escaped = text.replaceAll('⟧', '\\u27e7').replaceAll('\u202e', '\\u202e').replaceAll('\u061c', '\\u061c');
    expect(parts.join('')).toBe(escaped);
    for (const [index, page] of pages.entries()) {
      if (!/^(?:\\u\w{4}|.)?$/su.test(parts[index])) expect(bytesOf(page)).toBeLessThanOrEqual(budget);
      if (page.truncated) expect(bytesOf(page)).toBeGreaterThan(budget - 10);
    }
  });
  await fc.assert(property, seeded);
});

test('a result that fits to the byte is not cut', async () => {
  const runs = [
    (args) => pageOfText(args, { name: 'text', text: 'x'.repeat(5000) }),
    (args) => pageOfRows(args, { name: 'rows', rows: Array.from({ length: 2000 }, () => 1) }),
  ];
  for (const run of runs) {
    const client = await probe({ input, run });
    const size = bytesOf(await client.call('probe'));
    expect(await allPages(client, size)).toHaveLength(1);
    expect(await allPages(client, size - 1)).toHaveLength(2);
  }
});

test('a page reads only its own part of a large text', async () => {
  const reads = [];
  const text = { size: 2 ** 24, read: (start, end) => Buffer.alloc(end - start, reads.push([start, end]) && 'a') };
  const client = await probe({ input, run: (args) => pageOfText(args, { name: 'text', text }) }, decimal);
  await client.call('probe', { cursor: '9000000', max_bytes: 1000 });
  expect(reads).toEqual([[9_000_000, 9_001_004]]);
});

test.each([
  ['1', 'is inside a character'],
  ['4', 'is past the end'],
  ['x', 'is not a cursor of this tool'],
])('the cursor %s is refused', async (cursor, fault) => {
  const client = await probe({ input, run: (args) => pageOfText(args, { name: 'text', text: '€' }) }, decimal);
  await expect(client.call('probe', { cursor })).rejects.toThrow(fault);
});

test('pages of rows fit the budget, hold one row at least and add up to the list', async () => {
  let labels;
  const run = (args) => pageOfRows(args, { name: 'rows', rows: labels.map((label) => untrusted(label)) });
  const client = await probe({ input, run });
  const property = fc.asyncProperty(
    fc.array(fc.string()),
    fc.integer({ min: 1, max: 500 }),
    async (generated, budget) => {
      labels = generated;
      const pages = await allPages(client, budget);
      expect(pages.flatMap(({ rows }) => rows.map(unfenced))).toEqual(labels);
      for (const page of pages) if (page.rows.length > 1) expect(bytesOf(page)).toBeLessThanOrEqual(budget);
    },
  );
  await fc.assert(property, seeded);
});

test('a keyset page is truncated only when the budget dropped rows', async () => {
  const keyset = { after: (row) => `after-${row}`, next: 'more' };
  const client = await probe({ input, run: (args) => pageOfRows(args, { name: 'rows', rows: ['a', 'b'], keyset }) });
  expect(await client.call('probe')).toEqual({ rows: ['a', 'b'], truncated: false, next_cursor: 'more' });
  expect(await client.call('probe', { max_bytes: 1 })).toEqual({
    rows: ['a'],
    truncated: true,
    next_cursor: 'after-a',
  });
});

test("the budget is the caller's, else the tool's, and never above the server's", async () => {
  const run = (args) => pageOfText(args, { name: 'text', text: 'x'.repeat(5000), trusted: true });
  const client = await probe({ input, run, pageBytes: 300 }, { limits: { pageBytes: 900 } });
  const sizes = [];
  for (const max_bytes of [undefined, 0, 500, 5000]) sizes.push(bytesOf(await client.call('probe', { max_bytes })));
  expect(sizes).toEqual([300, 300, 500, 900]);
});

test('by default a page fits 25,000 tokens, and its cursor is no number', async () => {
  const client = await probe({ input, run: (args) => pageOfText(args, { name: 'text', text: 'x'.repeat(100_000) }) });
  const page = await client.call('probe', { cursor: '' });
  expect(bytesOf(page)).toBeLessThan(25_000);
  expect(Number(page.next_cursor)).toBeNaN();
  await expect(client.call('probe', { cursor: '10' })).rejects.toThrow('is not a cursor of this tool');
  const rest = await client.call('probe', { cursor: page.next_cursor, max_bytes: 100_000 });
  expect(unfenced(page.text).length + unfenced(rest.text).length).toBe(100_000);
});
