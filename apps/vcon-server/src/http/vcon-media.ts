import { isId, type OpenVersion, type SentVcon } from '@strongroom/vcon-store';
import * as z from 'zod';
import { Problem } from '../problems.ts';
import { bodyOf } from './bytes.ts';
import { fromQuery } from './input.ts';
import { type HttpRequest, jsonTextReply, type RequestDecoder, type ResponseEncoder, type Route } from './route.ts';

const PLAIN = 'application/vcon';
const GZIP = 'application/vcon+gzip';
const ACCEPTED = [PLAIN, GZIP, 'application/vcon+json', 'application/json'];

const VconBytes = z.unknown().describe('A vCon: unsigned, signed or encrypted, and gzipped or not.');

export const etag = (version: string) => `"${version}"`;

function sentVcon({ headers, body, stream }: HttpRequest): SentVcon {
  const type = headers['content-type']?.split(';', 1)[0]?.trim().toLowerCase();
  if (type && !ACCEPTED.includes(type)) throw new Problem('unsupported-media-type', `Send Content-Type: ${PLAIN}.`);
  return { bytes: stream ?? body, declaredGzip: type === GZIP && !headers['content-encoding'] };
}

export const vconBody: RequestDecoder<{ vcon: SentVcon }> = {
  body: Object.fromEntries(ACCEPTED.map((type) => [type, VconBytes])),
  streams: () => true,
  decode: (request) => ({ vcon: sentVcon(request) }),
};

export const vconBodyIfMatch: RequestDecoder<{ vcon: SentVcon; version: string }> = {
  ...vconBody,
  headers: z.object({ 'If-Match': z.string().describe('The ETag of the current version.') }),
  decode(request) {
    const advice = "Send If-Match with the current version's ETag, quotes included.";
    const sent = request.headers['if-match'];
    if (sent === undefined) throw new Problem('precondition-required', advice);
    const version = sent.slice(1, -1);
    if (sent !== etag(version) || !isId(version)) throw new Problem('precondition-failed', advice);
    return { version, vcon: sentVcon(request) };
  },
};

export const newVersion: ResponseEncoder<{ version: string }> = {
  encode: ({ version }) => ({ status: 200, headers: { etag: etag(version) } }),
  responses: { 200: { description: 'Done. The ETag names the current version.', headers: ['ETag'] } },
};

const viewQuery = fromQuery(
  z
    .strictObject({
      view: z.literal('masked').optional().describe('Answers the shape of the conversation, without its content.'),
      reveal: z
        .enum(['parties', 'subject', 'dialog', 'analysis', 'links', 'all', 'audio'])
        .optional()
        .describe('Accepted from older clients. The answer is the whole vCon, and is recorded as a read.'),
    })
    .refine(({ view, reveal }) => !view || !reveal, { path: ['view'], error: 'cannot go with reveal' }),
);

/** A query that names neither parameter is ignored. */
function viewOf(query: string) {
  if (!query) return {};
  const sent = new URLSearchParams(query);
  return sent.has('view') || sent.has('reveal') ? viewQuery.decode({ query, headers: {}, body: Buffer.alloc(0) }) : {};
}

/** A route that answers one version, whole or masked, under the audit action that fits what was asked. */
export function readingRoute(path: string, { legal = false } = {}): Route<unknown, OpenVersion> {
  const prefix = legal ? 'legal_' : '';
  return {
    method: 'GET',
    path,
    action(query) {
      try {
        return viewOf(query).view ? `${prefix}read_masked` : `${prefix}read`;
      } catch {
        // The decoder refuses this query, after the scope is checked.
        return `${prefix}read`;
      }
    },
    decoder: { query: viewQuery.query, decode: ({ query }) => viewOf(query) },
    encoder: {
      size: ({ parsedSize }, { query }) => (viewOf(query).view ? parsedSize : 0),
      async encode({ version, state, gzip, body, parse }, { query }) {
        const headers = { etag: etag(version), ...(legal && { 'vcon-state': state }) };
        if (viewOf(query).view) return jsonTextReply(await parse('maskedJson'), headers);
        return { status: 200, headers: { 'content-type': gzip ? GZIP : PLAIN, ...headers }, body: await bodyOf(body) };
      },
      responses: {
        200: {
          description: 'The bytes as they were stored, or the masked view.',
          headers: legal ? ['ETag', 'Vcon-State'] : ['ETag'],
          content: { [PLAIN]: VconBytes, [GZIP]: VconBytes, 'application/json': z.looseObject({}).describe('Masked.') },
        },
      },
    },
  };
}
