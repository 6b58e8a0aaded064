import { hasControls } from '../conversation/text.ts';
import { VconError } from '../errors.ts';
import { type ByteSource, streamedSource } from './byte-source.ts';
import { Lookahead } from './lookahead.ts';

// A "run" is base64 as JSON writers spell it inside a string: in either alphabet, perhaps wrapped in lines, and with
// any of its characters escaped, as PHP does with `/`, .NET with `+` and Gson with `=`.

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

/** The characters of a run's value that carry data: no line breaks, and nothing from the padding on. */
export function dataOf(value: string): string {
  const padding = value.indexOf('=');
  const data = padding === -1 ? value : value.slice(0, padding);
  return data.includes('\n') || data.includes('\r') ? data.replace(/[\r\n]+/g, '') : data;
}

/** Where a piece of a run begins: its offset as written, and the data characters before it. */
export type SeekPoint = [offset: number, characters: number];

/** The bytes that a run stands for. A run with no escapes needs no seek points. */
export function decodedSource(run: ByteSource, size: number, seekPoints: SeekPoint[] | undefined): ByteSource {
  return streamedSource(size, (start, end) => {
    const [first, last] = [Math.floor(start / 3) * 4, Math.ceil(end / 3) * 4];
    const [from, before] = seekPoints ? (seekPoints.findLast(([, at]) => at <= first) ?? [0, 0]) : [first, first];
    const [to] = seekPoints ? (seekPoints.find(([, at]) => at >= last) ?? [run.size]) : [last];

    async function* data() {
      let at = before;
      for await (const { value } of readRun(new Lookahead(run.stream(from, to)))) {
        const piece = dataOf(value);
        yield piece.slice(Math.max(first - at, 0), Math.max(last - at, 0));
        at += piece.length;
        if (value.includes('=')) return;
      }
    }
    const decoded = new Lookahead(decodeGroups(data()));
    return (async function* () {
      await decoded.peek(start % 3);
      decoded.take(start % 3);
      yield* decoded.takeUntil((start % 3) + end - start);
    })();
  });
}

async function* decodeGroups(data: AsyncIterable<string>, onLast?: (partialGroup: string) => void) {
  let carried = '';
  for await (const piece of data) {
    const text = carried + piece;
    const groups = text.length - (text.length % 4);
    carried = text.slice(groups);
    yield Buffer.from(text.slice(0, groups), 'base64');
  }
  onLast?.(carried);
  yield Buffer.from(carried, 'base64');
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
  const bytes = Buffer.from(dataOf(value), 'base64');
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
