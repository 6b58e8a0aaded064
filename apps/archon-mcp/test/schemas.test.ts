import { createAsset } from '@strongroom/keymaster';
import { expect, test } from 'vitest';
import { requestsDuring, SCHEMA, UNKNOWN_DID } from './support/sharing.ts';
import { createWorld } from './support/world.ts';

test('a schema is stored, read and turned into a template', async () => {
  const [alice, bob] = await createWorld().people('alice', 'bob');
  const did = await alice.call('create_schema', { schema: SCHEMA, alias: 'badge' });
  expect(await bob.call('get_schema', { did })).toEqual(SCHEMA);
  expect(await alice.call('create_schema_template', { schema: 'badge' })).toEqual({ level: 'TBD', $schema: did });
  expect(await alice.call('get_schema', { did: 'alice' })).toBeNull();
  await expect(alice.call('create_schema_template', { schema: 'alice' })).rejects.toThrow('schemaId');
  await expect(alice.call('create_schema', { schema: { type: 'object' } })).rejects.toThrow('$schema and properties');
});

test('schemas of both layouts are found among other assets in one request', async () => {
  const world = createWorld();
  const alice = await world.person('alice');
  const session = await alice.session();
  const old = await createAsset(session, SCHEMA);
  for (let n = 0; n < 10; n++) await createAsset(session, { n });
  const current = await alice.call('create_schema', { schema: SCHEMA });
  const requests = await requestsDuring(world, async () => {
    expect(await alice.call('list_schemas')).toEqual([old, current]);
  });
  expect(requests).toEqual(['resolveMany']);
  expect(await alice.call('get_schema', { did: old })).toEqual(SCHEMA);
});

test('a list names the assets that the node does not know', async () => {
  const alice = await createWorld().person('alice');
  await (await alice.session()).updateActor((id) => {
    id.owned = [UNKNOWN_DID];
  });
  expect(await alice.notes('list_schemas')).toContain(`${UNKNOWN_DID}: the node does not know it`);
});
