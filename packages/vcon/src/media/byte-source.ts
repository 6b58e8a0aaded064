/** Bytes that can be read by range. `end` is exclusive, and a range that passes the end is cut short. */
export interface ByteSource {
  readonly size: number;
  stream(start?: number, end?: number): AsyncIterable<Buffer>;
  read(start?: number, end?: number): Promise<Buffer>;
}

const PIECE_BYTES = 256 * 1024;

/** `pieces` is only asked for ranges that lie within the size and are not empty. */
export function streamedSource(
  size: number,
  pieces: (start: number, end: number) => AsyncIterable<Buffer>,
): ByteSource {
  async function* stream(start = 0, end = size) {
    if (start < Math.min(end, size)) yield* pieces(start, Math.min(end, size));
  }
  async function read(start = 0, end = size) {
    const bytes = Buffer.allocUnsafe(Math.max(Math.min(end, size) - start, 0));
    let filled = 0;
    for await (const piece of stream(start, end)) filled += piece.copy(bytes, filled);
    return bytes.subarray(0, filled);
  }
  return { size, stream, read };
}

/** For bytes that are only to be had whole. `load` is called once, when they are first read. */
export function loadedSource(size: number, load: () => Buffer | Promise<Buffer>): ByteSource {
  let loaded: Buffer | Promise<Buffer> | undefined;
  async function read(start?: number, end?: number) {
    loaded ??= load();
    return (await loaded).subarray(start, end);
  }
  return {
    size,
    read,
    async *stream(start, end) {
      yield* piecesOf(await read(start, end));
    },
  };
}

/** Views of a buffer, each short enough to be worked on without holding up the event loop. */
export function* piecesOf(bytes: Buffer): Generator<Buffer> {
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) yield bytes.subarray(at, at + PIECE_BYTES);
}

export const sliceOf = (source: ByteSource, offset: number, size: number): ByteSource =>
  streamedSource(size, (start, end) => source.stream(offset + start, offset + end));

export function concatenated(sources: ByteSource[]): ByteSource {
  const size = sources.reduce((sum, source) => sum + source.size, 0);
  return streamedSource(size, async function* (start, end) {
    let offset = 0;
    for (const source of sources) {
      if (offset >= end) return;
      if (offset + source.size > start) yield* source.stream(Math.max(start - offset, 0), end - offset);
      offset += source.size;
    }
  });
}
