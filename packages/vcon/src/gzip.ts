import { constants } from 'node:buffer';
import { gunzipSync } from 'node:zlib';
import { VconError } from './errors.ts';

/** What `gunzipSync` returns under `info: true`, which its declarations leave out. */
interface Inflation {
  buffer: Buffer;
  engine: { bytesWritten: number };
}

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

/** Inflates one or more gzip members, giving up as soon as the output passes `maxBytes`. */
export function inflate(bytes: Uint8Array, maxBytes = constants.MAX_STRING_LENGTH): Buffer {
  const tooLarge = () => new VconError('too-large', 'The vCon inflates past the size that this server accepts.');
  if (maxBytes < 1) throw tooLarge();

  let inflation: Inflation;
  try {
    const maxOutputLength = Math.min(maxBytes, constants.MAX_STRING_LENGTH);
    inflation = gunzipSync(bytes, { info: true, maxOutputLength }) as unknown as Inflation;
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge();
    throw new VconError('bad-gzip', 'The gzip data is cut short or corrupt.');
  }
  // zlib ignores trailing bytes, which would then be stored without ever having been checked.
  if (inflation.engine.bytesWritten < bytes.length)
    throw new VconError('bad-gzip', 'Other bytes follow the gzip data.');
  return inflation.buffer;
}
