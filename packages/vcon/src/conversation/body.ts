import { type Json, type JsonObject, textOf } from '../json.ts';
import { decodeBase64 } from '../media/base64.ts';
import { hasControls } from './text.ts';

const DATA_URI = /^data:([^,]{0,200});base64,/;
const NOT_BASE64 = /[^\w+/=\r\n-]/;
const BINARY_TYPE = /^(?:audio|video|image\/(?!svg)|application\/(?:pdf|zip|gzip))/i;
/** A short answer that a producer labelled base64 without encoding it, such as `Thanks` or `4417`. */
const PLAIN_WORD = /^(?:[A-Z]?[a-z]{0,30}|[A-Z]{1,30}|[+\d-]{1,30})\s*$/;
/** With no label and no media type, this much base64 is taken for a file. */
const UNLABELLED_FILE_LENGTH = 256;
const BYTE_ORDER_MARKS = new Map(Object.entries({ '255,254': 'utf-16le', '254,255': 'utf-16be' }));

export const mediaTypeOf = (entry: JsonObject) => textOf(entry.mediatype ?? entry.mimetype).trim();

/** The bytes of a body that may be base64, with their media type. The `encoding` label is often wrong. */
export function encodedBody(entry: JsonObject): { base64: string; type: string; isLabelled: boolean } | undefined {
  const body = textOf(entry.body ?? entry.transcript);
  const [prefix = '', uriType] = DATA_URI.exec(body) ?? [];
  const type = uriType ?? mediaTypeOf(entry);
  const isLabelled = prefix !== '' || /^base64/i.test(textOf(entry.encoding));
  if (!isLabelled && (body.length <= 64 || (entry.encoding && !BINARY_TYPE.test(type)))) return undefined;
  const base64 = body.slice(prefix.length);
  return base64 && !NOT_BASE64.test(base64) ? { base64, type, isLabelled } : undefined;
}

/** The body of a dialog, an analysis or an attachment, out of its base64; undefined if it is not text or JSON. */
export function bodyOf(entry: JsonObject): Json | undefined {
  // Very old files call it `transcript`.
  const body = entry.body ?? entry.transcript;
  const encoded = encodedBody(entry);
  if (!encoded) return body;
  const { base64, type, isLabelled } = encoded;
  if (BINARY_TYPE.test(type)) return undefined;
  const text = decodeCharset(decodeBase64(base64), type);
  const isClean = text !== undefined && !text.includes('\uFFFD');
  if (isLabelled) return isClean || !PLAIN_WORD.test(base64) ? text : body;
  // A long token may decode without a fault, but hardly to something with spaces or quotes.
  if (isClean && /[ "]/.test(text)) return text;
  return base64.length < UNLABELLED_FILE_LENGTH || type.startsWith('text/') || base64.lastIndexOf('\n', 40) !== -1
    ? body
    : undefined;
}

/** Bytes as text in the charset of their byte order mark or media type; undefined if they are not text in it. */
export function decodeCharset(bytes: Uint8Array, mediaType: string): string | undefined {
  const marked = BYTE_ORDER_MARKS.get(`${bytes[0]},${bytes[1]}`);
  const charset = marked ?? /;\s*charset\s*=\s*["']?([\w:.-]+)/i.exec(mediaType)?.[1] ?? 'utf-8';
  try {
    const decoder = new TextDecoder(charset.replace(/^latin-/i, 'latin'));
    // Unless it is streaming, Node 20 reads windows-1252 as ISO 8859-1, and loses "€" and curly quotes.
    const text = decoder.decode(bytes, { stream: true }) + decoder.decode();
    // Logs hold the escape character, for their colours.
    return hasControls(text.replaceAll('\x1b', '')) ? undefined : text;
  } catch {
    return undefined;
  }
}

/** The value of a string that holds JSON: by default, an object or a list. Anything else is returned as it is. */
export function unwrapJson(value: Json | undefined, opening = /^\s*[[{]/): Json | undefined {
  if (typeof value !== 'string' || !opening.test(value)) return value;
  try {
    return JSON.parse(value.trim());
  } catch {
    return value;
  }
}
