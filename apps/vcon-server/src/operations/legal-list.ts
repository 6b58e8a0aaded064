import { pageOfRows, untrusted } from '@strongroom/mcp-core';
import * as z from 'zod';
import { json } from '../http/route.ts';
import { SMALL_PAGE_BYTES } from '../mcp/pages.ts';
import { fenceReason, Hold } from './holds.ts';
import { operation } from './operation.ts';
import { limit, Party, Time, Uuid } from './schemas.ts';

const LegalVcon = z.object({
  deleted_at: Time.nullable(),
  held: z.boolean(),
  hold_reason: z.string().nullable().describe('That of the latest hold that has one.'),
  holds: z.array(Hold),
  next_purge_at: Time.nullable().describe('When the first of its versions is purged. Null while it is held.'),
  purge_at: Time.nullable().describe('When its last version is purged. Null while it is live or held.'),
  state: z.enum(['live', 'deleted']),
  stored_at: Time,
  uuid: z.string(),
  version: z.string(),
});

const Listed = z.object({
  unreadable: z.int().describe('vCons that are encrypted or damaged, whose parties could not be compared with party.'),
  vcons: z.array(LegalVcon),
});

const listing = json(z.object({ next: z.string().nullable(), ...Listed.shape }));

export const legalList = operation({
  summary: 'Lists the vCons that are deleted or held, newest stored first.',
  scope: 'legal',
  action: 'legal_list',
  input: z.object({
    only: z.enum(['deleted', 'held']).optional().describe('One of the two kinds; both if left out.'),
    party: Party,
    uuid: Uuid.optional().describe('Only the vCon with this uuid.'),
    limit: limit(1000, 100),
    cursor: z.string().optional().describe('The cursor that the page before gave. Send the same filters with it.'),
  }),
  run: (query, { tenant }) => tenant.legalList(query),
  routes: [
    { method: 'GET', path: '/legal/vcons', encoder: listing },
    // Proxies log the query of a GET, so a party can go in a body instead.
    { method: 'POST', path: '/legal/search', encoder: listing },
  ],
  tool: {
    name: 'legal_list',
    title: 'List deleted and held vCons',
    description:
      'Lists the vCons that are deleted but still kept, or under a legal hold, newest stored first: the state, its holds, and when the first (next_purge_at) and the last (purge_at) of its versions will be purged. Read one with legal_get. Follow next_cursor until it is null, even after an empty page.',
    effect: 'read',
    output: Listed,
    pageBytes: SMALL_PAGE_BYTES,
    page({ vcons, next, cursorAfter, unreadable }, request) {
      const rows = vcons.map((row) => ({
        ...row,
        hold_reason: row.hold_reason && untrusted(row.hold_reason),
        holds: row.holds.map(fenceReason),
      }));
      return pageOfRows(request, {
        name: 'vcons',
        rows,
        beside: unreadable > 0 ? { unreadable } : {},
        keyset: { after: (_, index) => cursorAfter(index), next },
      });
    },
  },
});
