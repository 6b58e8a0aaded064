import type { Awaitable } from '../define/tool.ts';
import { jsonBytes } from '../values.ts';
import { FENCE_BREAKERS } from './fence.ts';
import {
  badCursor,
  cursorAt,
  type Members,
  offsetOf,
  Page,
  type PageOf,
  type PageRequest,
  pageMembers,
} from './page.ts';

/** Valid UTF-8 that can be read in ranges, so that a page of a large text costs only its own size. */
export interface TextSource {
  readonly size: number;
  read(start: number, end: number): Awaitable<Uint8Array>;
}

export interface Text<Name, Beside> {
  /** The member of the result that holds the text. */
  name: Name;
  text: string | TextSource;
  /** Each page is fenced by itself, unless the server wrote the text. */
  trusted?: boolean;
  /** Other members of the result. */
  beside?: Beside;
}

const LONGEST_CHARACTER = 4;
/** An escaped fence breaker, whose backslash JSON escapes again. */
const BREAKER_BYTES = 7;
/** The most that JSON can make of one byte: a control character written as an escape. */
const WORST_GROWTH = 6;

/**
 * As much text as fits the caller's budget, and at least one character, with `truncated` and `next_cursor`.
 *
 * @example
 * run: (args, { notes }) => pageOfText(args, { name: 'text', text: notes.read(args.title) })
 */
export function pageOfText<Name extends string, Beside extends Members = Record<never, never>>(
  request: PageRequest,
  { name, text, trusted = false, beside }: Text<Name, Beside>,
): PageOf<Record<Name, string> & NoInfer<Beside>> {
  return new Page(request, async ({ budget, fencer, cursors }) => {
    const source = typeof text === 'string' ? sourceOf(text) : text;
    const start = offsetOf(request, source.size, cursors);
    const read = await source.read(start, Math.min(source.size, start + budget + LONGEST_CHARACTER));
    const bytes = Buffer.from(read.buffer, read.byteOffset, read.byteLength);
    if (isContinuation(bytes[0])) throw badCursor('is inside a character');

    const others = fencer.value(beside ?? {}) as Members;
    const page = (shown: string, end: number) => {
      const truncated = end < source.size;
      const own = { ...others, [name]: trusted ? shown : fencer.text(shown) };
      return pageMembers(own, fencer, truncated, truncated ? cursorAt(end, cursors) : null);
    };
    const lengthWithin = (end: number) => fittingLength(bytes, budget - jsonBytes(page('', end)), !trusted);

    // The last page has no cursor, and so a little more room.
    const restFits = start + bytes.length === source.size && lengthWithin(source.size) === bytes.length;
    const length = restFits ? bytes.length : lengthWithin(Math.min(source.size - 1, start + budget));
    return page(bytes.toString('utf8', 0, length), start + length);
  });
}

function sourceOf(text: string): TextSource {
  const bytes = Buffer.from(text);
  return { size: bytes.length, read: (start, end) => bytes.subarray(start, end) };
}

const isContinuation = (byte = 0) => (byte & 0xc0) === 0x80;

const ASCII_BYTES = Uint8Array.from({ length: 0x80 }, (_, code) => jsonBytes(String.fromCharCode(code)) - 2);

/** The length of the longest run of whole characters, one at least, whose JSON takes no more than `room` bytes. */
function fittingLength(bytes: Buffer, room: number, fenced: boolean): number {
  if (bytes.length * WORST_GROWTH <= room) return bytes.length;
  let length = 0;
  for (let left = room; length < bytes.length; ) {
    const lead = bytes[length] ?? 0;
    const width = lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if (width === 1) left -= ASCII_BYTES[lead] ?? 1;
    else left -= fenced && isBreaker(bytes, length, width) ? BREAKER_BYTES : width;
    if (left < 0 && length > 0) break;
    length += width;
  }
  return length;
}

/** Every breaker starts with one of two bytes, which spares most characters the decoding. */
function isBreaker(bytes: Buffer, at: number, width: number): boolean {
  return (
    (bytes[at] === 0xe2 || bytes[at] === 0xd8) && bytes.toString('utf8', at, at + width).search(FENCE_BREAKERS) === 0
  );
}
