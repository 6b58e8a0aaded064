import { createReadStream, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';

const VCON_FILE = /\.(?:json|vcon|jsonl|ndjson)(?:\.gz)?$/i;
const LINES_FILE = /\.(?:jsonl|ndjson)(?:\.gz)?$/i;
const NEWLINE = 0x0a;
const RETURN = 0x0d;

/** A place that should hold one vCon, with its bytes or the reason that they cannot be read. */
export type Source = { file: string; line?: number } & ({ bytes: Buffer } | { error: unknown });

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
      if (isNamed || VCON_FILE.test(path)) found.files.set(path, stats?.size ?? 0);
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
    try {
      if (LINES_FILE.test(file)) yield* linesOf(file, onRead);
      else {
        // Every sender waits on this generator, and a small file is read sooner than a thread can be asked to.
        yield { file, bytes: readFileSync(file) };
        onRead(size);
      }
    } catch (error) {
      yield { file, error };
    }
  }
}

async function* linesOf(file: string, onRead: (bytes: number) => void): AsyncGenerator<Source> {
  const raw = createReadStream(file);
  // An error in the pipeline also ends the loop that reads it.
  const stream = /\.gz$/i.test(file) ? pipeline(raw, createGunzip(), () => {}) : raw;
  let [line, reported] = [0, 0];
  for await (const bytes of splitLines(stream)) {
    line++;
    onRead(raw.bytesRead - reported);
    reported = raw.bytesRead;
    // `trim` also takes a byte order mark for white space.
    if (bytes.length > 256 || bytes.toString().trim()) yield { file, line, bytes };
  }
}

/** Splits bytes rather than text, so that the server sees and judges exactly what the file holds. */
async function* splitLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let pieces: Buffer[] = [];
  for await (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      const line = Buffer.concat([...pieces, chunk.subarray(start, end)]);
      yield line.at(-1) === RETURN ? line.subarray(0, -1) : line;
      [pieces, start] = [[], end + 1];
    }
    pieces.push(chunk.subarray(start));
  }
  yield Buffer.concat(pieces);
}
