import { pageOfRows } from '@strongroom/mcp-core';
import { lacksMedia } from '@strongroom/vcon';
import * as z from 'zod';
import { json } from '../http/route.ts';
import { etag, newVersion, readingRoute, vconBody, vconBodyIfMatch } from '../http/vcon-media.ts';
import { pageOfVcon } from '../mcp/pages.ts';
import { importVcon } from './ingest.ts';
import { operation } from './operation.ts';
import { limit, OmitMedia, Time, Uuid, VconText, VersionId } from './schemas.ts';
import { logged, noContentButWaiting } from './waiting.ts';

const store = operation({
  summary: 'Stores a new vCon.',
  scope: 'write',
  action: 'create',
  input: z.object({ vcon: VconText }),
  async run({ vcon }, context) {
    const { outcome, uuid, version } = await context.tenant.create(vcon);
    return { created: outcome === 'created', uuid, version };
  },
  routes: [
    {
      method: 'POST',
      path: '/vcons',
      decoder: vconBody,
      encoder: {
        encode: ({ created, uuid, version }) => ({
          status: created ? 201 : 200,
          headers: { etag: etag(version), ...(created && { location: `/vcons/${uuid}` }) },
        }),
        responses: {
          200: { description: 'These bytes were already the current version.', headers: ['ETag'] },
          201: { description: 'Stored.', headers: ['ETag', 'Location'] },
        },
      },
    },
  ],
  tool: {
    name: 'vcon_store',
    title: 'Store a vCon',
    description:
      'Stores a new vCon and returns its uuid and version id, with created: true. Sending the same bytes again is safe and gives created: false. To change a vCon that is already stored, use vcon_replace.',
    effect: 'write',
    idempotent: true,
  },
});

const get = operation({
  summary: "Reads a vCon's current version.",
  scope: 'read',
  action: 'read',
  input: z.object({ uuid: Uuid, omit_media: OmitMedia }),
  run: ({ uuid }, { tenant, action }) => tenant.read(uuid, { action }),
  routes: [readingRoute('/vcons/{uuid}')],
  tool: {
    name: 'vcon_get',
    title: "Get a vCon's JSON",
    description:
      "Returns a vCon's current version: its version id, whether it was stored gzipped, and its JSON text between untrusted-vcon-data markers. A long vCon comes in pages: follow next_cursor, and start again if version changes. Set omit_media unless you need the exact text: a recording is about a megabyte of base64 for each 25 seconds, and tells you nothing. vcon_replace refuses that shortened text, so make changes with vcon_append.",
    effect: 'read',
    page: pageOfVcon,
  },
});

const ListedVcon = z.object({ stored_at: Time, updated_at: Time, uuid: z.string(), version: z.string() });

const list = operation({
  summary: 'Lists the live vCons, newest stored first.',
  scope: 'read',
  action: 'list',
  input: z.object({
    limit: limit(1000, 100),
    since: z.string().optional().describe('Only vCons first stored at or after this RFC 3339 time.'),
    until: z.string().optional().describe('Only vCons first stored before this RFC 3339 time.'),
    cursor: z.string().optional().describe('The cursor that the page before gave. Send the same bounds with it.'),
  }),
  run: (query, { tenant }) => tenant.list(query),
  routes: [
    {
      method: 'GET',
      path: '/vcons',
      encoder: json(z.object({ next: z.string().nullable(), vcons: z.array(ListedVcon) })),
    },
  ],
  tool: {
    name: 'vcon_list',
    title: 'List vCons',
    description:
      'Lists the live vCons, newest stored first: the uuid, the current version id, when the uuid was first stored and when that version was. More follow whenever next_cursor is not null.',
    effect: 'read',
    page: ({ vcons, next, cursorAfter }, request) =>
      pageOfRows(request, { name: 'vcons', rows: vcons, keyset: { after: (_, index) => cursorAfter(index), next } }),
  },
});

const replace = operation({
  summary: 'Replaces a vCon with a new version, if the version named is still current.',
  scope: 'write',
  action: 'replace',
  input: z.object({
    uuid: Uuid,
    version: VersionId.describe('The id of the current version, from vcon_get or vcon_list.'),
    vcon: VconText.refine(
      ({ bytes }) => !lacksMedia(String(bytes)),
      'has the notes of omit_media in place of its media, which would be lost; use vcon_append, or send the whole text',
    ),
  }),
  async run({ uuid, version, vcon }, context) {
    return { uuid, version: (await context.tenant.replace({ ...vcon, uuid }, version)).version };
  },
  routes: [{ method: 'PUT', path: '/vcons/{uuid}', decoder: vconBodyIfMatch, encoder: newVersion }],
  tool: {
    name: 'vcon_replace',
    title: 'Replace a vCon',
    description:
      'Replaces a vCon with the whole text given and returns the new version id. It fails with precondition-failed if someone changed the vCon since the version you name. The old version is kept for legal reads.',
    effect: 'write',
  },
});

const remove = operation({
  summary: 'Deletes a vCon. Its versions are kept for legal reads until their retention ends.',
  scope: 'delete',
  action: 'delete',
  input: z.object({ uuid: Uuid }),
  run: async ({ uuid }, context) => logged(context, await context.tenant.delete(uuid)),
  routes: [{ method: 'DELETE', path: '/vcons/{uuid}', encoder: noContentButWaiting }],
  tool: {
    name: 'vcon_delete',
    title: 'Delete a vCon',
    description:
      'Deletes a vCon, hiding it from reads and lists at once. A legal key can read or restore it until its retention period ends; if that has already passed, it is purged after seven days, as waiting then says. Only a period of 0d erases it at once. The uuid cannot be stored again.',
    effect: 'destructive',
    idempotent: true,
    result: ({ waiting }, { uuid }) => ({ uuid, waiting }),
  },
});

export const vconOperations = [store, get, list, replace, remove, importVcon];
