import { createId, currentId, listIds, removeId, renameId, rotateKeys, useId } from '@strongroom/keymaster/ids';
import { z } from 'zod';
import { registry } from '../arguments.ts';
import { confirm } from '../guards.ts';
import { done, tool } from '../tool.ts';
import { removeIdQuestion } from './questions.ts';

const name = z.string().describe('The name of an ID in this wallet.');
const newName = z.string().describe('A name of up to 32 characters that no ID or alias has.');

export const idTools = [
  tool({
    name: 'archon_create_id',
    description:
      'Creates an identity with its own DID and keys, makes it the current ID and returns the DID. ' +
      'It makes the wallet too if there is none.',
    effect: 'write',
    keywords: 'new identity agent account persona register',
    input: z.object({ name: newName, registry }),
    async run({ name, registry }, { session }) {
      const did = await createId(session, name, registry || undefined);
      session.note(
        'No backup covers this ID yet, and the recovery phrase alone cannot find it. ' +
          'Call archon_backup_wallet_did, or keep this DID for archon_recover_id.',
      );
      return did;
    },
  }),
  tool({
    name: 'archon_list_ids',
    description: "Lists the names of the wallet's IDs. For their DIDs, use archon_list_aliases with includeIds.",
    effect: 'read',
    keywords: 'my identities accounts personas',
    run: (_, { session }) => listIds(session),
  }),
  tool({
    name: 'archon_get_current_id',
    description: 'Gives the name of the ID that tools act as, or nothing if there is none.',
    effect: 'read',
    keywords: 'who am i active identity',
    run: (_, { session }) => currentId(session),
  }),
  tool({
    name: 'archon_use_id',
    description: "Makes an ID the current one, which this server's later calls act as.",
    effect: 'write',
    idempotent: true,
    keywords: 'switch select change identity',
    input: z.object({ name }),
    run: ({ name }, { session }) => done(useId(session, name)),
  }),
  tool({
    name: 'archon_rename_id',
    description: 'Renames an ID in this wallet. Its DID stays the same.',
    effect: 'write',
    keywords: 'identity',
    input: z.object({ oldName: name, newName }),
    run: ({ oldName, newName }, { session }) => done(renameId(session, oldName, newName)),
  }),
  tool({
    name: 'archon_remove_id',
    description:
      'Removes an ID from the wallet, after saving an encrypted copy of the wallet. ' +
      'The DID stays active: to end it, use archon_revoke_did first.',
    effect: 'destructive',
    keywords: 'delete forget identity',
    guard: confirm('The wallet forgets this ID, with its lists and its Nostr and Lightning keys.', removeIdQuestion),
    input: z.object({ name }),
    run: ({ name }, { session }) => done(removeId(session, name)),
  }),
  tool({
    name: 'archon_rotate_keys',
    description: 'Moves the current ID to a new signing key. What was encrypted to its earlier keys stays readable.',
    effect: 'destructive',
    keywords: 'replace compromised leaked key',
    guard: confirm('The present key is retired for good.'),
    run: (_, { session }) => done(rotateKeys(session)),
  }),
];
