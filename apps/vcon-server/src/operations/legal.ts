import { pageOfRows } from '@strongroom/mcp-core';
import * as z from 'zod';
import { json } from '../http/route.ts';
import { newVersion, readingRoute } from '../http/vcon-media.ts';
import { pageOfVcon } from '../mcp/pages.ts';
import { operation } from './operation.ts';
import { OmitMedia, Time, Uuid, VersionId } from './schemas.ts';

const get = operation({
  summary: 'Reads a kept version of a vCon, deleted or not.',
  scope: 'legal',
  action: 'legal_read',
  input: z.object({
    uuid: Uuid,
    version: VersionId.optional().describe('The id of a kept version.'),
    omit_media: OmitMedia,
  }),
  run: ({ uuid, version }, { tenant, action }) => tenant.legalRead(uuid, { version, action }),
  routes: [
    readingRoute('/legal/vcons/{uuid}', { legal: true }),
    readingRoute('/legal/vcons/{uuid}/versions/{version}', { legal: true }),
  ],
  tool: {
    name: 'legal_get',
    title: 'Get a kept version',
    description:
      'Returns a kept version of a vCon, even a deleted or replaced one: the version named, or else the latest. The result is paged and fenced like that of vcon_get, and state says whether the vCon is live or deleted.',
    effect: 'read',
    page: (version, request) => pageOfVcon(version, request, { state: version.state }),
  },
});

const Version = z.object({
  current: z.boolean(),
  hidden_at: Time.nullable(),
  purge_at: Time.nullable().describe('When this version is purged. Null while it is current or held.'),
  stored_at: Time,
  version: z.string(),
});

const versions = operation({
  summary: 'Lists the kept versions of a vCon, oldest first.',
  scope: 'legal',
  action: 'legal_versions',
  input: z.object({ uuid: Uuid }),
  run: ({ uuid }, { tenant }) => tenant.versions(uuid),
  routes: [{ method: 'GET', path: '/legal/vcons/{uuid}/versions', encoder: json(z.array(Version)) }],
  tool: {
    name: 'legal_versions',
    title: "List a vCon's versions",
    description:
      'Lists every kept version of a vCon, oldest first: its id, when it was stored, when it was replaced or deleted (hidden_at), when it will be purged (purge_at, null while it is current or held), and whether it is current. Read one with legal_get.',
    effect: 'read',
    page: (rows, request) => pageOfRows(request, { name: 'versions', rows, beside: { uuid: request.uuid } }),
  },
});

const restore = operation({
  summary: 'Makes a deleted vCon live again.',
  scope: 'legal',
  action: 'restore',
  input: z.object({ uuid: Uuid }),
  run: ({ uuid }, { tenant }) => tenant.restore(uuid),
  routes: [{ method: 'POST', path: '/legal/vcons/{uuid}/restore', encoder: newVersion }],
  tool: {
    name: 'legal_restore',
    title: 'Restore a deleted vCon',
    description: 'Makes a deleted vCon live again, with its latest kept version current, and returns that version id.',
    effect: 'write',
  },
});

export const legalOperations = [get, versions, restore];
