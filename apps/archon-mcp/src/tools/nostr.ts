import { addNostr, importNostr, removeNostr } from '@strongroom/keymaster/nostr';
import { z } from 'zod';
import { ownId } from '../arguments.ts';
import { confirm } from '../guards.ts';
import { done, tool } from '../tool.ts';

const id = ownId('The ID');

export const nostrTools = [
  tool({
    name: 'archon_add_nostr',
    description:
      "Publishes an ID's signing key as its Nostr key and gives the npub. The matching nsec controls the DID itself, so " +
      'never give it to a Nostr client: for that, use archon_import_nostr with a separate key.',
    effect: 'write',
    idempotent: true,
    keywords: 'npub social link profile',
    input: z.object({ id }),
    run: ({ id }, { session }) => addNostr(session.as(id)),
  }),
  tool({
    name: 'archon_import_nostr',
    description:
      'Stores an existing Nostr key in the wallet and publishes its npub on an ID, replacing any that it had.',
    effect: 'destructive',
    idempotent: true,
    keywords: 'nsec npub social link existing account',
    guard: confirm("Replace the ID's Nostr key. A dated copy of the wallet keeps the old one."),
    input: z.object({ nsec: z.string().describe('The private key, starting nsec1.'), id }),
    run: ({ nsec, id }, { session }) => importNostr(session.as(id), nsec),
  }),
  tool({
    name: 'archon_remove_nostr',
    description: "Takes the Nostr key off an ID's document and out of the wallet.",
    effect: 'destructive',
    idempotent: true,
    keywords: 'delete unlink nsec npub social',
    guard: confirm("Discard the ID's Nostr key. A dated copy of the wallet keeps it."),
    input: z.object({ id }),
    run: ({ id }, { session }) => done(removeNostr(session.as(id))),
  }),
];
