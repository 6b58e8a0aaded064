import { expect, test } from 'vitest';
import { createWorld } from './support/world.ts';

// Model-written before the search was first run, and not changed since.
const REQUESTS = {
  'pay this invoice': 'lightning_pay',
  'who is in my group': 'get_group',
  'make a new identity called alice': 'create_id',
  'switch to my work identity': 'use_id',
  'how many sats do I have': 'lightning_balance',
  'show my recovery phrase': 'show_mnemonic',
  'check my inbox': 'list_dmail',
  'write an email to bob': 'create_dmail',
  'upload a pdf': 'create_asset_file',
  'download the picture': 'get_asset_image',
  'sign this document': 'sign_file',
  'is this signature valid': 'verify_file',
  'send a secret message to carol': 'encrypt_message',
  'give bob access to the vault': 'add_vault_member',
  'put a password in my vault': 'add_vault_item',
  'what is in the vault': 'list_vault_items',
  'start a vote on where to have lunch': 'create_poll',
  'cast my ballot': 'vote_poll',
  'see the poll results': 'view_poll',
  'which credentials do I hold': 'list_credentials',
  'take back a credential I issued': 'revoke_credential',
  'my key may be compromised, replace it': 'rotate_keys',
  'look up a DID document': 'resolve_did',
  'give this DID a nickname': 'add_alias',
  'request a payment of 500 sats': 'lightning_invoice',
  'tip alice 100 sats': 'lightning_zap',
  'hand this asset over to someone else': 'transfer_asset',
  'is the name alice@example.com free': 'check_address',
  'change my wallet password': 'change_passphrase',
  'kick dave out of the team': 'remove_group_member',
};

test('the compact search has the right tool in its first three for at least 28 of 30 plain requests', async () => {
  const user = await createWorld().wallet('user', { env: { ARCHON_MCP_TOOLSETS: 'compact' } });
  const misses = [];
  for (const [query, wanted] of Object.entries(REQUESTS)) {
    const found = (await user.call('search_tools', { query, limit: 3 })).tools.map(({ name }) => name);
    if (!found.includes(`archon_${wanted}`)) misses.push(`${query}: ${found}`);
  }
  expect(misses.length, misses.join('\n')).toBeLessThanOrEqual(2);
});
