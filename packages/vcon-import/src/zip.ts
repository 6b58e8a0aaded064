import { crc32 } from 'node:zlib';
import type { Entry, ZipFile } from 'yauzl';
import { READ_WHOLE_BYTES, VCON_FILE } from './source.ts';

const HIDDEN = /(?:^|\/)(?:\.[^./]|__MACOSX\/)/;
const MANIFEST = /(?:^|\/)manifest\.json$/;
/** A bundle (draft-miller-vcon-zip-bundle) keeps what its vCons link to, JSON included, in these folders. */
const BESIDE_THE_VCONS = ['files/', 'extensions/'];

export interface Zip {
  /** The files that should hold vCons. */
  vcons: { name: string; size: number; stream(): AsyncIterable<Buffer> }[];
  /** How many other files there are. */
  others: number;
  /** A large entry can still be streamed after this. */
  close(): void;
}

/** Opens a vCon zip bundle, or any zip of vCon files. */
export async function openZip(path: string): Promise<Zip> {
  const { default: yauzl } = await import('yauzl');
  const open = () => yauzl.openPromise(path, { autoClose: false });
  const zip = await open();
  const entries: Entry[] = [];
  try {
    for await (const entry of zip.eachEntry()) entries.push(entry);
  } catch (error) {
    zip.close();
    throw error;
  }
  const visible = entries.filter(({ fileName }) => !fileName.endsWith('/') && !HIDDEN.test(fileName));
  const roots = visible.flatMap(({ fileName }) => (MANIFEST.test(fileName) ? fileName.replace(/[^/]+$/, '') : []));
  const folders = roots.flatMap((root) => BESIDE_THE_VCONS.map((folder) => root + folder));
  const files = visible.filter(({ fileName }) => !MANIFEST.test(fileName));
  // A large entry may be sent again after the zip was closed, so it has a handle of its own.
  async function* stream(entry: Entry): AsyncGenerator<Buffer> {
    const own = entry.uncompressedSize > READ_WHOLE_BYTES ? await open() : undefined;
    try {
      yield* readEntry(own ?? zip, entry);
    } finally {
      own?.close();
    }
  }
  const vcons = files
    .filter(({ fileName }) => VCON_FILE.test(fileName) && !folders.some((folder) => fileName.startsWith(folder)))
    .map((entry) => ({ name: entry.fileName, size: entry.uncompressedSize, stream: () => stream(entry) }));
  return { vcons, others: files.length - vcons.length, close: () => zip.close() };
}

async function* readEntry(zip: ZipFile, entry: Entry): AsyncGenerator<Buffer> {
  if (entry.isEncrypted()) throw new Error('It has a password. Unpack the zip, and import the folder.');
  // yauzl checks the size of an entry, but not its checksum. The last chunk is held back until that is known to be
  // right, so that no server gets the whole of a corrupt entry.
  let [checksum, last]: [number, Buffer | undefined] = [0, undefined];
  for await (const chunk of await zip.openReadStreamPromise(entry)) {
    if (last) yield last;
    [checksum, last] = [crc32(chunk, checksum), chunk];
  }
  if (checksum !== entry.crc32) throw new Error('It is corrupt: its checksum is wrong.');
  if (last) yield last;
}
