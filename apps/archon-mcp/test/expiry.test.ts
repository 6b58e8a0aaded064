import { expect, test } from 'vitest';
import { createWorld } from './support/world.ts';

test('an asset cannot expire on a date that does not exist', async () => {
  const alice = await createWorld().person('alice');
  await expect(alice.call('create_asset', { validUntil: '2031-02-30' })).rejects.toThrow('not a date that exists');
  expect(await alice.call('create_asset', { validUntil: '2031-02-28' })).toMatch(/^did:/);
});
