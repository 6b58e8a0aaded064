/// <reference lib="es2024.string" />
import { isUtf8 } from 'node:buffer';
import { VconError } from './errors.ts';
import { lengthWithMedia } from './media/stand-in.ts';

export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [name: string]: Json | undefined };

export const MAX_DEPTH = 64;
/** A word-by-word transcript of 64 MiB holds about 4 million values. Many more would only exhaust memory. */
const MAX_VALUES = 5_000_000;

export const QUOTE = 0x22;
const COMMA = 0x2c;
export const COLON = 0x3a;
export const BACKSLASH = 0x5c;
export const OPEN_ARRAY = 0x5b;
export const CLOSE_ARRAY = 0x5d;
export const OPEN_OBJECT = 0x7b;
export const CLOSE_OBJECT = 0x7d;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export const listOf = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);
export const textOf = (value: Json | undefined): string => (typeof value === 'string' ? value : '');
export const objectsOf = (value: Json | undefined): JsonObject[] =>
  listOf(value).map((item) => (isObject(item) ? item : {}));

/** UTF-8 bytes as text, less a byte order mark. */
export function decodeText(bytes: Buffer): string {
  if (!isUtf8(bytes)) {
    throw new VconError('not-json', 'The text is not UTF-8. If it is UTF-16 or a Windows code page, save it as UTF-8.');
  }
  const text = bytes.toString();
  return text.startsWith('\uFEFF') ? text.slice(1) : text;
}

/**
 * Parses one JSON object that every reader would read the same way: no repeated member, no lone surrogate, no
 * number beyond a double. `JSON.parse` keeps the last of two equal names, so a repeat shows as fewer members parsed
 * than written; only then is the text read a second time, to say what is wrong.
 */
export function parseObject(text: string): JsonObject {
  const written = countWrittenMembers(text);
  const parsed = written === undefined ? undefined : parse(text);
  if (parsed instanceof VconError || parsed === undefined || parsed.members !== written) {
    throw firstFault(text);
  }
  return parsed.value;
}

function parse(text: string): { value: JsonObject; members: number } | VconError {
  try {
    const value: Json = JSON.parse(text);
    if (!isObject(value)) return new VconError('not-json', 'A vCon is one JSON object; this is another kind of value.');
    return { value, members: countParsedMembers(value) };
  } catch (error) {
    if (error instanceof VconError) return error;
    // V8's message quotes the text, so only its position is passed on.
    const position = /at position (\d+)/.exec(String(error))?.[1];
    const where = position ? ` ${lineAndColumn(text, +position)}` : '';
    const hint = text.trim() ? 'Look for a cut end, a comment, a trailing comma, NaN or a code fence.' : 'It is empty.';
    return new VconError('not-json', `The text is not valid JSON${where}. ${hint}`);
  }
}

function lineAndColumn(text: string, position: number): string {
  let line = 1;
  let start = 0;
  for (let end = text.indexOf('\n'); end !== -1 && end < position; end = text.indexOf('\n', start)) {
    line++;
    start = end + 1;
  }
  return `at line ${line}, column ${lengthWithMedia(text.slice(start, position)) + 1}`;
}

/** The index of the quote that closes the string opened at `start`, or the text's length if none does. */
export function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end !== -1; end = text.indexOf('"', end + 1)) {
    let before = end - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((end - before) % 2 === 1) return end;
  }
  return text.length;
}

/** The colons outside strings, or undefined if the text nests too deeply to be parsed. */
function countWrittenMembers(text: string): number | undefined {
  let members = 0;
  let values = 0;
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = endOfString(text, at);
    else if (code === COLON) members++;
    else if (code === COMMA) values++;
    else if (code === CLOSE_ARRAY || code === CLOSE_OBJECT) depth--;
    else if (code === OPEN_ARRAY || code === OPEN_OBJECT) {
      if (++depth > MAX_DEPTH) return undefined;
      values++;
    }
    if (values > MAX_VALUES) throw new VconError('too-large', `The vCon holds more than ${MAX_VALUES} JSON values.`);
  }
  return members;
}

function countParsedMembers(value: Json | undefined): number {
  if (typeof value === 'string' && !value.isWellFormed()) {
    throw new VconError('not-json', 'A string holds half of a surrogate pair, as when text is cut inside an emoji.');
  }
  if (typeof value === 'number' && !Number.isFinite(value)) {
    throw new VconError('not-json', 'A number is too large for a double.');
  }
  let members = 0;
  if (Array.isArray(value)) {
    for (const item of value) members += countParsedMembers(item);
  } else if (isObject(value)) {
    for (const name in value) members += 1 + countParsedMembers(name) + countParsedMembers(value[name]);
  }
  return members;
}

/** The fault that a reader going from left to right meets first. */
function firstFault(text: string): VconError {
  const found = findRepeatOrExcess(text);
  const parsed = parse(found?.completedPrefix ?? text);
  if (parsed instanceof VconError) return parsed;
  return found?.fault ?? new VconError('not-json', 'The text is not valid JSON.');
}

/** The first repeated name or excess nesting, with the text up to it made whole, so that its syntax can be judged. */
function findRepeatOrExcess(text: string): { fault: VconError; completedPrefix: string } | undefined {
  const open: (Set<string> | 'array')[] = [];
  const upTo = (end: number) =>
    `${text.slice(0, end)} 0${open.reduce((closers, names) => (names === 'array' ? ']' : '}') + closers, '')}`;
  let stringStart = 0;

  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      stringStart = at;
      at = endOfString(text, at);
    } else if (code === CLOSE_ARRAY || code === CLOSE_OBJECT) {
      open.pop();
    } else if (code === OPEN_ARRAY || code === OPEN_OBJECT) {
      if (open.length === MAX_DEPTH) {
        const fault = new VconError('too-deep', `More than ${MAX_DEPTH} levels are nested ${lineAndColumn(text, at)}.`);
        return { fault, completedPrefix: upTo(at) };
      }
      open.push(code === OPEN_ARRAY ? 'array' : new Set());
    } else if (code === COLON) {
      const names = open.at(-1);
      const name = unescapeName(text.slice(stringStart, at));
      if (name === undefined || typeof names !== 'object') return undefined;
      if (names.has(name)) {
        const fault = new VconError(
          'duplicate-member',
          `An object repeats a name ${lineAndColumn(text, stringStart)}.`,
        );
        return { fault, completedPrefix: upTo(at + 1) };
      }
      names.add(name);
    }
  }
  return undefined;
}

export function unescapeName(literal: string): string | undefined {
  try {
    return JSON.parse(literal);
  } catch {
    return undefined;
  }
}
