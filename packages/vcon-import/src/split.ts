// These split bytes rather than text, so that the server sees and judges exactly what the file holds.

const [NEWLINE, RETURN, SPACE, QUOTE, COMMA, BACKSLASH] = Buffer.from('\n\r ",\\');
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('[]{}');

export async function* splitLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let pieces: Buffer[] = [];
  for await (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf('\n'); end !== -1; end = chunk.indexOf('\n', start)) {
      const line = Buffer.concat([...pieces, chunk.subarray(start, end)]);
      yield line.at(-1) === RETURN ? line.subarray(0, -1) : line;
      [pieces, start] = [[], end + 1];
    }
    pieces.push(chunk.subarray(start));
  }
  yield Buffer.concat(pieces);
}

const isSpace = (byte: number | undefined) => byte === SPACE || byte === NEWLINE || byte === RETURN || byte === 0x09;

/** The items of a JSON array, without the white space around them. Whether each is valid is the server's to say. */
export async function* splitArray(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let pieces: Buffer[] = [];
  let [depth, inString, isEscaped, hasEnded] = [0, false, false, false];
  for await (const chunk of chunks) {
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at];
      if (hasEnded && !isSpace(byte))
        throw new Error('More text follows the JSON array. What came before it was sent.');
      if (isEscaped) isEscaped = false;
      else if (inString) {
        inString = byte !== QUOTE;
        isEscaped = byte === BACKSLASH;
      } else if (byte === QUOTE) inString = true;
      else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
        if (++depth === 1) [pieces, start] = [[], at + 1];
      } else if (depth === 1 && (byte === COMMA || byte === CLOSE_LIST)) {
        const item = trimmed(Buffer.concat([...pieces, chunk.subarray(start, at)]));
        if (item.length > 0) yield item;
        [pieces, start, hasEnded] = [[], at + 1, byte === CLOSE_LIST];
      } else if (depth > 1 && (byte === CLOSE_LIST || byte === CLOSE_OBJECT)) depth--;
    }
    pieces.push(chunk.subarray(start));
  }
  if (!hasEnded)
    throw new Error('The JSON array does not end: the file is cut short, or a bracket or quote is missing.');
}

function trimmed(bytes: Buffer): Buffer {
  const start = bytes.findIndex((byte) => !isSpace(byte));
  return bytes.subarray(Math.max(start, 0), bytes.findLastIndex((byte) => !isSpace(byte)) + 1);
}
