import { describe, expect, test } from 'vitest';
import { issue } from './exchanges.ts';
import { crossed, DATA, inline, TEXT } from './peers.ts';

const NAME = 'Zoë 🗝️';
/** The phrase stands in for `seed`, which is locked with a new salt each time. */
const contents = async (party) => ({
  ...(await party.call('show_wallet', { reveal: true })),
  seed: await party.call('show_mnemonic', { reveal: true }),
});
const withoutClock = (value) => JSON.parse(JSON.stringify(value, (key, each) => (key === 'retrieved' ? '' : each)));

/** Gives a wallet something of every kind, a rotation included, and returns the reads that show it all. */
async function furnish(party) {
  const friend = await party.newId('friend');
  await party.newId(NAME);
  const note = await party.call('encrypt_message', { message: TEXT, did: friend });
  await party.call('create_vault', { alias: 'safe', secretMembers: true });
  await party.call('add_vault_member', { id: 'safe', member: friend });
  await party.call('add_vault_item', { id: 'safe', item: inline('key', Buffer.from(TEXT)) });
  await party.rotate();
  await party.call('create_asset_json', { data: DATA, alias: 'données' });
  await party.call('create_group', { groupName: 'crew' });
  await party.call('create_poll', { config: await party.call('create_poll_template'), alias: 'vote' });
  await party.call('create_dmail', { message: { to: ['friend'], subject: 'Hello', body: TEXT }, alias: 'letter' });
  await party.call('add_nostr');
  await party.call('publish_didcomm');
  const { did } = await issue(party, party);
  await party.call('accept_credential', { did });
  return [
    ['show_wallet', { reveal: true }],
    ['show_mnemonic', { reveal: true }],
    ['resolve_id', { verify: true }],
    ['list_aliases', { includeIds: true }],
    ['decrypt_did', { did: note, reveal: true }],
    ['get_asset', { id: 'données' }],
    ['get_vault_item', { id: 'safe', item: 'key' }],
    ['list_vault_members', { id: 'safe' }],
    ['view_poll', { poll: 'vote' }],
    ['view_credential', { did }],
    ...['ids', 'assets', 'groups', 'schemas', 'issued', 'credentials', 'dmail'].map((kind) => [`list_${kind}`]),
    ['check_wallet'],
  ];
}

async function answers(party, reads) {
  const all = {};
  for (const [tool, args] of reads) all[tool] = withoutClock(await party.call(tool, args));
  return all;
}

crossed('Wallets', ({ first, second, open, newWallet }) => {
  describe.each(['json', 'sqlite'])('a %s file', (type) => {
    test('gives the same answers in both programs, whichever wrote last', async () => {
      const wallet = newWallet(type);
      const writer = await open(first, wallet);
      const reads = await furnish(writer);
      const written = await answers(writer, reads);
      await writer.close();

      const heir = await open(second, wallet);
      expect(await answers(heir, reads)).toEqual(written);
      await heir.rotate();
      await heir.call('set_property', { id: 'données', key: 'heir', value: true });
      await heir.call('add_vault_item', { id: 'safe', item: inline('second key', Buffer.from('more')) });
      await heir.call('update_dmail', { did: 'letter', message: { to: ['friend'], subject: 'Again', body: TEXT } });
      await heir.call('change_passphrase', { newPassphrase: 'nouvelle clé', confirm: true });
      const changed = await answers(heir, reads);
      await heir.close();

      const returned = await open(first, { ...wallet, ARCHON_PASSPHRASE: 'nouvelle clé' });
      expect(await answers(returned, reads)).toEqual(changed);
    });
  });

  test('an exported wallet restores', async () => {
    const [source, target] = await Promise.all([open(first), open(second)]);
    await source.newId(NAME);
    const wallet = await source.call('backup_wallet_file', { reveal: true });
    expect(await target.call('restore_wallet_file', { wallet, confirm: true })).toBe(true);
    expect(await contents(target)).toEqual(await contents(source));
  });

  test('the recovery phrase alone finds a backup on the node', async () => {
    const [source, target] = await Promise.all([open(first), open(second)]);
    await furnish(source);
    await source.call('backup_wallet_did', { confirm: true });

    const recoveryPhrase = await source.call('show_mnemonic', { reveal: true });
    await target.call('import_wallet', { recoveryPhrase, confirm: true });
    await target.call('recover_wallet_did', { confirm: true });
    expect(await contents(target)).toEqual(await contents(source));
    expect(await target.call('set_property', { id: 'données', key: 'recovered', value: true })).toBe(true);
  });

  test('a rotated ID is recovered from its own backup', async () => {
    const [source, target] = await Promise.all([open(first), open(second)]);
    const did = await source.newId(NAME);
    await source.rotate();
    await source.call('backup_id');

    const recoveryPhrase = await source.call('show_mnemonic', { reveal: true });
    await target.call('import_wallet', { recoveryPhrase, confirm: true });
    expect(await target.call('recover_id', { did })).toBe(NAME);
    const object = await target.call('sign_file', { object: DATA });
    expect(object.proof.verificationMethod).toBe(`${did}#key-2`);
    expect(await source.call('verify_file', { object })).toBe(true);
  });
});
