import type { IncomingMessage, RequestListener } from 'node:http';
import type { Socket } from 'node:net';
import { pipeline, Readable } from 'node:stream';
import { PublicError } from '../call/errors.ts';
import type { Server } from '../server.ts';
import { memoize } from '../values.ts';
import { Endpoint, type HttpOptions } from './endpoint.ts';

export type ListenerOptions<Context> = HttpOptions<Context, IncomingMessage>;

/**
 * What `fetchHandler` serves, for `node:http`, `node:https` or a route of any framework built on them.
 * The server needs a `caller`, unless `sessions` is false.
 *
 * @example
 * createServer(httpListener(server, { authenticate: (request) => users.find(request) })).listen(3000, '127.0.0.1');
 */
export function httpListener<Context>(server: Server<Context>, options: ListenerOptions<Context>): RequestListener {
  const endpoint = new Endpoint(server, options);
  return async (request, response) => {
    const { method = '', url = '', socket } = request;
    const { status, headers, body } = await endpoint.answer({
      native: request,
      method,
      path: url.replace(/\?.*/, ''),
      headers: request.headers,
      signal: disconnectSignalOf(socket),
      readBody: (maxBytes) => readBody(request, maxBytes),
    });
    // The rest of a body that is too large is not worth receiving.
    if (status === 413) response.setHeader('connection', 'close');
    // A disconnect cancels the stream, and needs no other handling.
    if (body instanceof ReadableStream) pipeline(Readable.fromWeb(body), response.writeHead(status, headers), () => {});
    else response.writeHead(status, body ? { ...headers, 'content-length': body.length } : headers).end(body);
  };
}

/** Creating an `AbortSignal` is slow, so all requests on a connection share one. */
const disconnectSignalOf = memoize((socket: Socket) => {
  const controller = new AbortController();
  socket.once('close', () => controller.abort());
  return controller.signal;
});

function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer | undefined> {
  return new Promise((resolve, reject) => {
    if (request.readableEnded) throw new PublicError('The body was already read. Mount this before any body parser.');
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
