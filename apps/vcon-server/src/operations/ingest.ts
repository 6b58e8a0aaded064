/// <reference lib="es2024.string" />
import { isUtf8 } from 'node:buffer';
import * as z from 'zod';
import { jsonReply } from '../http/route.ts';
import { etag, vconBody } from '../http/vcon-media.ts';
import { operation } from './operation.ts';
import { VconText } from './schemas.ts';
import { acceptVcon } from './vcons.ts';

const Outcome = z.object({
  outcome: z.enum(['created', 'replaced', 'unchanged']),
  uuid: z.string(),
  version: z.string(),
});
const content = { 'application/json': Outcome };

/** A sender that serialises its vCon and then posts that as JSON sends a string. Any other body is left as it is. */
function unquoted(body: Buffer): Buffer {
  if (!body.toString('utf8', 0, 64).trimStart().startsWith('"') || !isUtf8(body)) return body;
  try {
    const text: string = JSON.parse(body.toString().trim());
    return text.isWellFormed() ? Buffer.from(text) : body;
  } catch {
    return body;
  }
}

export const ingest = operation({
  summary:
    'Stores a vCon from a webhook: as a new vCon, as a new version, or not at all if its bytes are kept already.',
  scope: 'write',
  action: 'ingest',
  input: z.object({ vcon: VconText }),
  run: async ({ vcon }, context) => context.tenant.ingest(await acceptVcon(vcon, context)),
  routes: [
    {
      method: 'POST',
      path: '/ingest',
      webhook: true,
      takes: {
        body: vconBody.body,
        headers: z.object({
          'x-conserver-api-token': z.string().optional().describe('The key, in place of Authorization.'),
        }),
        // The media type is not looked at: a wrong label must not cost a sender its vCon.
        read: ({ body }) => ({ vcon: { bytes: unquoted(body) } }),
      },
      gives: {
        write({ outcome, uuid, version }) {
          const reply = jsonReply({ outcome, uuid, version }, outcome === 'created' ? 201 : 200);
          return { ...reply, headers: { ...reply.headers, etag: etag(version) } };
        },
        responses: {
          200: { description: 'Stored as a new version, or kept already.', headers: ['ETag'], content },
          201: { description: 'Stored as a new vCon.', headers: ['ETag'], content },
        },
      },
    },
  ],
});
