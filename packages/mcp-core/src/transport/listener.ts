import type { IncomingMessage, RequestListener } from 'node:http';
import type { Socket } from 'node:net';
import type { Awaitable } from '../define/tool.ts';
import type { Server } from '../server.ts';
import { memoize } from '../values.ts';
import { type HttpAnswer, httpHandler, refusal } from './http.ts';

export interface ListenerOptions<Context> {
  /** The context for a request's calls, or anything falsy to answer 401. */
  authenticate(request: IncomingMessage): Awaitable<Context | null | undefined>;
  /** 4 MiB by default. */
  maxBodyBytes?: number;
  /** Origins of the web pages that may call. By default, none. CORS headers are the host's to add. */
  origins?: readonly string[];
}

const MAX_BODY_BYTES = 4 * 1024 * 1024;
const STATUS_HEADERS: Record<number, Record<string, string>> = {
  401: { 'www-authenticate': 'Bearer' },
  405: { allow: 'POST' },
  413: { connection: 'close' },
};

/**
 * A complete stateless endpoint, for `node:http`, `node:https` or a route of any framework built on them.
 *
 * @example
 * createServer(httpListener(server, { authenticate: (request) => sessions.find(request) })).listen(3000, '127.0.0.1');
 */
export function httpListener<Context>(server: Server<Context>, options: ListenerOptions<Context>): RequestListener {
  const { authenticate, maxBodyBytes = MAX_BODY_BYTES, origins = [] } = options;
  const handle = httpHandler(server);

  async function answer(request: IncomingMessage, signal: AbortSignal): Promise<HttpAnswer> {
    if (request.method !== 'POST') return refusal(405, 'Use POST. There is no event stream and no session.');
    const context = await authenticate(request);
    if (!context) return refusal(401, 'The request has no valid credentials.');
    if (request.readableEnded) return refusal(500, 'The body was already read. Mount this before any body parser.');
    const body = await readBody(request, maxBodyBytes);
    if (!body) return refusal(413, `The body is over the limit of ${maxBodyBytes} bytes.`);
    const allowed = origins.includes(request.headers.origin ?? '');
    return handle(
      { headers: allowed ? { ...request.headers, origin: undefined } : request.headers, body, signal },
      context,
    );
  }

  return async (request, response) => {
    const { status, body } = await answer(request, hangUpOf(request.socket)).catch(() =>
      refusal(500, 'The request failed.'),
    );
    const content = body && { 'content-type': 'application/json', 'content-length': body.length };
    response.writeHead(status, { ...content, ...STATUS_HEADERS[status] }).end(body);
  };
}

/** A signal is slow to make, so the requests of one connection share theirs. */
const hangUpOf = memoize((socket: Socket) => {
  const hangUp = new AbortController();
  socket.once('close', () => hangUp.abort());
  return hangUp.signal;
});

/** The whole body, or undefined as soon as it is known to be over the limit. */
function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer | undefined> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let length = 0;
    request.on('data', (chunk: Buffer) => {
      length += chunk.length;
      if (length > maxBytes) resolve(undefined);
      else chunks.push(chunk);
    });
    request.on('end', () => resolve(Buffer.concat(chunks))).on('error', reject);
  });
}
