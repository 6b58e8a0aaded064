import type { IncomingMessage, ServerResponse } from 'node:http';
import { inflate } from '@strongroom/vcon';
import type { Config } from '../config/server.ts';
import { Problem } from '../problems.ts';

const EMPTY = Buffer.alloc(0);

/** A request's body within the limits of size and time, with any `Content-Encoding: gzip` undone. */
export async function readBody(
  request: IncomingMessage,
  response: ServerResponse,
  limits: Config['limits'],
): Promise<Buffer> {
  const { headers } = request;
  const declared = Number(headers['content-length'] ?? 0);
  if (declared === 0 && !headers['transfer-encoding']) return EMPTY;
  if (declared > limits.body) throw tooLarge(limits.body);
  if (headers.expect) response.writeContinue();

  const body = await collect(request, response, limits);
  const coding = headers['content-encoding']?.toLowerCase();
  if (!coding || coding === 'identity') return body;
  if (coding === 'gzip' || coding === 'x-gzip') return inflate(body, limits.inflated);
  throw new Problem('unsupported-media-type', 'The only Content-Encoding that this server reads is gzip.');
}

function collect(request: IncomingMessage, response: ServerResponse, limits: Config['limits']): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;

    const fail = (problem: Problem) => {
      clearTimeout(timer);
      // The rest is read and dropped, so that a client which is still sending gets to see the answer.
      request.off('data', keep);
      chunks.length = 0;
      reject(problem);
    };
    const keep = (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size > limits.body) fail(tooLarge(limits.body));
    };
    const broke = () => fail(new Problem('bad-body'));
    const timer = setTimeout(() => {
      response.shouldKeepAlive = false;
      fail(new Problem('timeout', `The body must arrive within ${limits.timeouts.read} seconds.`));
    }, limits.timeouts.read * 1000);

    if (request.destroyed) return broke();
    request.on('data', keep).on('error', broke);
    request.on('end', () => {
      clearTimeout(timer);
      resolve(chunks.length > 1 ? Buffer.concat(chunks, size) : (chunks[0] ?? EMPTY));
    });
  });
}

function tooLarge(limit: number): Problem {
  return new Problem('too-large', `A body may be at most ${limit} bytes.`);
}
