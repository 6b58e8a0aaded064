import type { Environment } from '../core/environment.ts';
import { copyNote, type Session, type SessionOptions } from '../core/session.ts';
import { invalidParameter, unlessRefused } from '../errors.ts';
import { nextAccount, type WalletData } from '../store/forms.ts';
import type { OpenWallet } from '../store/wallet-store.ts';

/** Makes a wallet unless there is one. */
export async function createWallet(session: Session): Promise<OpenWallet> {
  if (!session.hasWallet) await session.updateWallet(() => {});
  return session.openWallet;
}

export async function newWallet(keymaster: Environment, options: SessionOptions): Promise<OpenWallet> {
  return replaceWallet(keymaster, await keymaster.store.create(), 'new-wallet', options);
}

/**
 * Starts an empty wallet on a phrase. Case and spacing are forgiven, unless the phrase is declared `nonstandard`:
 * Archon takes any string as it is typed, so such a phrase only gives the same keys again if we do too.
 */
export async function importWallet(
  keymaster: Environment,
  { phrase, nonstandard }: { phrase: string; nonstandard?: boolean | undefined },
  options: SessionOptions,
): Promise<OpenWallet> {
  const tidy = phrase
    .trim()
    .toLowerCase()
    .split(/[\s,]+/)
    .join(' ');
  if (!tidy) throw invalidParameter('recoveryPhrase is empty');
  const fault = nonstandard ? undefined : (await import('../crypto/mnemonic.ts')).mnemonicFault(tidy);
  if (fault) {
    throw invalidParameter(`recoveryPhrase is not valid: ${fault}. To use it exactly as typed, set allowNonstandard`);
  }
  const wallet = await keymaster.store.create(nonstandard ? phrase : tidy);
  options.note?.('The wallet is empty. If this phrase has been used, call archon_recover_wallet_did next for its IDs.');
  return replaceWallet(keymaster, wallet, 'import-wallet', options);
}

/** Replaces the wallet with one in either form, which the present passphrase must open. */
export async function restoreWallet(keymaster: Environment, content: unknown, options: SessionOptions): Promise<void> {
  const { keys, data } = keymaster.store.open(content);
  // Locked afresh, so that the usual round count and the rules for a passphrase apply to it.
  const { seed } = await keymaster.store.create(keys.mnemonic);
  await replaceWallet(keymaster, { seed, keys, data }, 'restore-wallet', options);
}

export async function changePassphrase({ keymaster }: Session, passphrase: string): Promise<string | undefined> {
  if (!passphrase) throw invalidParameter('newPassphrase');
  return keymaster.store.changePassphrase(passphrase);
}

/** Works even over a wallet that does not open. Either way a copy of it is kept first. */
export async function replaceWallet(
  { store, actingId }: Environment,
  next: OpenWallet,
  reason: 'new-wallet' | 'import-wallet' | 'restore-wallet' | 'recover-wallet',
  { note }: SessionOptions,
) {
  const { wallet, copy } = await store.save(async () => {
    if (reason === 'new-wallet') return next;
    const present = await unlessRefused(store.read());
    const known = present?.keys.mnemonic === next.keys.mnemonic ? present.data : undefined;
    return { ...next, data: { ...next.data, ...accountsAfterRecovery(next.data, known) } };
  }, reason);
  actingId.follow(wallet.data);
  if (copy) note?.(copyNote(copy));
  return wallet;
}

/** An account that this phrase has given out must never go to a second ID. `known` is our own wallet of that phrase. */
function accountsAfterRecovery(backup: WalletData, known: WalletData | undefined) {
  const counter = Math.max(nextAccount(backup), known ? nextAccount(known) : 0);
  const hasCompleteCounter = known !== undefined && counter > 0 && nextAccount(known) === counter;
  const recovered = known?.recovered ?? backup.recovered ?? (hasCompleteCounter ? undefined : {});
  return { counter, ...(recovered && { recovered }) };
}
