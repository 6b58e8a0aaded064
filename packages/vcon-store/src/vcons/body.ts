import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import {
  brotliCompress,
  brotliCompressSync,
  brotliDecompress,
  brotliDecompressSync,
  constants,
  gunzip,
} from 'node:zlib';
import { isGzip } from '@strongroom/vcon';
import { asBuffer, damaged, KEY_BYTES, seal, unseal } from '../crypto/seal.ts';
import type { Tenant } from '../crypto/tenant.ts';
import { newId, random } from '../ids.ts';
import type { Objects, Shelf } from '../objects/objects.ts';
import { type BodyRow, unwrapSecrets, type VersionSecrets } from './version.ts';

/** Up to this size a body is one chunk. A larger one is cut up, so that reading a page costs only that page. */
const WHOLE_BYTES = 512 * 1024;
const CHUNK_BYTES = 64 * 1024;
/** Below this, setting Brotli up costs more time than its bytes are worth. */
const COMPRESS_FROM_BYTES = 4096;
const FASTEST = { [constants.BROTLI_PARAM_QUALITY]: 0 };

const inflate = promisify(gunzip);
const compressAside = promisify(brotliCompress);
const decompressAside = promisify(brotliDecompress);

/** From a chunk's size up, the thread pool does the work. Below it, handing over would cost more than doing it. */
const goesAside = (size: number) => size >= CHUNK_BYTES;

/** A run of bytes cut into chunks, which are numbered from `first`. */
interface Run {
  first: number;
  size: number;
  step: number;
}

const runOf = (size: number, first = 0): Run => ({ first, size, step: size > WHOLE_BYTES ? CHUNK_BYTES : WHOLE_BYTES });
const chunksIn = (run: Run) => Math.ceil(run.size / run.step);
const purpose = (version: string, chunk: number) => `body ${version} ${chunk}`;

/** Gzip cannot be read from the middle, so a vCon that inflates to many pages is also kept inflated. */
const keepsInflatedCopy = (inflatedSize: number | null): inflatedSize is number => (inflatedSize ?? 0) > WHOLE_BYTES;

/** A chunk is Brotli exactly when it is shorter than the bytes it stands for. */
async function shrink(plain: Buffer): Promise<Buffer> {
  if (plain.length < COMPRESS_FROM_BYTES) return plain;
  const compress = goesAside(plain.length) ? compressAside : brotliCompressSync;
  const compressed = await compress(plain, { params: FASTEST, chunkSize: plain.length });
  return compressed.length < plain.length ? compressed : plain;
}

async function expand(kept: Buffer, size: number): Promise<Buffer> {
  if (kept.length === size) return kept;
  return (goesAside(size) ? decompressAside : brotliDecompressSync)(kept, { chunkSize: size + 1 });
}

export interface SealedBody extends VersionSecrets {
  id: string;
  size: number;
  inflatedSize: number | null;
  chunks: Buffer[];
}

/** Makes a new version's id and key, and seals its bytes. */
export async function sealBody(bytes: Buffer): Promise<SealedBody> {
  const [id, key, hash] = [newId(), random(KEY_BYTES), createHash('sha256')];
  const inflated = isGzip(bytes) ? await inflate(bytes) : undefined;
  const inflatedSize = inflated?.length ?? null;
  const chunks: Buffer[] = [];
  for (const source of inflated && keepsInflatedCopy(inflatedSize) ? [bytes, inflated] : [bytes]) {
    const { step } = runOf(source.length);
    for (let start = 0; start < source.length; start += step) {
      const plain = source.subarray(start, start + step);
      if (source === bytes) hash.update(plain);
      chunks.push(seal(key, await shrink(plain), purpose(id, chunks.length)));
    }
  }
  return { id, key, digest: hash.digest(), size: bytes.length, inflatedSize, chunks };
}

export function packExtents(chunks: Uint8Array[]): Buffer {
  const extents = Buffer.alloc(chunks.length * 4);
  for (const [index, chunk] of chunks.entries()) extents.writeUInt32BE(chunk.length, index * 4);
  return extents;
}

function unpackExtents(packed: Uint8Array | null): number[] {
  const extents = asBuffer(packed ?? new Uint8Array());
  return Array.from({ length: extents.length >> 2 }, (_, index) => extents.readUInt32BE(index * 4));
}

/** A version's body as it is kept. Undefined if any of it is missing. */
export async function sealedChunks(
  tenant: string,
  { id, place, extents, body }: Pick<BodyRow, 'id' | 'place' | 'extents' | 'body'>,
  objects: Pick<Objects, 'shelf'>,
): Promise<Uint8Array[] | undefined> {
  if (place === 'row') return body ? [body] : undefined;
  const lengths = unpackExtents(extents);
  const chunks = await objects.shelf(place).get({ tenant, version: id }, lengths, 0, lengths.length);
  return chunks.length === lengths.length ? chunks : undefined;
}

/** A version's JSON text, inflated if it arrived gzipped, to be read by byte range. */
export interface TextSource {
  readonly size: number;
  read(start: number, end: number): Promise<Buffer>;
}

/** Opens one version. Its key, and a body that lies in the row, are authenticated on construction. */
export class BodyReader {
  readonly textSize: number;
  readonly #tenant: string;
  readonly #row: BodyRow;
  readonly #key: Buffer;
  readonly #source: Buffer | Shelf;
  #text: Promise<Buffer> | undefined;

  constructor(tenant: Tenant, row: BodyRow, objects: Pick<Objects, 'shelf'>) {
    this.textSize = row.inflated_size ?? row.size;
    this.#tenant = tenant.id;
    this.#row = row;
    this.#key = unwrapSecrets(tenant, row).key;
    this.#source = row.place === 'row' ? this.#unseal(row.body ?? new Uint8Array(), 0) : objects.shelf(row.place);
  }

  /** The bytes as they were received. */
  bytes(): Promise<Buffer> {
    return this.#read(runOf(this.#row.size), 0, this.#row.size);
  }

  async text(start = 0, end = this.textSize): Promise<Buffer> {
    const { size, inflated_size } = this.#row;
    if (this.textSize > WHOLE_BYTES) {
      const run = keepsInflatedCopy(inflated_size) ? runOf(inflated_size, chunksIn(runOf(size))) : runOf(size);
      return this.#read(run, start, Math.min(end, run.size));
    }
    this.#text ??= this.bytes().then((bytes) => (inflated_size === null ? bytes : inflate(bytes)));
    return (await this.#text).subarray(start, end);
  }

  /** Opens every chunk. */
  async check(): Promise<void> {
    await this.bytes();
    if (keepsInflatedCopy(this.#row.inflated_size)) await this.text();
  }

  #unseal(sealed: Uint8Array, chunk: number): Buffer {
    return unseal(this.#key, sealed, purpose(this.#row.id, chunk));
  }

  async #read(run: Run, start: number, end: number): Promise<Buffer> {
    if (Buffer.isBuffer(this.#source)) return (await expand(this.#source, run.size)).subarray(start, end);
    if (start >= end) return Buffer.alloc(0);
    const [from, to] = [Math.floor(start / run.step), Math.ceil(end / run.step)];
    const name = { tenant: this.#tenant, version: this.#row.id };
    const sealed = await this.#source.get(name, unpackExtents(this.#row.extents), run.first + from, run.first + to);
    if (sealed.length !== to - from) throw damaged();
    const bytes = Buffer.allocUnsafe(Math.min(to * run.step, run.size) - from * run.step);
    for (const [index, chunk] of sealed.entries()) {
      const size = Math.min(run.step, bytes.length - index * run.step);
      const plain = await expand(this.#unseal(chunk, run.first + from + index), size);
      plain.copy(bytes, index * run.step);
    }
    return bytes.subarray(start - from * run.step, end - from * run.step);
  }
}
