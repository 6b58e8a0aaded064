import { promisify } from 'node:util';
import { brotliCompress, brotliCompressSync, brotliDecompress, brotliDecompressSync, constants } from 'node:zlib';

/** Below this, setting Brotli up costs more time than its bytes are worth. */
const COMPRESS_FROM_BYTES = 4096;
/** From this size up, the thread pool does the work. Below it, handing over would cost more than doing it. */
const OFFLOAD_FROM_BYTES = 64 * 1024;
const FASTEST = { [constants.BROTLI_PARAM_QUALITY]: 0 };

const compressOffloaded = promisify(brotliCompress);
const decompressOffloaded = promisify(brotliDecompress);

/** Brotli if that is shorter, and otherwise `plain` itself. */
export async function compress(plain: Buffer): Promise<Buffer> {
  if (plain.length < COMPRESS_FROM_BYTES) return plain;
  const brotli = plain.length >= OFFLOAD_FROM_BYTES ? compressOffloaded : brotliCompressSync;
  const compressed = await brotli(plain, { params: FASTEST, chunkSize: plain.length });
  return compressed.length < plain.length ? compressed : plain;
}

/** Undoes `compress`, given the length that the bytes had. */
export async function decompress(kept: Buffer, size: number): Promise<Buffer> {
  if (kept.length === size) return kept;
  return (size >= OFFLOAD_FROM_BYTES ? decompressOffloaded : brotliDecompressSync)(kept, { chunkSize: size + 1 });
}
