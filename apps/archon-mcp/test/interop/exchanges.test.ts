import { beforeAll, test } from 'vitest';
import { exchanges } from './exchanges.ts';
import { crossed } from './peers.ts';

crossed('What one wallet makes, the other reads', ({ first, second, open }) => {
  let alice;
  let bob;
  beforeAll(async () => {
    [alice, bob] = await Promise.all([open(first), open(second)]);
  });

  test.each(Object.keys(exchanges))('%s, before and after both rotate their keys', async (name) => {
    await Promise.all([alice.newId(), bob.newId()]);
    const checkOld = await exchanges[name](alice, bob);
    await checkOld();

    await Promise.all([alice.rotate(), bob.rotate()]);
    await checkOld();
    const checkNew = await exchanges[name](alice, bob);
    await checkNew();
  });
});
