import { constants, gunzipSync } from 'node:zlib';
import { VconError } from './errors.ts';
import { isGzip } from './gzip.ts';

/** Something that gets sent in place of a vCon. */
export interface Format {
  name: string;
  advice: string;
  /** Matches the first bytes, read as Latin-1. */
  start: RegExp;
}

const HEAD_BYTES = 16 * 1024;
const AS_DIALOG = 'Put it in a dialog of a vCon, as a base64url body or a url.';
const AS_ATTACHMENT = 'Put it in an attachment of a vCon, as a base64url body or a url.';
const UNPACK = 'Unpack it, and send the vCons one at a time or with vcon-server import.';

export const ZIP: Format = {
  name: 'a zip archive',
  advice: 'Load a vCon bundle with vcon-server import.',
  // biome-ignore lint/suspicious/noControlCharactersInRegex: the signature is binary
  start: /^PK(?:\x03\x04|\x05\x06)/,
};

export const JSON_LIST: Format = {
  name: 'a JSON array',
  advice: 'Send its vCons one at a time, or load the file with vcon-server import.',
  start: /^(?:\xef\xbb\xbf)?\s*\[\s*(?:[[\]{"\d]|null)/,
};

const FORMATS: Format[] = [
  ZIP,
  JSON_LIST,
  {
    name: 'a compact JWE',
    advice: 'Send its JSON serialisation (RFC 7516, section 7.2).',
    start: /^\s*"?ey[\w-]+\.[\w-]*\.[\w-]+\./,
  },
  {
    name: 'a compact JWS',
    advice: 'Send its three parts as {"protected":…,"payload":…,"signature":…} (RFC 7515, section 7.2.2).',
    start: /^\s*"?ey[\w-]+\./,
  },
  { name: 'a WAV recording', advice: AS_DIALOG, start: /^(?:RIFF|RIFX|RF64).{4}WAVE/s },
  { name: 'an MP3 or AAC recording', advice: AS_DIALOG, start: /^(?:ID3|\xff[\xe2\xe3\xf1-\xf3\xf9-\xfb])/ },
  { name: 'an Ogg recording', advice: AS_DIALOG, start: /^OggS/ },
  { name: 'a FLAC recording', advice: AS_DIALOG, start: /^fLaC/ },
  { name: 'an AMR recording', advice: AS_DIALOG, start: /^#!AMR/ },
  { name: 'an MP4 recording', advice: AS_DIALOG, start: /^[^{]{4}ftyp/ },
  { name: 'a WebM recording', advice: AS_DIALOG, start: /^.E\xdf\xa3/ },
  { name: 'a PDF document', advice: AS_ATTACHMENT, start: /^%PDF-/ },
  { name: 'an image', advice: AS_ATTACHMENT, start: /^(?:\x89PNG|\xff\xd8\xff|GIF8|RIFF.{4}WEBP)/s },
  { name: 'a tar archive', advice: UNPACK, start: /^[^{].{256}ustar/s },
  { name: 'a 7z or RAR archive', advice: UNPACK, start: /^(?:7z\xbc\xaf|Rar!)/ },
  {
    name: 'bzip2, xz or Zstandard data',
    advice: 'Send it plain, or as gzip.',
    start: /^(?:BZh\d|\xfd7zXZ|\(\xb5\/\xfd)/,
  },
  {
    name: 'XML or HTML',
    advice: 'Check that the download did not give an error page.',
    start: /^(?:\xef\xbb\xbf)?\s*</,
  },
];

/** What bytes are, or inflate to, going by how they begin. They may be only the start of a file. */
export function sniffFormat(bytes: Buffer): Format | undefined {
  const head = (isGzip(bytes) ? inflatedHead(bytes) : bytes).toString('latin1', 0, HEAD_BYTES);
  return FORMATS.find(({ start }) => start.test(head));
}

/** Turns a `not-json` error into one that says what the bytes are, if they are of a known format. */
export function namingFormat(bytes: Buffer, error: unknown): unknown {
  const format = error instanceof VconError && error.code === 'not-json' && sniffFormat(bytes);
  return format ? new VconError('not-json', `This is ${format.name}, not a vCon's JSON. ${format.advice}`) : error;
}

function inflatedHead(bytes: Buffer): Buffer {
  try {
    // Deflate expands a thousandfold at most, so a kilobyte is safe to inflate.
    return gunzipSync(bytes.subarray(0, 1024), { finishFlush: constants.Z_SYNC_FLUSH });
  } catch {
    return Buffer.alloc(0);
  }
}
