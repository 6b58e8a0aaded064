/** Words of tool names that people know in another spelling. */
const SPELLINGS = new Map(
  ['ID', 'IDs', 'DID', 'DIDComm', 'JSON', 'Lightning', 'Nostr'].map((word) => [word.toLowerCase(), word]),
);

/** For names that come from Archon's command line and do not read as what the tool does. */
const TITLES: Record<string, string> = {
  archon_get_version: 'Get node version',
  archon_get_status: 'Get node status',
  archon_new_wallet: 'Replace wallet with a new one',
  archon_show_mnemonic: 'Show recovery phrase',
  archon_import_wallet: 'Import wallet from recovery phrase',
  archon_backup_wallet_file: 'Back up wallet as JSON',
  archon_restore_wallet_file: 'Restore wallet from JSON',
  archon_backup_wallet_did: 'Back up wallet to a DID',
  archon_recover_wallet_did: 'Recover wallet from a DID',
  archon_backup_id: 'Back up ID',
  archon_decrypt_did: 'Decrypt message',
  archon_list_issued: 'List issued credentials',
  archon_create_challenge_cc: 'Create challenge for a credential',
  archon_create_response: 'Respond to challenge',
  archon_test_group: 'Check group membership',
  archon_vote_poll: 'Vote in poll',
  archon_update_poll: 'Add ballot to poll',
  archon_send_credential_didcomm: 'Send credential over DIDComm',
  archon_accept_credential_didcomm: 'Accept credential from DIDComm',
  archon_ack_didcomm: 'Acknowledge DIDComm messages',
  archon_lightning_balance: 'Get Lightning balance',
  archon_lightning_decode: 'Decode Lightning invoice',
  archon_lightning_invoice: 'Create Lightning invoice',
  archon_lightning_pay: 'Pay Lightning invoice',
  archon_lightning_zap: 'Send Lightning zap',
  archon_lightning_check: 'Check Lightning payment',
  archon_lightning_payments: 'List Lightning payments',
};

/** The name that people see, such as "Create ID" for `archon_create_id`. */
export function titleOf(name: string): string {
  const words = name.split('_').slice(1);
  const plain = words.map((word) => SPELLINGS.get(word) ?? word).join(' ');
  return TITLES[name] ?? plain.charAt(0).toUpperCase() + plain.slice(1);
}
