import { describeUncovered } from '@strongroom/keymaster/backups';
import {
  changePassphrase,
  checkWallet,
  createWallet,
  decryptedForm,
  fixWallet,
  importWallet,
  newWallet,
} from '@strongroom/keymaster/wallet';
import { z } from 'zod';
import { confirm, reveal } from '../guards.ts';
import { hostTool, tool } from '../tool.ts';
import { confirmReplacement, revealKeys, shownWallet } from './wallet-guards.ts';

const count = (description: string) => z.number().describe(description);

export const walletTools = [
  tool({
    name: 'archon_create_wallet',
    description: 'Makes a wallet unless there is one, and returns its content without the keys. It never overwrites.',
    effect: 'write',
    idempotent: true,
    keywords: 'set up initialise start first',
    guard: revealKeys,
    run: async (_, { session }, call) => shownWallet(await createWallet(session), call),
  }),
  hostTool({
    name: 'archon_new_wallet',
    description:
      'Replaces the wallet with an empty one on a new recovery phrase, after saving an encrypted copy of the old one.',
    effect: 'destructive',
    keywords: 'reset wipe start over fresh',
    guard: [confirmReplacement('a new, empty one'), revealKeys],
    run: (_, host, call) =>
      host.withKeymaster(async (keymaster) => shownWallet(await newWallet(keymaster, call), call)),
  }),
  hostTool({
    name: 'archon_import_wallet',
    description:
      'Replaces the wallet with an empty one on the given recovery phrase, after saving an encrypted copy of the old ' +
      'one. Follow it with archon_recover_wallet_did to get the IDs back.',
    effect: 'destructive',
    keywords: 'restore seed words mnemonic',
    guard: [confirmReplacement('an empty one on another recovery phrase'), revealKeys],
    input: z.object({
      recoveryPhrase: z.string().describe('The BIP-39 words, in English.'),
      allowNonstandard: z.boolean().optional().describe('Take a phrase that is not valid BIP-39, exactly as typed.'),
    }),
    run: ({ recoveryPhrase: phrase, allowNonstandard: nonstandard }, host, call) =>
      host.withKeymaster(async (keymaster) =>
        shownWallet(await importWallet(keymaster, { phrase, nonstandard }, call), call),
      ),
  }),
  tool({
    name: 'archon_change_passphrase',
    description:
      'Protects the wallet with a new passphrase. The user must then put it in the MCP client configuration, ' +
      'or the wallet will not open at the next start.',
    effect: 'destructive',
    keywords: 'password',
    guard: confirm(
      'The old passphrase stops opening the wallet.',
      () => "Change the wallet's passphrase to one that the assistant has supplied?",
    ),
    input: z.object({ newPassphrase: z.string().describe('The new passphrase.') }),
    async run({ newPassphrase }, { session, settings }) {
      const copy = await changePassphrase(session, newPassphrase);
      const place = settings.passphraseFile ?? "ARCHON_PASSPHRASE in the MCP client's configuration";
      session.note(`Update ${place} now, or the wallet will not open at the next start.`);
      session.note(`The old passphrase still opens ${copy} and any earlier copies. Delete them if it has leaked.`);
      return true;
    },
  }),
  tool({
    name: 'archon_check_wallet',
    description:
      'Counts the DIDs in the wallet that the node does not know or that are revoked, and says what no backup covers.',
    effect: 'read',
    keywords: 'validate audit health broken dead',
    output: z.looseObject({
      checked: count('Entries looked at.'),
      invalid: count('Entries that are unknown or malformed.'),
      deleted: count('Entries that are revoked.'),
    }),
    async run(_, { session }) {
      const [counts, uncovered] = await Promise.all([checkWallet(session), describeUncovered(session)]);
      if (uncovered) session.note(uncovered);
      return counts;
    },
  }),
  tool({
    name: 'archon_fix_wallet',
    description:
      'Removes revoked IDs, and dead assets, credentials and aliases, after saving an encrypted copy of the wallet. ' +
      'It removes nothing if the node is down or knows none of the IDs.',
    effect: 'destructive',
    idempotent: true,
    keywords: 'repair clean up prune',
    guard: confirm('Dead entries leave the wallet.'),
    output: z.looseObject({
      idsRemoved: count('Revoked IDs removed.'),
      ownedRemoved: count('Assets removed.'),
      heldRemoved: count('Credentials removed.'),
      aliasesRemoved: count('Aliases removed.'),
    }),
    run: (_, { session }) => fixWallet(session),
  }),
  tool({
    name: 'archon_show_wallet',
    description:
      'Shows the whole decrypted wallet, with its Nostr and Lightning keys. ' +
      'To see only what it holds, use the list tools.',
    effect: 'disclose',
    keywords: 'dump contents secrets',
    guard: reveal(
      'Secret keys enter the conversation.',
      () => 'Show the assistant the whole wallet, with its Nostr and Lightning keys?',
    ),
    run: (_, { session }) => decryptedForm(session.openWallet),
  }),
  tool({
    name: 'archon_show_mnemonic',
    description: 'Shows the recovery phrase. Whoever has it controls every ID in the wallet, for good.',
    effect: 'disclose',
    keywords: 'seed words backup twelve',
    guard: reveal(
      'The recovery phrase enters the conversation.',
      () => 'Show the assistant the recovery phrase? Whoever sees it controls every ID in this wallet, for good.',
    ),
    run: (_, { session }) => session.keys.mnemonic,
  }),
];
