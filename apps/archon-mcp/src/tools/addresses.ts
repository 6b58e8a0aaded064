import {
  addAddress,
  checkAddress,
  getAddress,
  importAddress,
  listAddresses,
  publishAddress,
  removeAddress,
  unpublishAddress,
} from '@strongroom/keymaster/addresses';
import { z } from 'zod';
import { ownId } from '../arguments.ts';
import { askFirst } from '../guards.ts';
import { done, tool } from '../tool.ts';
import { releaseAddressQuestion } from './questions.ts';

const address = z.string().describe('The address, as name@domain.');
const domain = z.string().describe('The domain, such as example.com.');
const id = ownId('The ID');

export const addressTools = [
  tool({
    name: 'archon_list_addresses',
    description: 'Lists the name@domain addresses that the wallet has recorded for the current ID.',
    effect: 'read',
    keywords: 'my handles email usernames herald',
    run: (_, { session }) => listAddresses(session),
  }),
  tool({
    name: 'archon_get_address',
    description: "Gives the current ID's recorded address at one domain, or null.",
    effect: 'read',
    keywords: 'my handle email username herald',
    input: z.object({ domain }),
    run: ({ domain }, { session }) => getAddress(session, domain),
  }),
  tool({
    name: 'archon_check_address',
    description: 'Asks a domain whether a name is free, and who holds it if not. Use it before archon_add_address.',
    effect: 'read',
    openWorld: true,
    provenance: 'member',
    keywords: 'available taken handle username who owns herald',
    input: z.object({ address }),
    run: ({ address }, { session }) => checkAddress(session, address),
  }),
  tool({
    name: 'archon_add_address',
    description:
      'Claims name@domain for the current ID, so that others can use it in place of the DID. It replaces any name that the ID had at that domain.',
    effect: 'write',
    idempotent: true,
    openWorld: true,
    keywords: 'register handle email username herald',
    guard: askFirst(({ address }, { session }) => releaseAddressQuestion(session, 'add', address)),
    input: z.object({ address }),
    run: ({ address }, { session }) => done(addAddress(session, address)),
  }),
  tool({
    name: 'archon_import_address',
    description: 'Records in the wallet an address that the current ID has already claimed at a domain.',
    effect: 'write',
    idempotent: true,
    openWorld: true,
    provenance: 'block',
    keywords: 'restore sync existing handle username herald',
    input: z.object({ domain }),
    run: ({ domain }, { session }) => importAddress(session, domain),
  }),
  tool({
    name: 'archon_remove_address',
    description: "Gives up one of the current ID's addresses. Anyone may then claim it.",
    effect: 'destructive',
    openWorld: true,
    keywords: 'release delete handle username herald',
    guard: askFirst(({ address }, { session }) => releaseAddressQuestion(session, 'remove', address)),
    input: z.object({ address }),
    run: ({ address }, { session }) => done(removeAddress(session, address)),
  }),
  tool({
    name: 'archon_publish_address',
    description: "Shows a claimed address on an ID's public document, with an email service if the domain relays mail.",
    effect: 'write',
    idempotent: true,
    keywords: 'advertise handle email profile',
    input: z.object({ address: z.string().optional().describe('Which name@domain, if the ID has several.'), id }),
    run: ({ address, id }, { session }) => done(publishAddress(session.as(id), address || undefined)),
  }),
  tool({
    name: 'archon_unpublish_address',
    description: "Takes the address and email service off an ID's document. The ID keeps the name.",
    effect: 'write',
    idempotent: true,
    keywords: 'hide handle email profile',
    input: z.object({ id }),
    run: ({ id }, { session }) => done(unpublishAddress(session.as(id))),
  }),
];
