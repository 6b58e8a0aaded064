import type { IncomingMessage, ServerResponse } from 'node:http';
import { InflationBudget, inflateStream } from '@strongroom/vcon';
import type { ByteStream } from '../byte-stream.ts';
import { Problem, tooLarge } from '../problems.ts';

/** A client that sends less than this, 1 kB a second, is slow. */
export const SLOW_BYTES_PER_MS = 1;

const EMPTY = Buffer.alloc(0);

export interface BodyLimits {
  bytes: number;
  /** After `Content-Encoding: gzip` is undone. */
  inflated: number;
  /** How far a client may fall behind the slowest allowed pace. */
  seconds: number;
}

/** A request's body, with any `Content-Encoding: gzip` undone. It is a Buffer if all of it has arrived already. */
export function openBody(request: IncomingMessage, response: ServerResponse, limits: BodyLimits): Buffer | ByteStream {
  const { headers } = request;
  const declared = Number(headers['content-length'] ?? 0);
  if (declared === 0 && !headers['transfer-encoding']) return EMPTY;
  if (declared > limits.bytes) throw tooLarge(limits.bytes);
  const coding = headers['content-encoding']?.toLowerCase() || 'identity';
  if (!['identity', 'gzip', 'x-gzip'].includes(coding)) {
    throw new Problem('unsupported-media-type', 'The only Content-Encoding that this server reads is gzip.');
  }
  if (headers.expect) response.writeContinue();
  if (coding === 'identity' && declared > 0 && request.readableLength === declared) return request.read();

  const chunks = chunksOf(request, response, limits);
  if (coding === 'identity') return { size: declared || Infinity, chunks };
  return { size: Infinity, chunks: inflateStream(chunks, new InflationBudget(limits.inflated)) };
}

/**
 * Reads only as fast as it is pulled. The time limit is a token bucket: waiting for the client spends it and bytes
 * refill it, so a steady upload may take any time, and the time that the server takes is not counted.
 */
async function* chunksOf(request: IncomingMessage, response: ServerResponse, { bytes, seconds }: BodyLimits) {
  let [size, msLeft] = [0, seconds * 1000];
  let wake = () => {};
  request.on('readable', () => wake()).on('close', () => wake());
  for (;;) {
    const chunk: Buffer | null = request.read();
    if (chunk) {
      size += chunk.length;
      if (size > bytes) throw tooLarge(bytes);
      msLeft = Math.min(msLeft + chunk.length / SLOW_BYTES_PER_MS, seconds * 1000);
      yield chunk;
      continue;
    }
    if (request.complete) return;
    if (request.destroyed) throw new Problem('bad-body');
    if (msLeft <= 0) {
      response.shouldKeepAlive = false;
      throw new Problem('timeout', `The body fell ${seconds} seconds behind a pace of 1 kB a second.`);
    }
    const started = performance.now();
    const timer = setTimeout(() => wake(), msLeft);
    await new Promise<void>((resolve) => {
      wake = resolve;
    });
    clearTimeout(timer);
    msLeft -= performance.now() - started;
  }
}

/** Drops what is left of a refused body for a while, so that a client which is still sending gets to see the answer. */
export function discardBody(request: IncomingMessage, seconds: number): void {
  request.removeAllListeners('readable').resume();
  if (request.complete || request.destroyed) return;
  const { socket } = request;
  const timer = setTimeout(() => request.complete || socket.destroy(), seconds * 1000).unref();
  request.once('close', () => clearTimeout(timer));
}
