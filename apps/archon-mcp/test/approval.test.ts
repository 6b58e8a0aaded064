import { readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { createWorld } from './support/world.ts';

const [confirm, reveal] = [true, true];
const anyWallet = { version: 2, seed: { mnemonicEnc: { salt: '', iv: '', data: '' } }, enc: '' };

describe.each(['legacy', 'modern'])('with a %s client that can ask its user', (era) => {
  test('a no stops whatever reveals keys or replaces the wallet', async () => {
    const approve = vi.fn(() => false);
    const alice = await createWorld().person('alice', { era, approve });
    const before = readFileSync(alice.path);
    for (const [tool, args, question] of [
      ['show_mnemonic', { reveal }, 'recovery phrase'],
      ['show_wallet', { reveal }, 'whole wallet'],
      ['create_wallet', { reveal }, 'Lightning keys'],
      ['backup_wallet_file', { reveal }, 'encrypted wallet'],
      ['change_passphrase', { newPassphrase: 'new', confirm }, 'passphrase'],
      ['new_wallet', { confirm }, '["alice"]'],
      ['import_wallet', { recoveryPhrase: 'words', confirm }, '["alice"]'],
      ['restore_wallet_file', { wallet: anyWallet, confirm }, '["alice"]'],
      ['recover_wallet_did', { confirm }, '["alice"]'],
    ]) {
      await expect(alice.call(tool, args)).rejects.toThrow('did not approve');
      expect(approve).toHaveBeenLastCalledWith(expect.stringContaining(question));
    }
    expect(readFileSync(alice.path)).toEqual(before);
  });

  test('a yes lets it go ahead', async () => {
    const alice = await createWorld().person('alice', { era, approve: () => true });
    expect(await alice.call('new_wallet', { confirm })).toMatchObject({ ids: {} });
    expect(await alice.call('show_mnemonic', { reveal })).toMatch(/^(\w+ ){11}\w+$/);
  });
});

test('nobody is asked where nothing is at stake, or where approval is by argument', async () => {
  const world = createWorld();
  const approve = vi.fn(() => false);
  const user = await world.wallet('w', { approve });
  await user.call('new_wallet', { confirm });
  await user.call('create_wallet');
  const unattended = await world.wallet('w', { approve, env: { ARCHON_MCP_APPROVAL: 'argument' } });
  await unattended.call('show_mnemonic', { reveal });
  expect(approve).not.toHaveBeenCalled();
});
