import { createReadStream, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createGunzip } from 'node:zlib';
import { isGzip, JSON_LIST, sniffFormat, ZIP } from '@strongroom/vcon';
import { type Body, type Place, READ_WHOLE_BYTES, type Source, VCON_FILE } from './source.ts';
import { splitArray, splitLines } from './split.ts';
import { openZip } from './zip.ts';

const LINES_FILE = /\.(?:jsonl|ndjson)(?:\.gz)?$/i;
const ZIP_FILE = /\.(?:vconz|zip)$/i;
const HEAD_BYTES = 2 ** 14;
const CHUNK_BYTES = 2 ** 18;

export interface Files {
  /** With their sizes. */
  files: Map<string, number>;
  /** Files in the folders that are not named like vCons. */
  ignored: number;
}

/** The files named, whatever they are called, and the vCon files under the folders named. Hidden ones are left. */
export function findFiles(paths: string[]): Files {
  const found: Files = { files: new Map(), ignored: 0 };
  // A link can lead back to a folder above it.
  const visited = new Set<string>();

  function visit(path: string, isNamed: boolean): void {
    // A broken link is reported when it is read, as any other file that does not open.
    const stats = statSync(path, { throwIfNoEntry: isNamed });
    if (!stats?.isDirectory()) {
      if (isNamed || VCON_FILE.test(path) || ZIP_FILE.test(path)) found.files.set(path, stats?.size ?? 0);
      else found.ignored++;
      return;
    }
    const real = realpathSync(path);
    if (visited.has(real)) return;
    visited.add(real);
    for (const name of readdirSync(path).sort()) if (!name.startsWith('.')) visit(join(path, name), false);
  }

  for (const path of paths) visit(path, true);
  return found;
}

/** The vCons of each file in turn. `onRead` is told of the bytes taken from disk. */
export async function* sourcesIn({ files }: Files, onRead: (bytes: number) => void): AsyncGenerator<Source> {
  for (const [file, size] of files) {
    let reported = 0;
    const reportUpTo = (bytes: number) => {
      onRead(Math.max(bytes - reported, 0));
      reported = Math.max(bytes, reported);
    };
    try {
      yield* sourcesInFile(file, size, reportUpTo);
    } catch (error) {
      yield { place: { file }, error };
    }
    reportUpTo(size);
  }
}

async function* sourcesInFile(file: string, size: number, reportUpTo: (bytes: number) => void): AsyncGenerator<Source> {
  const isSmall = size <= READ_WHOLE_BYTES;
  // Every sender waits on this generator, and a small file is read sooner than a thread can be asked to.
  const head = isSmall ? readFileSync(file) : await headOf(createReadStream(file));
  if (sniffFormat(head) === ZIP && !isGzip(head)) {
    yield* sourcesInZip(file, (share) => reportUpTo(Math.floor(size * share)));
    return;
  }
  async function* stream(): AsyncGenerator<Buffer> {
    const raw = createReadStream(file, { highWaterMark: CHUNK_BYTES });
    for await (const chunk of raw) {
      reportUpTo(raw.bytesRead);
      yield chunk;
    }
  }
  yield* sourcesInBody({ file }, head, isSmall ? head : { size, stream });
}

async function* sourcesInBody(place: Place, head: Buffer, body: Body): AsyncGenerator<Source> {
  const chunks = () => inflated(Readable.from(Buffer.isBuffer(body) ? body : body.stream()), isGzip(head));
  if (sniffFormat(head) === JSON_LIST) yield* itemsIn(place, chunks());
  else if (LINES_FILE.test(place.entry ?? place.file)) yield* linesIn(place, chunks());
  else yield { place, body };
}

async function headOf(chunks: AsyncIterable<Buffer>): Promise<Buffer> {
  let head = Buffer.alloc(0);
  for await (const chunk of chunks) {
    head = Buffer.concat([head, chunk]);
    if (head.length >= HEAD_BYTES) break;
  }
  return head;
}

async function* sourcesInZip(file: string, reportShare: (share: number) => void): AsyncGenerator<Source> {
  const { vcons, others, close } = await openZip(file);
  try {
    for (const [done, entry] of vcons.entries()) {
      const place = { file, entry: entry.name };
      try {
        const isSmall = entry.size <= READ_WHOLE_BYTES;
        const head = await (isSmall ? buffer : headOf)(entry.stream());
        yield* sourcesInBody(place, head, isSmall ? head : entry);
      } catch (error) {
        yield { place, error };
      }
      reportShare((done + 1) / vcons.length);
    }
    if (others > 0) yield { place: { file }, ignored: others };
  } finally {
    close();
  }
}

// An error in the pipeline also ends the loop that reads it.
const inflated = (raw: Readable, gzip: boolean): Readable => (gzip ? pipeline(raw, createGunzip(), () => {}) : raw);

async function* linesIn(place: Place, chunks: Readable): AsyncGenerator<Source> {
  let line = 0;
  for await (const bytes of splitLines(chunks)) {
    line++;
    // `trim` also takes a byte order mark for white space.
    if (bytes.length > 256 || bytes.toString().trim()) yield { place: { ...place, line }, body: bytes };
  }
}

async function* itemsIn(place: Place, chunks: Readable): AsyncGenerator<Source> {
  let index = 0;
  for await (const bytes of splitArray(chunks)) yield { place: { ...place, index: index++ }, body: bytes };
}
