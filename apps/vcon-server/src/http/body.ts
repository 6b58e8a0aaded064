import type { IncomingMessage, ServerResponse } from 'node:http';
import { inflate, isGzip } from '@strongroom/vcon';
import type { Config } from '../config/server.ts';
import { Problem } from '../problems.ts';
import { type Claim, SMALL_BYTES } from './room.ts';

const EMPTY = Buffer.alloc(0);
const PROBE_BYTES = 4 * 2 ** 20;

/**
 * A request's body within the limits of size, time and memory, with any `Content-Encoding: gzip` undone. Only a route
 * whose limits keep every body small may do without a claim.
 */
export async function readBody(
  request: IncomingMessage,
  response: ServerResponse,
  limits: Config['limits'],
  claim?: Claim,
): Promise<Buffer> {
  const { headers } = request;
  const declared = Number(headers['content-length'] ?? 0);
  if (declared === 0 && !headers['transfer-encoding']) return EMPTY;
  if (declared > limits.body) throw tooLarge(limits.body);
  if (headers.expect) response.writeContinue();

  const body = await collect(request, response, limits, claim, declared || limits.body);
  await claim?.work(workingSize(body));
  const coding = headers['content-encoding']?.toLowerCase();
  if (!coding || coding === 'identity') return body;
  if (coding === 'gzip' || coding === 'x-gzip') return inflate(body, limits.inflated);
  throw new Problem('unsupported-media-type', 'The only Content-Encoding that this server reads is gzip.');
}

/** Gzip may lie about its size, so some of it is inflated to see. One that goes on is worked on alone. */
function workingSize(body: Buffer): number {
  if (!isGzip(body)) return body.length;
  try {
    const inflated = inflate(body, PROBE_BYTES);
    return isGzip(inflated) ? Infinity : body.length + inflated.length;
  } catch {
    return Infinity;
  }
}

/** Room is claimed only once more than a small body has really arrived, so a head alone holds none. */
function collect(
  request: IncomingMessage,
  response: ServerResponse,
  limits: Config['limits'],
  claim: Claim | undefined,
  most: number,
): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    let body: Buffer = EMPTY;
    let size = 0;
    let allowed = Math.min(most, SMALL_BYTES);
    let timer: NodeJS.Timeout | undefined;

    const stop = () => {
      clearTimeout(timer);
      timer = undefined;
      // An idle connection keeps its last request, which must not keep the body through these listeners.
      request.off('data', keep).off('end', finish).off('error', broke);
      // Any rest is read and dropped, so that a client which is still sending gets to see the answer.
      request.resume();
    };
    const fail = (problem: unknown) => {
      stop();
      reject(problem);
    };
    const startClock = () => {
      timer = setTimeout(() => {
        response.shouldKeepAlive = false;
        fail(new Problem('timeout', `The body must arrive within ${limits.timeouts.read} seconds.`));
      }, limits.timeouts.read * 1000);
    };
    const waitForRoom = async (chunk: Buffer) => {
      request.pause().unshift(chunk);
      clearTimeout(timer);
      await claim?.transfer(most);
      if (!timer) return;
      allowed = most;
      startClock();
      request.resume();
    };
    // Chunks are copied, not listed, because a sender can make each one a single byte.
    const keep = (chunk: Buffer) => {
      const end = size + chunk.length;
      if (end > most) return fail(tooLarge(limits.body));
      if (end > allowed) return void waitForRoom(chunk).catch(fail);
      if (size === 0) {
        body = chunk;
      } else {
        if (end > body.length) body = enlarged(body.subarray(0, size), allowed);
        chunk.copy(body, size);
      }
      size = end;
    };
    const finish = () => {
      stop();
      resolve(size === body.length ? body : body.subarray(0, size));
    };
    const broke = () => fail(new Problem('bad-body'));

    if (request.destroyed) return broke();
    startClock();
    request.on('data', keep).on('end', finish).on('error', broke);
  });
}

function enlarged(bytes: Buffer, size: number): Buffer {
  const larger = Buffer.allocUnsafe(size);
  bytes.copy(larger);
  return larger;
}

function tooLarge(limit: number): Problem {
  return new Problem('too-large', `A body may be at most ${limit} bytes.`);
}
