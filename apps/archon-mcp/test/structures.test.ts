import { expect, test } from 'vitest';
import { issue, SCHEMA, textFile, versionOf } from './support/sharing.ts';
import { createWorld } from './support/world.ts';

test('no raw edit wrecks a structured asset, though other members may stand beside it', async () => {
  const world = createWorld();
  const alice = await world.person('alice');
  const schema = await alice.call('create_schema', { schema: SCHEMA });
  const credential = await issue(alice, schema, alice.did);
  await alice.call('accept_credential', { did: credential });
  await alice.call('publish_credential', { did: credential });
  await alice.call('backup_id');
  await alice.call('add_nostr');
  const message = { to: [alice.did], cc: [], subject: 'Hi', body: 'Hi' };
  for (const [id, key] of [
    [await alice.call('create_vault'), 'vault'],
    [await alice.call('create_dmail', { message }), 'vault'],
    [await alice.call('create_group', { groupName: 'team' }), 'group'],
    [await alice.call('create_asset_file', { file: textFile('a.txt', 'hello') }), 'file'],
    [await alice.call('create_challenge'), 'challenge'],
    [await alice.call('get_property', { id: 'alice', key: 'backupStore' }), 'backup'],
    [schema, 'schema'],
    [credential, 'encrypted'],
    [alice.did, 'manifest'],
    [alice.did, 'backupStore'],
    [alice.did, 'nostr'],
  ]) {
    const before = await versionOf(world, id);
    await expect(alice.call('set_property', { id, key, value: 'x' }), key).rejects.toThrow('would wreck');
    await expect(alice.call('set_property', { id, key }), key).rejects.toThrow('would wreck');
    await expect(alice.call('update_asset_json', { id, data: { [key]: [] } }), key).rejects.toThrow('would wreck');
    expect(await versionOf(world, id)).toBe(before);
    const data = { [key]: await alice.call('get_property', { id, key }), label: 'mine' };
    expect(await alice.call('update_asset_json', { id, data })).toBe(true);
  }
});

test("a user's own members may have the same names", async () => {
  const alice = await createWorld().person('alice');
  const data = { vault: { floor: 2 }, group: 'B', file: 'a.txt', backup: 'weekly', challenge: { title: 'Run 5 km' } };
  const id = await alice.call('create_asset_json', { data });
  for (const key of Object.keys(data)) await alice.call('set_property', { id, key });
  expect(await alice.call('get_asset', { id })).toEqual({});
});

test('a file meant for a vault is not published beside it', async () => {
  const alice = await createWorld().person('alice');
  const id = await alice.call('create_vault');
  await expect(alice.call('update_asset_file', { id, file: textFile('key', 'hush') })).rejects.toThrow('unencrypted');
});

test('a revoked vault, group or file reads as revoked, not as something else', async () => {
  const alice = await createWorld().person('alice');
  const revoked = async (tool, args) => {
    const did = await alice.call(tool, args);
    await alice.call('revoke_did', { did, confirm: true });
    return did;
  };
  await expect(alice.call('list_vault_items', { id: await revoked('create_vault') })).rejects.toThrow('was revoked');
  const did = await revoked('create_group', { groupName: 'team' });
  expect(await alice.notes('get_group', { did })).toContain('was revoked');
  const id = await revoked('create_asset_file', { file: textFile('a.txt', 'hello') });
  expect(await alice.notes('get_asset_file', { id })).toContain('was revoked');
});

test("the vault tools change neither a poll's items nor a dmail's message", async () => {
  const alice = await createWorld().person('alice');
  const poll = await alice.call('create_poll', { config: await alice.call('create_poll_template') });
  const mail = await alice.call('create_dmail', { message: { to: [alice.did], subject: 'Hi', body: 'Hi' } });
  const vault = await alice.call('create_vault');
  const put = (id, name) => alice.call('add_vault_item', { id, item: textFile(name, 'junk') });
  const drop = (id, item) => alice.call('remove_vault_item', { id, item, confirm: true });
  for (const edit of [put, drop]) {
    await expect(edit(poll, 'poll')).rejects.toThrow('Use the poll tools');
    await expect(edit(poll, 'results')).rejects.toThrow('Use the poll tools');
    await expect(edit(mail, 'dmail')).rejects.toThrow('Use the dmail tools');
    for (const name of ['poll', 'dmail']) expect(await edit(vault, name)).toBe(true);
  }
});
