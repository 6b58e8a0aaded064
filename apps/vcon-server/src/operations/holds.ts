import { untrusted } from '@strongroom/mcp-core';
import * as z from 'zod';
import { fromJsonBody, fromQuery } from '../http/input.ts';
import { json, type RequestDecoder } from '../http/route.ts';
import { pageOfFencedRows } from '../mcp/pages.ts';
import { operation } from './operation.ts';
import { Time, Uuid } from './schemas.ts';
import { logged, WAITING_HEADERS, waitingHeaders } from './waiting.ts';

export const Hold = z.object({
  author: z.string().describe('The id of the key that placed it, or cli.'),
  id: z.string(),
  placed_at: Time,
  reason: z.string().nullable(),
});

export const fenceReason = (hold: z.infer<typeof Hold>) => ({ ...hold, reason: hold.reason && untrusted(hold.reason) });

const Reason = z
  .string()
  .optional()
  .describe('Why, in up to 1000 characters, such as the name of the case. It is stored encrypted.');
const reasonBody = fromJsonBody(z.object({ reason: Reason.nullable() }));

/** Clients of the Rust server may send any body, which it ignores. Only one that names a reason is read. */
const reasonIfAny: RequestDecoder<{ reason?: string }> = {
  body: reasonBody.body,
  decode: (request) =>
    request.body.includes('"reason"') ? { reason: reasonBody.decode(request).reason ?? undefined } : {},
};

const place = operation({
  summary: 'Puts a vCon under a legal hold. Each reason is a hold of its own.',
  scope: 'legal',
  action: 'hold',
  input: z.object({ uuid: Uuid, reason: Reason }),
  run: ({ uuid, reason }, { tenant }) => tenant.hold(uuid, reason),
  routes: [
    {
      method: 'PUT',
      path: '/legal/vcons/{uuid}/hold',
      decoder: reasonIfAny,
      encoder: {
        encode: ({ hold, holds }) => ({ status: 204, headers: { 'vcon-hold': hold, 'vcon-holds': holds } }),
        responses: {
          204: { description: "Held. The hold's id, and how many the vCon has.", headers: ['Vcon-Hold', 'Vcon-Holds'] },
        },
      },
    },
  ],
  tool: {
    name: 'legal_hold',
    title: 'Place a legal hold',
    description:
      "Puts a vCon under a legal hold: none of its versions is purged until all its holds are released. It can still be replaced or deleted. Each reason is a hold of its own, and repeating one changes nothing. With a reason, or beside other holds, the result gives the hold's id for legal_release.",
    effect: 'write',
    idempotent: true,
    result: (placed, { uuid, reason }) => ({ held: true, ...((reason || placed.holds > 1) && placed), uuid }),
  },
});

const list = operation({
  summary: "Lists a vCon's legal holds, oldest first.",
  scope: 'legal',
  action: 'legal_holds',
  input: z.object({ uuid: Uuid }),
  run: ({ uuid }, { tenant }) => tenant.holds(uuid),
  routes: [{ method: 'GET', path: '/legal/vcons/{uuid}/holds', encoder: json(z.array(Hold)) }],
  tool: {
    name: 'legal_holds',
    title: "List a vCon's legal holds",
    description:
      "Lists a vCon's legal holds, oldest first: the id that legal_release takes, the reason, and who placed it and when.",
    effect: 'read',
    output: z.object({ holds: z.array(Hold) }),
    page: (holds, request) => pageOfFencedRows(request, 'holds', holds.map(fenceReason)),
  },
});

const HoldId = z.string().optional().describe('The id of the hold. It is needed if the vCon has several.');
const holdQuery = fromQuery(z.strictObject({ hold: HoldId }));

/** Clients of the Rust server may send any query, which it ignores. Only one that names a hold is read. */
const holdIfAny: RequestDecoder<{ hold?: string | undefined }> = {
  query: holdQuery.query,
  decode: (request) => (new URLSearchParams(request.query).has('hold') ? holdQuery.decode(request) : {}),
};

const release = operation({
  summary: "Releases one of a vCon's legal holds. What that makes due waits seven days.",
  scope: 'legal',
  action: 'release',
  input: z.object({ uuid: Uuid, hold: HoldId }),
  run: async ({ uuid, hold }, context) => logged(context, await context.tenant.release(uuid, hold)),
  routes: [
    {
      method: 'DELETE',
      path: '/legal/vcons/{uuid}/hold',
      decoder: holdIfAny,
      encoder: {
        encode: ({ holds, waiting }) => ({ status: 204, headers: { 'vcon-holds': holds, ...waitingHeaders(waiting) } }),
        responses: {
          204: { description: 'Released. How many holds are left.', headers: ['Vcon-Holds', ...WAITING_HEADERS] },
        },
      },
    },
  ],
  tool: {
    name: 'legal_release',
    title: 'Release a legal hold',
    description:
      "Releases one of a vCon's legal holds; if it has several, name one from legal_holds. held says whether another remains. After the last, deleted or replaced versions that are past their retention period wait seven days and are then purged: waiting says how many and when, and holding again cancels that.",
    effect: 'write',
    idempotent: true,
    result: ({ holds, waiting }, { uuid }) => ({ held: holds > 0, ...(holds > 0 && { holds }), uuid, waiting }),
  },
});

export const holdOperations = [place, list, release];
