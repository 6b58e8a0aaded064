import { addAlias, getAlias, listAliases, removeAlias } from '@strongroom/keymaster/aliases';
import { z } from 'zod';
import { ref } from '../arguments.ts';
import { done, tool } from '../tool.ts';

const alias = z.string().describe('The alias: a local name of up to 32 characters.');

export const aliasTools = [
  tool({
    name: 'archon_add_alias',
    description: 'Gives a DID a short local name, which any tool then takes in place of the DID.',
    effect: 'write',
    keywords: 'nickname label contact bookmark save call',
    input: z.object({ alias, did: ref('What to name') }),
    run: ({ alias, did }, { session }) => done(addAlias(session, alias, did)),
  }),
  tool({
    name: 'archon_get_alias',
    description: 'Gives the DID that an alias stands for, or null.',
    effect: 'read',
    keywords: 'nickname contact look up',
    input: z.object({ alias }),
    run: ({ alias }, { session }) => getAlias(session, alias),
  }),
  tool({
    name: 'archon_remove_alias',
    description: 'Forgets an alias. The DID is not affected.',
    effect: 'write',
    idempotent: true,
    keywords: 'delete nickname contact',
    input: z.object({ alias }),
    run: ({ alias }, { session }) => done(removeAlias(session, alias)),
  }),
  tool({
    name: 'archon_list_aliases',
    description: 'Lists every alias with its DID.',
    effect: 'read',
    keywords: 'nicknames contacts address book',
    input: z.object({ includeIds: z.boolean().optional().describe("Include the wallet's own IDs.") }),
    run: ({ includeIds }, { session }) => listAliases(session, includeIds),
  }),
];
