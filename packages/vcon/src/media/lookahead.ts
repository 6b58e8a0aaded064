/** Reads a stream of bytes with as much lookahead as is asked for, wherever its chunks happen to end. */
export class Lookahead {
  /** Bytes taken so far. */
  position = 0;
  readonly #chunks: AsyncIterator<Buffer>;
  #ahead: Buffer = Buffer.alloc(0);
  #hasEnded = false;

  constructor(chunks: AsyncIterable<Buffer>) {
    this.#chunks = chunks[Symbol.asyncIterator]();
  }

  /** The bytes ahead: at least `least` of them, unless the stream ends first. */
  async peek(least = 1): Promise<Buffer> {
    if (this.#ahead.length >= least) return this.#ahead;
    const pieces = this.#ahead.length > 0 ? [this.#ahead] : [];
    for (let length = this.#ahead.length; length < least && !this.#hasEnded; ) {
      const next = await this.#chunks.next();
      if (next.done) this.#hasEnded = true;
      else {
        pieces.push(next.value);
        length += next.value.length;
      }
    }
    this.#ahead = pieces.length === 1 ? (pieces[0] as Buffer) : Buffer.concat(pieces);
    return this.#ahead;
  }

  /** Moves past bytes that `peek` has given. */
  take(length: number): Buffer {
    const taken = this.#ahead.subarray(0, length);
    this.#ahead = this.#ahead.subarray(length);
    this.position += taken.length;
    return taken;
  }

  /** Takes the next bytes, up to a position. Leaving the loop early leaves the stream open. */
  async *takeUntil(end = Number.POSITIVE_INFINITY): AsyncGenerator<Buffer> {
    while (this.position < end && (await this.peek()).length > 0) yield this.take(end - this.position);
  }
}
