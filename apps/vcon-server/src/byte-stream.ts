/** Bytes that are fetched as they are pulled. */
export interface ByteStream {
  /** Infinity if it is not known. */
  size: number;
  chunks: AsyncIterableIterator<Buffer>;
}

/** Reads until the end, or until more than `most` bytes have come. The rest can still be read. */
export async function readUpTo(chunks: AsyncIterator<Buffer>, most: number): Promise<Buffer> {
  let bytes: Buffer = Buffer.alloc(0);
  let size = 0;
  while (size <= most) {
    const { done, value: chunk } = await chunks.next();
    if (done) break;
    const end = size + chunk.length;
    // Chunks are copied rather than listed, because a sender can make each one a single byte.
    if (end > bytes.length) bytes = size === 0 ? chunk : Buffer.concat([bytes], Math.max(end, Math.min(2 * end, most)));
    if (size > 0) chunk.copy(bytes, size);
    size = end;
  }
  return bytes.subarray(0, size);
}

/** Puts back the start that `readUpTo` took. */
export async function* resume(start: Buffer, rest: AsyncIterableIterator<Buffer>): AsyncGenerator<Buffer> {
  try {
    yield start;
    yield* rest;
  } finally {
    await rest.return?.();
  }
}
