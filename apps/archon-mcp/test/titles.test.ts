import { expect, test } from 'vitest';
import { tools } from '../src/catalogue.ts';

test('every tool has a title of its own, in the words that people know', () => {
  const titles = Object.fromEntries(tools.map(({ name, title }) => [name, title]));
  expect(new Set(Object.values(titles)).size).toBe(tools.length);
  expect(titles).toMatchObject({ archon_list_ids: 'List IDs', archon_lightning_pay: 'Pay Lightning invoice' });
});
