import {
  addVaultItem,
  addVaultMember,
  createVault,
  getVaultItem,
  listVaultItems,
  listVaultMembers,
  removeVaultItem,
  removeVaultMember,
} from '@strongroom/keymaster/vaults';
import { z } from 'zod';
import { range, ref, version } from '../arguments.ts';
import { askFirst, confirm } from '../guards.ts';
import { inline, mayBeText } from '../inline.ts';
import { done, tool } from '../tool.ts';
import { vaultMemberQuestion } from './questions.ts';
import { itemFile, itemList, itemResult, newVault, summary } from './vault-parts.ts';

const id = ref('The vault');
const member = ref('The member');
const item = z.string().describe("The item's name.");

export const vaultTools = [
  tool({
    name: 'archon_create_vault',
    description:
      'Makes an encrypted store for secrets and files, and gives its DID. ' +
      'Only the current ID can change it; members can read it.',
    effect: 'write',
    keywords: 'new safe locker private folder passwords shared storage',
    input: z.object(newVault),
    run: (options, { session }) => createVault(session, options),
  }),
  tool({
    name: 'archon_list_vault_items',
    description: "Lists a vault's items by name, with type, size and date. Set summary to leave out the ciphertext.",
    effect: 'read',
    provenance: 'block',
    keywords: 'contents secrets files inside safe',
    input: z.object({ id, ...version, summary }),
    run: async ({ id, summary, ...options }, { session }) =>
      itemList(await listVaultItems(session, id, options), summary),
  }),
  tool({
    name: 'archon_add_vault_member',
    description: 'Lets another identity read everything in a vault, now and later. Gives false for the owner.',
    effect: 'write',
    idempotent: true,
    keywords: 'share grant access invite safe secrets',
    guard: askFirst(vaultMemberQuestion),
    input: z.object({ id, member }),
    run: ({ id, member }, { session }) => addVaultMember(session, id, member),
  }),
  tool({
    name: 'archon_remove_vault_member',
    description:
      "Ends a member's access and encrypts the vault under a new key. " +
      'They can still read what it held until now, so change any secrets that matter.',
    effect: 'destructive',
    idempotent: true,
    keywords: 'unshare revoke access kick lock out safe',
    guard: confirm('Agrees to remove the member.'),
    input: z.object({ id, member }),
    run: ({ id, member }, { session }) => removeVaultMember(session, id, member),
  }),
  tool({
    name: 'archon_list_vault_members',
    description: 'Lists who can read a vault besides its owner. Empty if the list is secret and not yours.',
    effect: 'read',
    provenance: 'block',
    keywords: 'who has access shared with readers safe',
    input: z.object({ id }),
    run: ({ id }, { session }) => listVaultMembers(session, id),
  }),
  tool({
    name: 'archon_add_vault_item',
    description: 'Encrypts a secret or file of up to 7.4 MiB into a vault, replacing any item of the same name.',
    effect: 'destructive',
    keywords: 'store save put upload password key document private safe',
    input: z.object({ id, item: inline('What to store. Its name takes up to 32 characters and defaults to "item".') }),
    async run({ id, item }, { session }) {
      await addVaultItem(session, id, itemFile(item, 'item'));
      if (mayBeText(item))
        session.note('data was decoded as base64. If it is text, add it again with "encoding": "utf8".');
      return true;
    },
  }),
  tool({
    name: 'archon_remove_vault_item',
    description: 'Takes an item out of a vault. Members can still read it in earlier versions.',
    effect: 'destructive',
    idempotent: true,
    keywords: 'delete erase secret password file safe',
    guard: confirm('Agrees to remove the item.'),
    input: z.object({ id, item }),
    run: ({ id, item }, { session }) => done(removeVaultItem(session, id, item)),
  }),
  tool({
    name: 'archon_get_vault_item',
    description: 'Decrypts one item of a vault, or gives null if there is none. Read a large one in parts.',
    effect: 'read',
    provenance: 'member',
    keywords: 'open retrieve download fetch secret password file safe',
    input: z.object({ id, item, ...version, ...range }),
    run: async ({ id, item, offset, length, ...options }, context) =>
      itemResult(context, await getVaultItem(context.session, id, item, options), { offset, length }),
  }),
];
