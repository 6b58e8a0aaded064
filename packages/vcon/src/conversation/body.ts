import { isUtf8 } from 'node:buffer';
import { type Json, type JsonObject, textOf } from '../json.ts';

const DATA_URI = /^data:[^,]{0,200};base64,/;
const NOT_BASE64 = /[^\w+/=\r\n-]/;
const EMBEDDED_DATA = /(?<![\w+/-])(?=[\w+/-]{256})[\w+/=-]+/g;
const CONTROL = /[^\P{Cc}\t\r\n]/u;
/** Longer than any word: so many characters of the base64 alphabet in a row are data. */
const LONGEST_WORD = 64;

export const mediaTypeOf = (entry: JsonObject) => textOf(entry.mediatype ?? entry.mimetype).trim();

/**
 * The body of a dialog, an analysis or an attachment, out of its base64; undefined if it is binary. The `encoding`
 * label is often wrong, so the body itself has the last word. Very old files call it `transcript`.
 */
export function bodyOf(entry: JsonObject): Json | undefined {
  const body = entry.body ?? entry.transcript;
  if (typeof body !== 'string') return body;
  const bare = body.replace(DATA_URI, '');
  if (NOT_BASE64.test(bare)) return body;
  const isLong = bare.length > LONGEST_WORD && bare.lastIndexOf('\n', 40) === -1;
  if (!isLong && bare === body && !/^base64/i.test(textOf(entry.encoding))) return body;

  const bytes = Buffer.from(bare, 'base64');
  const text = isUtf8(bytes) ? bytes.toString() : '';
  if (text && !CONTROL.test(text)) return text;
  return isLong || bare !== body ? undefined : body;
}

/** The value of a string that holds a JSON object or list. Anything else is returned as it is. */
export function unwrapJson(value: Json | undefined): Json | undefined {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value.trim());
  } catch {
    return value;
  }
}

/** Text for people: one kind of line end, no blank lines, no embedded files. */
export function tidy(text: string): string {
  const words = mayHoldData(text) ? text.replace(EMBEDDED_DATA, '[data]') : text;
  if (!/[\r\n]/.test(words)) return words.trim();
  return words
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean)
    .join('\n');
}

/** Spares prose the pattern, which is slow: 256 characters without a space take in a whole block of 128. */
function mayHoldData(text: string): boolean {
  for (let at = 0; at + 128 <= text.length; at += 128) if (!text.slice(at, at + 128).includes(' ')) return true;
  return false;
}
