import {
  addGroupMember,
  createGroup,
  getGroup,
  listGroups,
  removeGroupMember,
  testGroup,
} from '@strongroom/keymaster/groups';
import { z } from 'zod';
import { newAsset, ownId, ref } from '../arguments.ts';
import { confirm } from '../guards.ts';
import { done, tool } from '../tool.ts';

const group = ref('The group');
const member = ref('The member');

export const groupTools = [
  tool({
    name: 'archon_create_group',
    description:
      'Makes an empty group, a public list of DIDs, and gives its DID. Fill it with archon_add_group_member.',
    effect: 'write',
    keywords: 'new team club roster role organisation',
    input: z.object({ groupName: z.string().describe("The group's public name."), ...newAsset }),
    run: ({ groupName, ...options }, { session }) => createGroup(session, groupName, options),
  }),
  tool({
    name: 'archon_list_groups',
    description: 'Lists the DIDs of the groups that an ID owns, not those it belongs to.',
    effect: 'read',
    keywords: 'my teams clubs rosters',
    input: z.object({ owner: ownId('Whose groups') }),
    run: ({ owner }, { session }) => listGroups(session.as(owner)),
  }),
  tool({
    name: 'archon_get_group',
    description: "Gives a group's name and direct members, or null if the DID is not a group.",
    effect: 'read',
    provenance: 'member',
    keywords: 'show team roster who is in list members',
    input: z.object({ did: group }),
    run: ({ did }, { session }) => getGroup(session, did),
  }),
  tool({
    name: 'archon_add_group_member',
    description: 'Adds any DID, or another group, to a group that this wallet owns.',
    effect: 'write',
    idempotent: true,
    keywords: 'join invite include enrol team',
    input: z.object({ group, member }),
    run: ({ group, member }, { session }) => done(addGroupMember(session, group, member)),
  }),
  tool({
    name: 'archon_remove_group_member',
    description: 'Takes a direct member out of a group that this wallet owns.',
    effect: 'destructive',
    idempotent: true,
    keywords: 'kick expel drop leave team',
    guard: confirm('Agrees to remove the member.'),
    input: z.object({ group, member }),
    run: ({ group, member }, { session }) => done(removeGroupMember(session, group, member)),
  }),
  tool({
    name: 'archon_test_group',
    description:
      'Tells whether a DID is in a group, directly or through nested groups. ' +
      'Without a member, tells whether the DID is a group at all.',
    effect: 'read',
    keywords: 'check membership belongs part of team',
    input: z.object({ group, member: ref('Who to look for').optional() }),
    run: ({ group, member }, { session }) => testGroup(session, group, member),
  }),
];
