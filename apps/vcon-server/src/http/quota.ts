export interface Ticket {
  /** Resolves once the bytes are the holder's, or the holder has left the queue. */
  turn: Promise<void>;
  /** Gives the bytes back, or leaves the queue. */
  release(): void;
}

interface Wish {
  bytes: number;
  wake?(): void;
}

/** A number of bytes that are lent out in the order of asking. Whoever asks for more than all of them gets all. */
export class Quota {
  used = 0;
  readonly #capacity: number;
  readonly #queue = new Set<Wish>();
  readonly #holders = new Set<Wish>();

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  take(bytes: number): Ticket {
    const wish: Wish = { bytes: Math.min(bytes, this.#capacity) };
    const turn = new Promise<void>((resolve) => {
      wish.wake = resolve;
    });
    this.#queue.add(wish);
    this.#serve();
    const release = () => {
      if (this.#queue.delete(wish)) wish.wake?.();
      if (this.#holders.delete(wish)) this.used -= wish.bytes;
      this.#serve();
    };
    return { turn, release };
  }

  #serve(): void {
    for (const wish of this.#queue) {
      if (this.used + wish.bytes > this.#capacity) return;
      this.#queue.delete(wish);
      this.#holders.add(wish);
      this.used += wish.bytes;
      wish.wake?.();
    }
  }
}
