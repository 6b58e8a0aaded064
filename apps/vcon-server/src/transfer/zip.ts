import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import type { Entry, ZipFile } from 'yauzl';
import { VCON_FILE } from './source.ts';

/** The most that a server's `limits.body` can be. */
const MAX_ENTRY_BYTES = 256 * 2 ** 20;
const HIDDEN = /(?:^|\/)(?:\.[^./]|__MACOSX\/)/;
const MANIFEST = /(?:^|\/)manifest\.json$/;
/** A bundle (draft-miller-vcon-zip-bundle) keeps what its vCons link to, JSON included, in these folders. */
const BESIDE_THE_VCONS = ['files/', 'extensions/'];

export interface Zip {
  /** The files that should hold vCons. */
  vcons: { name: string; read(): Promise<Buffer> }[];
  /** How many other files there are. */
  others: number;
  close(): void;
}

/** Opens a vCon zip bundle, or any zip of vCon files. */
export async function openZip(path: string): Promise<Zip> {
  const { default: yauzl } = await import('yauzl');
  const zip = await yauzl.openPromise(path, { autoClose: false });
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
  const vcons = files
    .filter(({ fileName }) => VCON_FILE.test(fileName) && !folders.some((folder) => fileName.startsWith(folder)))
    .map((entry) => ({ name: entry.fileName, read: () => readEntry(zip, entry) }));
  return { vcons, others: files.length - vcons.length, close: () => zip.close() };
}

async function readEntry(zip: ZipFile, entry: Entry): Promise<Buffer> {
  if (entry.isEncrypted()) throw new Error('It has a password. Unpack the zip, and import the folder.');
  if (entry.uncompressedSize > MAX_ENTRY_BYTES)
    throw new Error('It unpacks to more than 256 MiB. Unpack the zip first.');
  const bytes = await buffer(await zip.openReadStreamPromise(entry));
  // yauzl checks the size of an entry, but not its checksum.
  if (crc32(bytes) !== entry.crc32) throw new Error('It is corrupt: its checksum is wrong.');
  return bytes;
}
