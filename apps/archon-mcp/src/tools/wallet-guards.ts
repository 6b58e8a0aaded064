import { type Keymaster, listed, quoted, unlessRefused } from '@strongroom/keymaster';
import { decryptedForm, withoutSecrets } from '@strongroom/keymaster/wallet';
import type { ToolCall } from '@strongroom/mcp-core';
import { confirm, optionalReveal } from '../guards.ts';
import type { Host } from '../host.ts';

export const revealKeys = optionalReveal(
  'Also return the encrypted recovery phrase and any Nostr and Lightning keys.',
  () => "Show the assistant the wallet's encrypted recovery phrase and its Nostr and Lightning keys?",
);

/** The wallet as a tool with the `revealKeys` guard returns it. */
export const shownWallet = (wallet: Parameters<typeof decryptedForm>[0], { confirmed }: ToolCall) =>
  confirmed.has('reveal') ? decryptedForm(wallet) : withoutSecrets(wallet);

export const confirmReplacement = (replacement: string) =>
  confirm('The present wallet is replaced.', (_: unknown, host: Host) =>
    host.withKeymaster((keymaster) => replacementQuestion(keymaster, replacement)),
  );

/** Says what would be lost. Where there is no wallet, nothing would be, and nobody is asked. */
export async function replacementQuestion(
  { store }: Pick<Keymaster, 'store'>,
  replacement: string,
): Promise<string | undefined> {
  const names = await unlessRefused(store.read().then((wallet) => (wallet ? Object.keys(wallet.data.ids) : null)));
  if (names === null) return undefined;
  const loss = names
    ? `It holds ${names.length > 0 ? `the IDs [${listed(names.map(quoted))}], with their keys and funds` : 'no IDs'}.`
    : 'It does not open, so what it holds is unknown.';
  return `Replace the wallet at ${store.path} with ${replacement}? ${loss} An encrypted copy is kept beside it.`;
}
