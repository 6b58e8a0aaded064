// A plausible life of one wallet, which calls every tool. `call` takes a tool's name and arguments and gives its value.
const [confirm, reveal, confirmPayment] = [true, true, true];
const text = (name) => ({ name, encoding: 'utf8', data: 'words' });
const gif = { data: 'R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7' };

export const NSEC = 'nsec1vl029mgpspedva04g90vltkh6fvh240zqtv9k0t9af8935ke9laqsnlfe5';

/** The first half builds things up and reads them, and removes nothing that a read needs. */
export async function buildUp(call, { bob, domain, lightning }) {
  const each = async (tools, args) => {
    for (const tool of tools.split(' ')) await call(tool, args);
  };
  await each('get_version get_status list_registries create_wallet');
  await call('create_id', { name: 'spare' });
  const me = await call('create_id', { name: 'first' });
  await call('rename_id', { oldName: 'first', newName: 'alice' });
  await call('use_id', { name: 'alice' });
  await call('rotate_keys', { confirm });
  await call('import_nostr', { nsec: NSEC, confirm });
  await call('add_nostr', { id: 'spare' });
  await each('add_lightning publish_lightning lightning_balance lightning_payments');
  await each('create_wallet list_ids get_current_id resolve_id backup_id');
  await each('show_wallet show_mnemonic backup_wallet_file', { reveal });
  await call('backup_wallet_did', { confirm });
  await call('add_alias', { alias: 'bob', did: bob.did });
  await call('get_alias', { alias: 'bob' });
  await call('resolve_did', { did: me });
  await call('resolve_did_version', { did: me, version: 1 });
  await call('verify_file', { object: await call('sign_file', { object: { n: 1 } }) });

  const bolt11 = lightning.invoice(5).paymentRequest;
  await call('lightning_decode', { bolt11 });
  const { paymentHash } = await call('lightning_pay', { bolt11, confirmPayment });
  await call('lightning_check', { paymentHash });
  await call('lightning_invoice', { amount: 5, memo: 'tea' });
  await call('lightning_zap', { recipient: me, amount: 5, confirmPayment });

  await each('add_address check_address publish_address', { address: `alice@${domain}` });
  await each('import_address get_address', { domain });

  await call('create_asset', { alias: 'empty', registry: 'local' });
  await call('change_registry', { id: 'empty', registry: 'hyperswarm', confirm });
  const id = await call('create_asset_json', { data: { n: 1 } });
  await call('update_asset_json', { id, data: { n: 2 } });
  await each('set_property get_property', { id, key: 'k' });
  await each('get_asset get_asset_json clone_asset', { id });
  await call('transfer_asset', { id, controller: 'bob', confirm });
  await call('create_asset_file', { file: text('a'), alias: 'file' });
  await call('update_asset_file', { id: 'file', file: text('b') });
  await call('create_asset_image', { file: gif, alias: 'image' });
  await call('update_asset_image', { id: 'image', file: gif });
  await each('get_asset_file get_asset_image', { id: 'image' });

  await call('encrypt_file', { file: text('c'), did: 'bob' });
  await each('decrypt_did decrypt_json', { did: await call('encrypt_message', { message: '{}', did: 'bob' }), reveal });

  const group = await call('create_group', { groupName: 'team', alias: 'team' });
  await each('add_group_member test_group', { group, member: 'bob' });
  await call('get_group', { did: group });

  const definition = { $schema: 'http://json-schema.org/draft-07/schema#', properties: { role: {} } };
  const schema = await call('create_schema', { schema: definition });
  await each('get_schema create_challenge_cc', { did: schema });
  await call('create_schema_template', { schema });
  const credential = await call('bind_credential', { schema, subject: me });
  const vc = await call('issue_credential', { credential, alias: 'vc' });
  await call('update_credential', { did: vc, credential });
  await each('accept_credential get_credential view_credential publish_credential', { did: vc });
  await call('reveal_credential', { did: vc, reveal });
  const challenge = await call('create_challenge', { challenge: { credentials: [{ schema }] } });
  await call('verify_response', { response: await call('create_response', { challenge }) });

  const vault = await call('create_vault', { alias: 'vault' });
  await call('add_vault_member', { id: vault, member: 'bob' });
  await call('add_vault_item', { id: vault, item: text('d') });
  await call('get_vault_item', { id: vault, item: 'd' });
  await each('list_vault_items list_vault_members', { id: vault });

  const poll = await call('create_poll', { config: await call('create_poll_template'), alias: 'poll' });
  await call('add_poll_voter', { poll, member: 'bob' });
  await each('send_poll list_poll_voters view_poll', { poll });
  await call('remove_poll_voter', { poll, member: 'bob', confirm });
  const ballot = await call('vote_poll', { poll, vote: 1 });
  await call('send_ballot', { ballot, poll });
  await each('view_ballot update_poll', { ballot });
  await call('publish_poll', { poll });
  await call('reveal_poll', { poll, reveal });

  const message = { to: ['bob'], subject: 'Hello', body: 'Words' };
  const mail = await call('create_dmail', { message, alias: 'mail' });
  await call('update_dmail', { did: mail, message });
  await call('add_dmail_attachment', { did: mail, attachment: text('e') });
  await call('get_dmail_attachment', { did: mail, name: 'e' });
  await each('send_dmail get_dmail import_dmail list_dmail_attachments', { did: mail });
  await call('file_dmail', { did: mail, tags: ['archived'] });

  await each('refresh_dmail publish_didcomm');
  const note = { message: { type: 'https://example.com/note', body: {} }, to: me };
  await call('unpack_didcomm', { packed: await call('pack_didcomm', note) });
  await call('send_credential_didcomm', { did: vc, to: me });
  const [delivery] = await call('receive_didcomm');
  await call('accept_credential_didcomm', { message: delivery.message });
  await call('ack_didcomm', { ids: await call('send_didcomm', note) });
  await each('mediate_didcomm check_wallet list_aliases list_addresses list_assets list_groups list_schemas');
  await each('list_issued list_credentials list_dmail');
}

export async function tearDown(call, { domain }) {
  const recoveryPhrase = await call('show_mnemonic', { reveal });
  const wallet = await call('backup_wallet_file', { reveal });
  const { id: me } = (await call('resolve_id')).didDocument;
  for (const tool of ['unpublish_didcomm', 'unpublish_lightning', 'unpublish_address']) await call(tool);
  await call('remove_address', { address: `alice@${domain}` });
  await call('remove_dmail_attachment', { did: 'mail', name: 'e', confirm });
  await call('remove_dmail', { did: 'mail', confirm });
  await call('unpublish_poll', { poll: 'poll' });
  await call('remove_vault_item', { id: 'vault', item: 'd', confirm });
  await call('remove_vault_member', { id: 'vault', member: 'bob', confirm });
  await call('remove_group_member', { group: 'team', member: 'bob', confirm });
  await call('unpublish_credential', { did: 'vc' });
  await call('revoke_credential', { did: 'vc', confirm });
  await call('revoke_did', { did: 'empty', confirm });
  await call('remove_alias', { alias: 'bob' });
  for (const tool of ['fix_wallet', 'remove_nostr', 'remove_lightning']) await call(tool, { confirm });
  await call('remove_id', { name: 'alice', confirm });
  await call('recover_id', { did: me });
  await call('new_wallet', { confirm });
  await call('import_wallet', { recoveryPhrase, confirm });
  await call('recover_wallet_did', { confirm });
  await call('restore_wallet_file', { wallet, confirm });
  await call('change_passphrase', { newPassphrase: 'the second passphrase', confirm });
}
