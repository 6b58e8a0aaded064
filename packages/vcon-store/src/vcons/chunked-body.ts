import { type ByteSource, inflate, loadedSource, streamedSource } from '@strongroom/vcon';
import { damaged, seal, unseal } from '../crypto/seal.ts';
import { compress, decompress } from '../objects/compression.ts';
import { unpackExtents } from '../objects/objects.ts';
import type { Storage } from '../objects/parts.ts';
import type { BodyRow } from './version.ts';

// A small body is one chunk, sealed under its version's key. Before schema 4 a large body was many such chunks,
// followed, if it was gzip, by the chunks of its inflated text. Those are still read, but no longer written.

/** The most that a body, and its inflated text, may have to be kept as one chunk. */
export const SMALL_BODY_BYTES = 512 * 1024;
const CHUNK_BYTES = 64 * 1024;
const CHUNKS_PER_FETCH = 32;

const purpose = (version: string, chunk: number) => `body ${version} ${chunk}`;

export const sealSmallBody = async (key: Buffer, version: string, bytes: Buffer) =>
  seal(key, await compress(bytes), purpose(version, 0));

/** A body that is not in blobs, as it is kept. Undefined if any of it is missing. */
export async function sealedChunks(
  tenant: string,
  { id, location, extents, body }: Pick<BodyRow, 'id' | 'location' | 'extents' | 'body'>,
  objects: Storage['objects'],
): Promise<Uint8Array[] | undefined> {
  if (location === 'row' || location === 'blobs') return body ? [body] : undefined;
  const lengths = unpackExtents(extents);
  const chunks = await objects.blobStore(location).get({ tenant, name: id }, lengths, 0, lengths.length);
  return chunks.length === lengths.length ? chunks : undefined;
}

/** A chunk that lies in the row is authenticated at once. */
export function openChunks({ objects, signal }: Storage, tenant: string, row: BodyRow, key: Buffer) {
  const { id, location, size, inflated_size } = row;
  const open = (sealed: Uint8Array, chunk: number) => unseal(key, sealed, purpose(id, chunk));

  function chunksFrom(first: number, size: number): ByteSource {
    if (location === 'row' || location === 'blobs') {
      const kept = open(row.body ?? new Uint8Array(), 0);
      return loadedSource(size, () => decompress(kept, size));
    }
    const [store, extents] = [objects.blobStore(location), unpackExtents(row.extents)];
    const step = size > SMALL_BODY_BYTES ? CHUNK_BYTES : SMALL_BODY_BYTES;
    return streamedSource(size, async function* (start, end) {
      for (let chunk = Math.floor(start / step); chunk * step < end; ) {
        const count = Math.min(Math.ceil(end / step) - chunk, CHUNKS_PER_FETCH);
        const fetched = await store.get({ tenant, name: id }, extents, first + chunk, first + chunk + count, signal);
        if (fetched.length !== count) throw damaged();
        for (const sealed of fetched) {
          const offset = chunk * step;
          const plain = await decompress(open(sealed, first + chunk++), Math.min(step, size - offset));
          yield plain.subarray(Math.max(start - offset, 0), end - offset);
        }
      }
    });
  }

  const body = chunksFrom(0, size);
  if (inflated_size === null) return { body, text: body };
  if (inflated_size <= SMALL_BODY_BYTES) {
    return { body, text: loadedSource(inflated_size, async () => inflate(await body.read())) };
  }
  return { body, text: chunksFrom(size > SMALL_BODY_BYTES ? Math.ceil(size / CHUNK_BYTES) : 1, inflated_size) };
}
