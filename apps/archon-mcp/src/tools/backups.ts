import { backupId, backupWallet, recoverId, recoverWallet } from '@strongroom/keymaster/backups';
import { restoreWallet, storedForm } from '@strongroom/keymaster/wallet';
import { z } from 'zod';
import { ownId, ref } from '../arguments.ts';
import { confirm, reveal } from '../guards.ts';
import { done, hostTool, tool, type WalletContext } from '../tool.ts';
import { backupQuestion } from './questions.ts';
import { confirmReplacement, replacementQuestion, revealKeys, shownWallet } from './wallet-guards.ts';

const base64 = (what: string) => z.string().describe(`${what}, in base64.`);

// Every level passes unknown members through: a wallet may carry metadata that other programs added.
const header = {
  version: z.literal([1, 2]).describe('The format version.'),
  seed: z
    .looseObject({
      mnemonicEnc: z
        .looseObject({ salt: base64('The salt'), iv: base64('The nonce'), data: base64('The ciphertext') })
        .describe('The recovery phrase, encrypted with the passphrase.'),
    })
    .describe('What the keys derive from.'),
};
const idInfo = z.looseObject({
  did: z.string().describe('Its DID.'),
  account: z.number().describe('Its BIP-44 account.'),
  index: z.number().describe('How often its key has rotated.'),
});
const wallet = z.union([
  z.looseObject({ ...header, enc: z.string().describe('The encrypted content.') }),
  z.looseObject({
    ...header,
    counter: z.number().describe('The next unused account.'),
    ids: z.record(z.string(), idInfo).describe('The IDs, by name.'),
    current: z.string().optional().describe('The name of the current ID.'),
    aliases: z.record(z.string(), z.string()).optional().describe('DIDs, by alias.'),
  }),
]);

export const backupTools = [
  tool({
    name: 'archon_backup_wallet_file',
    description: 'Returns the wallet in its encrypted form, to be saved as a file. The passphrase alone protects it.',
    effect: 'disclose',
    keywords: 'export download save copy',
    guard: reveal(
      'The encrypted wallet enters the conversation.',
      () => 'Give the assistant the encrypted wallet? With the passphrase, it yields every key.',
    ),
    run: (_, { session }) => storedForm(session.openWallet),
  }),
  hostTool({
    name: 'archon_restore_wallet_file',
    description:
      'Replaces the wallet with one from archon_backup_wallet_file or archon_show_wallet, after saving an encrypted ' +
      'copy of the old one. The present passphrase must open it.',
    effect: 'destructive',
    keywords: 'import load upload',
    guard: confirmReplacement('one that the assistant has supplied'),
    input: z.object({ wallet: wallet.describe('The wallet, encrypted or decrypted.') }),
    run: ({ wallet }, host, call) => host.withKeymaster((keymaster) => done(restoreWallet(keymaster, wallet, call))),
  }),
  tool({
    name: 'archon_backup_wallet_did',
    description:
      'Stores an encrypted backup of the wallet on the node, where the recovery phrase alone can find and open it. ' +
      "Returns the backup's DID.",
    effect: 'write',
    keywords: 'save network seed bank',
    guard: confirm('The encrypted wallet is published for good.', backupQuestion),
    run: (_, { session }) => backupWallet(session),
  }),
  tool({
    name: 'archon_recover_wallet_did',
    description:
      "Replaces the wallet's content with a backup from the node, after saving an encrypted copy. " +
      'On a new machine, call archon_import_wallet first.',
    effect: 'destructive',
    keywords: 'restore lost network seed bank',
    guard: [
      confirm('Whatever is newer than the backup leaves the wallet.', (_: unknown, { session }: WalletContext) =>
        replacementQuestion(session.keymaster, 'its backup from the node'),
      ),
      revealKeys,
    ],
    input: z.object({ did: z.string().optional().describe("The backup's DID. Default: the newest backup.") }),
    run: async ({ did }, { session }, call) => shownWallet(await recoverWallet(session, did), call),
  }),
  tool({
    name: 'archon_backup_id',
    description: "Stores an encrypted backup of one ID's wallet entry on the node, for archon_recover_id.",
    effect: 'write',
    keywords: 'save identity',
    input: z.object({ id: ownId('The ID to back up') }),
    run: ({ id }, { session }) => done(backupId(session.as(id))),
  }),
  tool({
    name: 'archon_recover_id',
    description:
      'Puts back any ID of this recovery phrase from its DID, makes it current and returns its name. ' +
      'Its lists come back too if archon_backup_id saved them.',
    effect: 'write',
    keywords: 'restore lost identity',
    input: z.object({
      did: ref('The ID itself, not its backup'),
      name: z.string().optional().describe('Its name in this wallet. Default: the one in its backup.'),
    }),
    run: ({ did, name }, { session }) => recoverId(session, did, name),
  }),
];
