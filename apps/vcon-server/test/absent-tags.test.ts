import { expect, test } from 'vitest';
import { ownServer } from './support/server.ts';
import { newVcon } from './support/vcons.ts';

test('an append names the tags that it could not remove, since the vCon lacks them', async () => {
  const client = await (await ownServer()).tenant();
  const vcon = newVcon({ tags: ['status:open', 'team:sales', 'vip'] });
  const { uuid } = vcon;
  const first = await client.store(vcon);
  const remove = (...remove_tags) => client.tool('vcon_append', { uuid, remove_tags });

  expect(await remove('status:closed')).toEqual({ tags_not_found: ['status:closed'], uuid, version: first });
  const partly = await remove('STATUS', 'vpi');
  expect([partly.tags_not_found, partly.version === first]).toEqual([['vpi'], false]);
  const { json } = await client.request('POST', `/vcons/${uuid}/append`, { remove_tags: ['vip', 'Team:Sales'] });
  expect(Object.keys(json)).toEqual(['uuid', 'version']);
});
