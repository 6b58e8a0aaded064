/// <reference lib="es2024.string" />
import { isUtf8 } from 'node:buffer';
import type { Ingested, SentVcon } from '@strongroom/vcon-store';
import * as z from 'zod';
import type { Context } from '../context.ts';
import { jsonReply, type ResponseEncoder } from '../http/route.ts';
import { etag, vconBody } from '../http/vcon-media.ts';
import { operation } from './operation.ts';
import { VconText } from './schemas.ts';

const Outcome = z.object({
  outcome: z.enum(['assigned', 'created', 'replaced', 'unchanged']),
  uuid: z.string().describe('The uuid that it is stored under, which is not its own if one was assigned.'),
  version: z.string(),
  warning: z.string().optional().describe('Why a uuid was assigned, or earlier appends were not carried over.'),
});
type Outcome = z.infer<typeof Outcome>;

const content = { 'application/json': Outcome };

const outcomeReply: ResponseEncoder<Outcome> = {
  encode(outcome) {
    const isNew = outcome.outcome === 'created' || outcome.outcome === 'assigned';
    return jsonReply(outcome, isNew ? 201 : 200, { etag: etag(outcome.version) });
  },
  responses: {
    200: { description: 'Stored as a new version, or kept already.', headers: ['ETag'], content },
    201: { description: 'Stored as a new vCon.', headers: ['ETag'], content },
  },
};

const isQuoted = (body: Buffer) => body.toString('utf8', 0, 64).trimStart().startsWith('"');

/** A sender that serialises its vCon and then posts that as JSON sends a string. Any other body is left as it is. */
function unquoted(body: Buffer): Buffer {
  if (!isQuoted(body) || !isUtf8(body)) return body;
  try {
    const text: string = JSON.parse(body.toString().trim());
    return text.isWellFormed() ? Buffer.from(text) : body;
  } catch {
    return body;
  }
}

async function receive(sent: SentVcon, context: Context, route: '/ingest' | '/import'): Promise<Outcome> {
  const { log } = context.services;
  const ingested = await context.tenant.ingest(sent, { createOnly: route === '/import' });
  const { outcome, uuid, version } = ingested;
  const warning = warningOf(ingested);
  if (warning) log.warn(outcome, { route, detail: warning });
  return { outcome, uuid, version, ...(warning && { warning }) };
}

function warningOf({ outcome, leftBehind, sentUuid }: Ingested): string | undefined {
  if (leftBehind) return `What was appended stays in the version before. ${leftBehind}`;
  if (outcome !== 'assigned') return undefined;
  const cause = sentUuid ? "The vCon's uuid already holds another conversation" : 'The vCon has no valid uuid';
  return `${cause}, so it is stored under a derived one.`;
}

export const ingest = operation({
  summary: 'Stores a vCon from a webhook: as a new vCon, as a new version, or not at all if it is kept already.',
  scope: 'write',
  action: 'ingest',
  input: z.object({ vcon: VconText }),
  run: ({ vcon }, context) => receive(vcon, context, '/ingest'),
  routes: [
    {
      method: 'POST',
      path: '/ingest',
      webhook: true,
      decoder: {
        body: vconBody.body,
        headers: z.object({
          'x-conserver-api-token': z.string().optional().describe('The key, in place of Authorization.'),
        }),
        // The media type is not looked at: a wrong label must not cost a sender its vCon.
        decode: ({ body, stream }) => ({ vcon: { bytes: stream ?? unquoted(body) } }),
        streams: (start) => !isQuoted(start),
      },
      encoder: outcomeReply,
    },
  ],
});

export const importVcon = operation({
  summary: 'Stores a vCon from a file, assigning a uuid if it needs one. It never replaces a stored vCon.',
  scope: 'write',
  action: 'create',
  input: z.object({ vcon: VconText }),
  run: ({ vcon }, context) => receive(vcon, context, '/import'),
  routes: [{ method: 'POST', path: '/import', decoder: vconBody, encoder: outcomeReply }],
});
