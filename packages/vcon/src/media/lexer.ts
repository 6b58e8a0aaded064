import { BACKSLASH, CLOSE_ARRAY, CLOSE_OBJECT, COLON, OPEN_ARRAY, OPEN_OBJECT, QUOTE, unescapeName } from '../json.ts';

const SPACE = 0x20;
/** `"payload"` with every letter escaped. */
const LONGEST_PAYLOAD_NAME = 44;

/** Follows JSON text just far enough to find the members whose values are long strings. The parser judges the syntax. */
export class LongStringFinder {
  readonly #least: number;
  #depth = 0;
  #followsColon = false;
  #nameIsPayload = false;
  #state: 'outside' | 'string' | 'escape' = 'outside';

  constructor(least: number) {
    this.#least = least;
  }

  /** Whether the string that was just found is the outermost object's `payload`. */
  get isPayload(): boolean {
    return this.#depth === 1 && this.#nameIsPayload;
  }

  /**
   * Reads on to the first character of a long string, or else to about `limit`. After `limit` there must be `least`
   * more bytes, or the end of the text. The next call goes on from `stop`, or from any later character of that string.
   */
  advance(bytes: Buffer, limit: number): { stop: number; found: boolean } {
    let at = this.#state === 'outside' ? 0 : this.#skipString(bytes, 0, limit);
    while (at < limit) {
      const byte = bytes[at++] as number;
      if (byte <= SPACE) continue;
      if (byte === QUOTE) {
        const start = at;
        this.#state = 'string';
        at = this.#skipString(
          bytes,
          start,
          this.#followsColon ? Math.min(start + this.#least, bytes.length) : bytes.length,
        );
        if (this.#followsColon && at - start === this.#least && this.#isInString()) {
          [this.#state, this.#followsColon] = ['string', false];
          return { stop: start, found: true };
        }
        if (this.#depth === 1) {
          const name = at - start < LONGEST_PAYLOAD_NAME && unescapeName(bytes.toString('latin1', start - 1, at));
          this.#nameIsPayload = name === 'payload';
        }
      } else if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) this.#depth++;
      else if (byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) this.#depth--;
      this.#followsColon = byte === COLON;
    }
    return { stop: at, found: false };
  }

  #isInString(): boolean {
    return this.#state !== 'outside';
  }

  /** Gives the position after the closing quote, or `end` if the string goes on. */
  #skipString(bytes: Buffer, start: number, end: number): number {
    let at = this.#state === 'escape' ? start + 1 : start;
    while (at < end) {
      const byte = bytes[at++];
      if (byte === BACKSLASH) at++;
      else if (byte === QUOTE) {
        this.#state = 'outside';
        return at;
      }
    }
    this.#state = at > end ? 'escape' : 'string';
    return end;
  }
}
