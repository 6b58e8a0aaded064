import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { type ByteSource, decodeUnbroken, streamedSource } from '@strongroom/vcon';
import { damaged, seal, unseal } from '../crypto/seal.ts';
import { compress, decompress } from './compression.ts';

// A blob is an immutable run of bytes under a key of its own. It is sealed in chunks, so that a range costs only the
// chunks that it touches, and kept in parts of a few chunks each. A part is one object of a blob store.

export const CHUNK_BYTES = 256 * 1024;
export const CHUNKS_PER_PART = 8;

/** What a manifest says of a blob. Nothing else holds its key. */
export interface BlobRef {
  id: string;
  /** In base64. */
  key: string;
  size: number;
  /** SHA-256, in hex. */
  digest: string;
}

export const partName = (blob: string, part: number) => `${blob}-${part}`;

/** The last byte of a chunk's plaintext is an index into this list. */
const CODECS = ['none', 'brotli', 'base64', 'base64url'] as const;

const purpose = (blob: string, chunk: number) => `blob/1 ${blob} ${chunk}`;

/** Reused, since each new buffer of this size brings the next full garbage collection nearer. */
const scratch = Buffer.allocUnsafeSlow((CHUNK_BYTES / 4) * 3 + 1);

/** Decoding base64 saves as much as compressing it would, in a fraction of the time. The result lies in `scratch`. */
function packBase64(plain: Buffer): Buffer | undefined {
  const lacks = (characters: string) => [...characters].every((character) => !plain.includes(character));
  const alphabet = lacks('"\\') && (lacks('+/') ? 'base64url' : lacks('-_') && 'base64');
  const packed = scratch.subarray(0, (plain.length >> 2) * 3 + 1);
  if (!alphabet || !decodeUnbroken(plain, packed)) return undefined;
  return packed.fill(CODECS.indexOf(alphabet), packed.length - 1);
}

async function packText(plain: Buffer): Promise<Buffer> {
  const compressed = await compress(plain);
  return Buffer.concat([compressed, Buffer.of(CODECS.indexOf(compressed === plain ? 'none' : 'brotli'))]);
}

export const sealChunk = async (key: Buffer, blob: string, chunk: number, plain: Buffer) =>
  seal(key, packBase64(plain) ?? (await packText(plain)), purpose(blob, chunk));

async function openChunk({ id, key, size }: BlobRef, chunk: number, sealed: Uint8Array): Promise<Buffer> {
  const opened = unseal(Buffer.from(key, 'base64'), sealed, purpose(id, chunk));
  const [packed, codec] = [opened.subarray(0, -1), CODECS[opened.at(-1) as number]];
  if (codec === 'base64' || codec === 'base64url') return Buffer.from(packed.toString(codec), 'latin1');
  return codec === 'brotli' ? decompress(packed, Math.min(CHUNK_BYTES, size - chunk * CHUNK_BYTES)) : packed;
}

/** Gives the sealed chunks of a part, from `first` up to `end`. Fewer, if some are missing. */
export type ReadPart = (blob: string, part: number, first: number, end: number) => Promise<Uint8Array[]>;

export function blobSource(blob: BlobRef, readPart: ReadPart): ByteSource {
  // A skeleton is read in many small ranges, one between each two cuts.
  let last: { chunk: number; plain: Buffer } | undefined;

  async function fetch(from: number, until: number): Promise<Uint8Array[]> {
    const first = from % CHUNKS_PER_PART;
    const end = Math.min(first + until - from, CHUNKS_PER_PART);
    const sealed = await readPart(blob.id, Math.floor(from / CHUNKS_PER_PART), first, end);
    if (sealed.length !== end - first) throw damaged();
    return sealed;
  }

  return streamedSource(blob.size, async function* (start, end) {
    const within = (chunk: number, plain: Buffer) =>
      plain.subarray(Math.max(start - chunk * CHUNK_BYTES, 0), end - chunk * CHUNK_BYTES);
    const until = Math.ceil(end / CHUNK_BYTES);
    let chunk = Math.floor(start / CHUNK_BYTES);
    if (last?.chunk === chunk) yield within(chunk++, last.plain);
    for (let fetching = chunk < until && fetch(chunk, until); fetching; ) {
      const part: Uint8Array[] = await fetching;
      // The next part is fetched while this one is sent. A reader that leaves never hears how that went.
      fetching = chunk + part.length < until && fetch(chunk + part.length, until);
      if (fetching) fetching.catch(() => {});
      for (const sealed of part) {
        last = { chunk, plain: await openChunk(blob, chunk, sealed) };
        yield within(chunk++, last.plain);
      }
      await yieldToEventLoop();
    }
  });
}

/** Authenticates every chunk, and throws `damaged` if one fails. */
export async function readThrough(source: ByteSource): Promise<void> {
  for await (const _piece of source.stream());
}
