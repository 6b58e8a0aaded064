/// <reference lib="es2024.string" />
import { isUtf8 } from 'node:buffer';
import type { Ingested } from '@strongroom/vcon-store';
import * as z from 'zod';
import type { Context } from '../context.ts';
import { type Gives, jsonReply } from '../http/route.ts';
import { etag, vconBody } from '../http/vcon-media.ts';
import { operation } from './operation.ts';
import { type SentVcon, VconText } from './schemas.ts';

const Outcome = z.object({
  outcome: z.enum(['assigned', 'created', 'replaced', 'unchanged']),
  uuid: z.string().describe('The uuid that it is stored under, which is not its own if one was assigned.'),
  version: z.string(),
  warning: z.string().optional().describe('Why a uuid was assigned, or earlier appends were not carried over.'),
});
type Outcome = z.infer<typeof Outcome>;

const content = { 'application/json': Outcome };

const outcomeReply: Gives<Outcome> = {
  write(outcome) {
    const reply = jsonReply(outcome, outcome.outcome === 'created' || outcome.outcome === 'assigned' ? 201 : 200);
    return { ...reply, headers: { ...reply.headers, etag: etag(outcome.version) } };
  },
  responses: {
    200: { description: 'Stored as a new version, or kept already.', headers: ['ETag'], content },
    201: { description: 'Stored as a new vCon.', headers: ['ETag'], content },
  },
};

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

async function receive(sent: SentVcon, context: Context, route: '/ingest' | '/import'): Promise<Outcome> {
  const { log } = context.services;
  const ingested = await context.tenant.ingest(sent, { createOnly: route === '/import' });
  const { outcome, uuid, version } = ingested;
  const warning = warningOf(ingested, ingested.sentUuid);
  if (warning) log.warn(outcome, { route, detail: warning });
  return { outcome, uuid, version, ...(warning && { warning }) };
}

function warningOf({ outcome, leftBehind }: Ingested, ownUuid: string | undefined): string | undefined {
  if (leftBehind) return `What was appended stays in the version before. ${leftBehind}`;
  if (outcome !== 'assigned') return undefined;
  const cause = ownUuid ? "The vCon's uuid already holds another conversation" : 'The vCon has no valid uuid';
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
      takes: {
        body: vconBody.body,
        headers: z.object({
          'x-conserver-api-token': z.string().optional().describe('The key, in place of Authorization.'),
        }),
        // The media type is not looked at: a wrong label must not cost a sender its vCon.
        read: ({ body }) => ({ vcon: { bytes: unquoted(body) } }),
      },
      gives: outcomeReply,
    },
  ],
});

export const importVcon = operation({
  summary: 'Stores a vCon from a file, assigning a uuid if it needs one. It never replaces a stored vCon.',
  scope: 'write',
  action: 'create',
  input: z.object({ vcon: VconText }),
  run: ({ vcon }, context) => receive(vcon, context, '/import'),
  routes: [{ method: 'POST', path: '/import', takes: vconBody, gives: outcomeReply }],
});
