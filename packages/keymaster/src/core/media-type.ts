import { isAscii } from 'node:buffer';
import { parseJson } from '../json.ts';

const MEDIA_TYPE = /^[\w.+-]{1,127}\/[\w.+-]{1,127}(;[\x20-\x7e]{0,200})?$/;

/**
 * The type to record for a file or vault item. In order of precedence: its magic number, the type that the caller
 * gave, and Archon's guess between JSON, ASCII text and binary.
 */
export async function mediaTypeOf(bytes: Buffer, given?: string): Promise<string> {
  const { fileTypeFromBuffer } = await import('file-type');
  const sniffed = await fileTypeFromBuffer(bytes);
  if (sniffed) return sniffed.mime;
  if (given && MEDIA_TYPE.test(given)) return given;
  const text = bytes.toString();
  if (parseJson(text) !== undefined) return 'application/json';
  return isAscii(bytes) && !/[^\t\r\n\x20-\x7e]/.test(text) ? 'text/plain' : 'application/octet-stream';
}
