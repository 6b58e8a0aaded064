const NEWLINE = 0x0a;
/** How much of each end of an overlong line is kept, to find out whom to answer. */
const END_BYTES = 512;

export interface OverlongLine {
  head: string;
  tail: string;
}

/** Splits a byte stream into lines. A line past the limit is passed over in constant memory. */
export class LineReader {
  readonly #maxBytes: number;
  #parts: Buffer[] = [];
  #length = 0;
  #head: string | undefined;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  /** The lines that this chunk completes. */
  *read(chunk: Buffer): Generator<Buffer | OverlongLine> {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      this.#keep(chunk.subarray(start, end));
      start = end + 1;
      yield this.rest();
    }
    this.#keep(chunk.subarray(start));
  }

  /** Takes what has come since the last newline. */
  rest(): Buffer | OverlongLine {
    const bytes = Buffer.concat(this.#parts);
    const head = this.#head;
    this.#parts = [];
    this.#length = 0;
    this.#head = undefined;
    return head === undefined ? bytes : { head, tail: bytes.toString() };
  }

  #keep(part: Buffer): void {
    this.#parts.push(part);
    this.#length += part.length;
    if (this.#length <= this.#maxBytes) return;
    const kept = Buffer.concat(this.#parts);
    this.#head ??= kept.toString('utf8', 0, END_BYTES);
    this.#parts = [kept.subarray(-END_BYTES)];
  }
}
