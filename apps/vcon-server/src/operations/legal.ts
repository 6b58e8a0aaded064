import { pageOfRows } from '@strongroom/mcp-core';
import * as z from 'zod';
import { fromJsonBody } from '../http/input.ts';
import { json, noContent, type Takes } from '../http/route.ts';
import { newVersion, readingRoute } from '../http/vcon-media.ts';
import { pageOfVcon } from '../mcp/pages.ts';
import { operation } from './operation.ts';
import { Time, Uuid, VersionId } from './schemas.ts';

const get = operation({
  summary: 'Reads a kept version of a vCon, deleted or not.',
  scope: 'legal',
  action: 'legal_read',
  input: z.object({ uuid: Uuid, version: VersionId.optional().describe('The id of a kept version.') }),
  run: ({ uuid, version }, { tenant, action }) => tenant.legalRead(uuid, { version, action }),
  routes: [
    readingRoute('/legal/vcons/{uuid}', { legal: true }),
    readingRoute('/legal/vcons/{uuid}/versions/{version}', { legal: true }),
  ],
  tool: {
    name: 'legal_get',
    description:
      'Returns a kept version of a vCon, even a deleted or replaced one: the version named, or else the latest. The result is paged and fenced like that of vcon_get, and state says whether the vCon is live or deleted.',
    effect: 'read',
    page: (version, request) => pageOfVcon(version, request, { state: version.state }),
  },
});

const Version = z.object({ current: z.boolean(), hidden_at: Time.nullable(), stored_at: Time, version: z.string() });

const versions = operation({
  summary: 'Lists the kept versions of a vCon, oldest first.',
  scope: 'legal',
  action: 'legal_versions',
  input: z.object({ uuid: Uuid }),
  run: ({ uuid }, { tenant }) => tenant.versions(uuid),
  routes: [{ method: 'GET', path: '/legal/vcons/{uuid}/versions', gives: json(z.array(Version)) }],
  tool: {
    name: 'legal_versions',
    description:
      'Lists every kept version of a vCon, oldest first: its id, when it was stored, when it was replaced or deleted (hidden_at), and whether it is current. Read one with legal_get.',
    effect: 'read',
    page: (rows, request) => pageOfRows(request, { name: 'versions', rows, beside: { uuid: request.uuid } }),
  },
});

const Reason = z
  .string()
  .optional()
  .describe('Why, in up to 1000 characters. It is stored encrypted; legal_list shows it.');
const reasonBody = fromJsonBody(z.object({ reason: Reason.nullable() }));

/** Clients of the Rust server may send any body, which it ignores. Only one that names a reason is read. */
const reasonIfAny: Takes<{ reason?: string }> = {
  body: reasonBody.body,
  read: (request) =>
    request.body.includes('"reason"') ? { reason: reasonBody.read(request).reason ?? undefined } : {},
};

const hold = operation({
  summary: 'Puts a vCon under a legal hold.',
  scope: 'legal',
  action: 'hold',
  input: z.object({ uuid: Uuid, reason: Reason }),
  run: ({ uuid, reason }, { tenant }) => tenant.hold(uuid, reason),
  routes: [{ method: 'PUT', path: '/legal/vcons/{uuid}/hold', takes: reasonIfAny, gives: noContent }],
  tool: {
    name: 'legal_hold',
    description:
      'Puts a vCon under a legal hold: none of its versions is purged until the hold is released. It can still be replaced or deleted.',
    effect: 'write',
    idempotent: true,
    result: (_, { uuid }) => ({ held: true, uuid }),
  },
});

const release = operation({
  summary: "Releases a vCon's legal hold.",
  scope: 'legal',
  action: 'release',
  input: z.object({ uuid: Uuid }),
  run: ({ uuid }, { tenant }) => tenant.release(uuid),
  routes: [{ method: 'DELETE', path: '/legal/vcons/{uuid}/hold', gives: noContent }],
  tool: {
    name: 'legal_release',
    description:
      "Releases a vCon's legal hold. Its deleted or replaced versions that are past their retention period go at the next purge.",
    effect: 'write',
    idempotent: true,
    result: (_, { uuid }) => ({ held: false, uuid }),
  },
});

const restore = operation({
  summary: 'Makes a deleted vCon live again.',
  scope: 'legal',
  action: 'restore',
  input: z.object({ uuid: Uuid }),
  run: ({ uuid }, { tenant }) => tenant.restore(uuid),
  routes: [{ method: 'POST', path: '/legal/vcons/{uuid}/restore', gives: newVersion }],
  tool: {
    name: 'legal_restore',
    description: 'Makes a deleted vCon live again, with its latest kept version current, and returns that version id.',
    effect: 'write',
  },
});

export const legalOperations = [get, versions, hold, release, restore];
