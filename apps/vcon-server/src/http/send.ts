import { once, setMaxListeners } from 'node:events';
import type { ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { Problem } from '../problems.ts';
import type { Reply } from './route.ts';

/** A TLS connection keeps a buffer as large as its largest write for as long as it stays open. */
const SLICE_BYTES = 128 * 1024;

const signals = new WeakMap<Socket, AbortSignal>();

/** Aborts when the client leaves. The requests of a connection share it, which spares each the cost of making one. */
export function signalOf(socket: Socket): AbortSignal {
  const known = signals.get(socket);
  if (known) return known;
  const controller = new AbortController();
  const abort = () => controller.abort(new Problem('cancelled'));
  setMaxListeners(0, controller.signal);
  if (socket.destroyed) abort();
  else socket.once('close', abort);
  signals.set(socket, controller.signal);
  return controller.signal;
}

/** Sends a reply at the client's pace. If it fails in mid-body, the connection is cut, so the client cannot miss that. */
export async function send(response: ServerResponse, { status, headers, body = '' }: Reply, idleSeconds: number) {
  const isWhole = typeof body === 'string' || body instanceof Uint8Array;
  const size = isWhole ? Buffer.byteLength(body) : body.size;
  response.writeHead(status, {
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
    ...(status !== 204 && { 'content-length': size }),
    ...headers,
  });
  if (isWhole && size < response.writableHighWaterMark) return void response.end(body);

  const { socket, method } = response.req;
  // A client that stops reading must not hold its memory for ever.
  response.setTimeout(idleSeconds * 1000);
  try {
    for await (const chunk of isWhole ? [typeof body === 'string' ? Buffer.from(body) : body] : body.chunks) {
      if (method === 'HEAD') break;
      for (let at = 0; at < chunk.length; at += SLICE_BYTES) {
        const hasRoom = response.write(chunk.subarray(at, at + SLICE_BYTES));
        if (!hasRoom) await once(response, 'drain', { signal: signalOf(socket) });
      }
    }
    // Only now, because a stopping server closes the connections whose response has ended.
    response.end();
  } catch (error) {
    if (socket.destroyed) return;
    socket.destroy();
    throw error;
  }
}
