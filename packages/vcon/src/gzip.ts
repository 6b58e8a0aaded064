import { constants } from 'node:buffer';
import { pipeline } from 'node:stream';
import { createGunzip, gunzipSync } from 'node:zlib';
import { VconError } from './errors.ts';
import { type ByteSource, piecesOf, streamedSource } from './media/byte-source.ts';
import { Lookahead } from './media/lookahead.ts';

// The one policy for gzip, whether it is inflated at once or as a stream: several members read as one, nothing may
// follow the last, and inflating stops as soon as the output of all of a vCon's layers passes their shared budget.

const OUTPUT_CHUNK_BYTES = 256 * 1024;
const PAGE_BYTES = 2 * 2 ** 20;

/** What `gunzipSync` returns under `info: true`, which its declarations leave out. */
interface Inflation {
  buffer: Buffer;
  engine: { bytesWritten: number };
}

const tooLarge = () => new VconError('too-large', 'The vCon inflates past the size that this server accepts.');
const corrupt = () => new VconError('bad-gzip', 'The gzip data is cut short or corrupt.');

/** zlib ignores trailing bytes, which would then be stored without ever having been checked. */
function refuseTrailingBytes(consumed: number, given: number): void {
  if (consumed < given) throw new VconError('bad-gzip', 'Other bytes follow the gzip data.');
}

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

/** The bytes that the layers of one vCon may still inflate to. */
export class InflationBudget {
  left: number;

  constructor(bytes = Number.POSITIVE_INFINITY) {
    this.left = bytes;
  }

  spend(bytes: number): void {
    this.left -= bytes;
    if (this.left < 0) throw tooLarge();
  }
}

/** Inflates at once, giving up as soon as the output passes `maxBytes`. */
export function inflate(bytes: Uint8Array, maxBytes = constants.MAX_STRING_LENGTH): Buffer {
  if (maxBytes < 1) throw tooLarge();
  let inflation: Inflation;
  try {
    const maxOutputLength = Math.min(maxBytes, constants.MAX_STRING_LENGTH);
    inflation = gunzipSync(bytes, { info: true, maxOutputLength }) as unknown as Inflation;
  } catch (error) {
    throw error instanceof RangeError ? tooLarge() : corrupt();
  }
  refuseTrailingBytes(inflation.engine.bytesWritten, bytes.length);
  return inflation.buffer;
}

/** Inflates on the thread pool, no faster than the output is read. */
export async function* inflateStream(chunks: AsyncIterable<Buffer>, budget = new InflationBudget()) {
  let given = 0;
  async function* counted() {
    for await (const chunk of chunks) {
      given += chunk.length;
      yield chunk;
    }
  }
  // A failure of either stream is thrown by the loop below.
  const gunzip = pipeline(counted, createGunzip({ chunkSize: OUTPUT_CHUNK_BYTES }), () => {});
  try {
    for await (const output of gunzip as AsyncIterable<Buffer>) {
      budget.spend(output.length);
      yield output;
    }
  } catch (error) {
    throw error instanceof Error && 'code' in error && String(error.code).startsWith('Z_') ? corrupt() : error;
  }
  refuseTrailingBytes(gunzip.bytesWritten, given);
}

/**
 * What checked gzip inflates to. Gzip cannot be entered in the middle, so a range costs all that comes before it,
 * unless it begins no earlier than the page that was read last.
 */
export function inflatedSource(gzip: ByteSource, size: number): ByteSource {
  let paused: Lookahead | undefined;
  return streamedSource(size, async function* (start, end) {
    const cursor = paused && paused.position <= start ? paused : new Lookahead(inflateStream(gzip.stream()));
    paused = undefined;
    for await (const _skipped of cursor.takeUntil(start));
    // The next page of a text may begin inside this one, so a short range is looked at but not passed.
    if (end - start > PAGE_BYTES) yield* cursor.takeUntil(end);
    else yield* piecesOf((await cursor.peek(end - start)).subarray(0, end - start));
    paused = cursor;
  });
}
