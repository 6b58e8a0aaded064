import { hasControls } from '../conversation/text.ts';
import { VconError } from '../errors.ts';
import { type ByteSource, streamedSource } from './byte-source.ts';
import { Lookahead } from './lookahead.ts';

// A "run" is base64 as JSON writers spell it inside a string: in either alphabet, perhaps wrapped in lines, and with
// any of its characters escaped, as PHP does with `/`, .NET with `+` and Gson with `=`. Padding may stand inside it,
// as it does when a recorder encodes each buffer by itself and joins the results.

const END_OF_RUN = /[^\w+/=\\-]|\\(?![nr/]|u00(?:0[aAdD]|2[bBdDfF]|3[\ddD]|[46][1-9a-fA-F]|[57][\daA]|5[fF]))/;
const LONGEST_ESCAPE = '\\u0000'.length;

/** V8 gives a longer string pages of its own, which costs more than decoding it. */
const STRING_BYTES = 64 * 1024;
const scratch = Buffer.allocUnsafeSlow((STRING_BYTES / 4) * 3);

/**
 * Decodes whole groups of four base64 characters into `target`, or says that there is something else among them.
 * Node's decoder skips what is not base64, so the length tells.
 */
export function decodeUnbroken(base64: Buffer, target: Buffer): boolean {
  let size = 0;
  for (let at = 0; at < base64.length && size === (at / 4) * 3; at += STRING_BYTES) {
    size += target.write(base64.toString('latin1', at, at + STRING_BYTES), size, 'base64');
  }
  return size === (base64.length / 4) * 3;
}

/** The run that a text begins with: its length as written, and its value, which is shorter if it has escapes. */
export function runAt(text: string): { length: number; value: string } {
  const groups = text.length - (text.length % 4);
  // The decoder is several times faster than the pattern, and nearly all of a recording is unbroken.
  const isUnbroken = !text.includes('\\') && scratch.write(text.slice(0, groups), 'base64') === (groups / 4) * 3;
  const checked = isUnbroken ? groups : 0;
  const end = text.slice(checked).search(END_OF_RUN);
  const written = end === -1 ? text : text.slice(0, checked + end);
  return { length: written.length, value: written.includes('\\') ? JSON.parse(`"${written}"`) : written };
}

/** Takes the run that lies ahead, piece by piece. */
export async function* readRun(input: Lookahead): AsyncGenerator<{ written: Buffer; value: string }> {
  for (;;) {
    // An escape that a chunk cuts in two ends one piece and begins the next.
    const { length, value } = runAt((await input.peek(LONGEST_ESCAPE)).toString('latin1', 0, STRING_BYTES));
    if (length === 0) return;
    yield { written: input.take(length), value };
  }
}

/** The stretches of base64 between its paddings. */
function* betweenPadding(text: string): Generator<string> {
  for (let at = 0, end = 0; at < text.length; at = end + 1) {
    end = text.indexOf('=', at);
    if (end === -1) end = text.length;
    if (end > at) yield text.slice(at, end);
  }
}

/** Decodes all of a text, where Node's decoder would stop at the first padding. Stray characters are skipped. */
export function decodeBase64(text: string): Buffer {
  const bytes = Buffer.allocUnsafe(Math.ceil((text.length * 3) / 4));
  let size = 0;
  for (const stretch of betweenPadding(text)) size += bytes.write(stretch, size, 'base64');
  return bytes.subarray(0, size);
}

const withoutBreaks = (value: string) =>
  value.includes('\n') || value.includes('\r') ? value.replace(/[\r\n]+/g, '') : value;

/** The bytes that a run's value decodes to. */
export function decodedLength(value: string): number {
  let size = 0;
  for (const { length } of betweenPadding(withoutBreaks(value))) size += Math.floor((length * 3) / 4);
  return size;
}

/** Splits a piece of a run into what can be decoded now, and the unfinished group to carry into the next piece. */
export function wholeGroups(carried: string, value: string): [whole: string, carried: string] {
  const text = carried + withoutBreaks(value);
  // Searching forwards is many times faster, and nearly all pieces have no padding.
  const start = text.includes('=') ? text.lastIndexOf('=') + 1 : 0;
  const end = text.length - ((text.length - start) % 4);
  return [text.slice(0, end), text.slice(end)];
}

/** Where a piece of a run begins: its offset as written, the bytes decoded before it, and the group carried into it. */
export type SeekPoint = [offset: number, decoded: number, carried: string];

/** The bytes that a run stands for. A run with no escapes and no padding inside it needs no seek points. */
export function decodedSource(run: ByteSource, size: number, seekPoints: SeekPoint[] | undefined): ByteSource {
  return streamedSource(size, async function* (start, end) {
    const group = Math.floor(start / 3);
    const [from, before, carried] = seekPoints
      ? (seekPoints.findLast(([, at]) => at <= start) ?? [0, 0, ''])
      : [group * 4, group * 3, ''];
    const [to] = seekPoints ? (seekPoints.find(([, at]) => at >= end) ?? [run.size]) : [Math.ceil(end / 3) * 4];

    async function* values() {
      yield carried;
      for await (const { value } of readRun(new Lookahead(run.stream(from, to)))) yield value;
    }
    const decoded = new Lookahead(decodeGroups(values()));
    for await (const _skipped of decoded.takeUntil(start - before));
    yield* decoded.takeUntil(end - before);
  });
}

async function* decodeGroups(values: AsyncIterable<string>, onLast?: (partialGroup: string) => void) {
  let [whole, carried] = ['', ''];
  for await (const value of values) {
    [whole, carried] = wholeGroups(carried, value);
    yield decodeBase64(whole);
  }
  onLast?.(carried);
  yield decodeBase64(carried);
}

export const notStrictPayload = () => new VconError('bad-payload', '`payload` must be base64url without padding.');

/** Decodes a JWS payload, which has only one valid spelling (RFC 7515, section 2). */
export function decodePayload(values: AsyncIterable<string>): AsyncIterable<Buffer> {
  async function* strict() {
    for await (const value of values) {
      if ([...'+/=\r\n'].some((character) => value.includes(character))) throw notStrictPayload();
      yield value;
    }
  }
  return decodeGroups(strict(), (last) => {
    if (Buffer.from(last, 'base64url').toString('base64url') !== last) throw notStrictPayload();
  });
}

/** Writers wrap base64 at 60 characters or more. Shorter lines, or lines of hex, are a list that people may search. */
const LIST = /^[^\r\n]{0,40}[\r\n]|^(?=.*\d)[\da-f-]+[\r\n]|^(?=.*\d)[\dA-F-]+[\r\n]/;

/** Whether the start of a base64 value shows it to be a recording or another file, and not encoded text. */
export function isMedia(value: string): boolean {
  if (LIST.test(value.slice(0, 256))) return false;
  const bytes = decodeBase64(value);
  if (!hasControls(bytes.toString().replaceAll('\x1b', ''))) return isSilence(bytes);
  return !['utf-16le', 'utf-16be'].some((charset) => isTextIn(charset, bytes));
}

function isTextIn(charset: string, bytes: Buffer): boolean {
  try {
    const text = new TextDecoder(charset, { fatal: true }).decode(bytes, { stream: true });
    return !hasControls(text) && /[ \n。]/.test(text);
  } catch {
    return false;
  }
}

/** Telephone audio without a header can begin with seconds of silence: a few byte values, none of them a control. */
const isSilence = (bytes: Buffer) =>
  !bytes.includes(' ') && new Set(bytes).size < 16 && bytes.toString().slice(0, -1).includes('\uFFFD');
