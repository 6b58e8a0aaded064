import { createReadStream, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createGunzip } from 'node:zlib';
import { isGzip, JSON_LIST, sniffFormat, ZIP } from '@strongroom/vcon';
import { type Place, type Source, VCON_FILE } from './source.ts';
import { splitArray, splitLines } from './split.ts';
import { openZip } from './zip.ts';

const LINES_FILE = /\.(?:jsonl|ndjson)(?:\.gz)?$/i;
const ZIP_FILE = /\.(?:vconz|zip)$/i;
/** A larger file is looked at first, since it may hold many vCons and need not be in memory at once. */
const READ_WHOLE_BYTES = 2 ** 20;
const HEAD_BYTES = 2 ** 14;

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
      onRead(bytes - reported);
      reported = bytes;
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
  const stream = () => {
    const raw = createReadStream(file).pause();
    return raw.on('data', () => reportUpTo(raw.bytesRead));
  };
  const isSmall = size <= READ_WHOLE_BYTES;
  // Every sender waits on this generator, and a small file is read sooner than a thread can be asked to.
  const head = isSmall ? readFileSync(file) : await buffer(createReadStream(file, { end: HEAD_BYTES }));
  const format = sniffFormat(head);
  if (format === ZIP && !isGzip(head)) yield* sourcesInZip(file, (share) => reportUpTo(Math.floor(size * share)));
  else if (isSmall) yield* sourcesInBytes({ file }, head);
  else if (format === JSON_LIST) yield* itemsIn({ file }, inflated(stream(), isGzip(head)));
  else if (LINES_FILE.test(file)) yield* linesIn({ file }, inflated(stream(), isGzip(head)));
  else yield { place: { file }, bytes: readFileSync(file) };
}

async function* sourcesInBytes(place: Place, bytes: Buffer): AsyncGenerator<Source> {
  const chunks = () => inflated(Readable.from(bytes), isGzip(bytes));
  if (sniffFormat(bytes) === JSON_LIST) yield* itemsIn(place, chunks());
  else if (LINES_FILE.test(place.entry ?? place.file)) yield* linesIn(place, chunks());
  else yield { place, bytes };
}

async function* sourcesInZip(file: string, reportShare: (share: number) => void): AsyncGenerator<Source> {
  const { vcons, others, close } = await openZip(file);
  try {
    for (const [done, { name, read }] of vcons.entries()) {
      const place = { file, entry: name };
      try {
        yield* sourcesInBytes(place, await read());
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
    if (bytes.length > 256 || bytes.toString().trim()) yield { place: { ...place, line }, bytes };
  }
}

async function* itemsIn(place: Place, chunks: Readable): AsyncGenerator<Source> {
  let index = 0;
  for await (const bytes of splitArray(chunks)) yield { place: { ...place, index: index++ }, bytes };
}
