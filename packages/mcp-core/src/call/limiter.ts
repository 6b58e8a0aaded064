import { Refusal } from './errors.ts';

const WINDOW_MS = 1000;

/** Counts each caller's calls in a fixed window that opens at its first call. */
export class RateLimiter {
  readonly #callsPerSecond: number;
  readonly #now: () => number;
  /** In the order that they opened, which is the order that they end. */
  readonly #windows = new Map<string, { endsAt: number; calls: number }>();

  constructor(callsPerSecond: number, now: () => number) {
    this.#callsPerSecond = callsPerSecond;
    this.#now = now;
  }

  admit(caller: string): void {
    const now = this.#now();
    for (const [id, { endsAt }] of this.#windows) {
      if (endsAt > now) break;
      this.#windows.delete(id);
    }
    const window = this.#windows.get(caller) ?? { endsAt: now + WINDOW_MS, calls: 0 };
    this.#windows.set(caller, window);
    if (++window.calls <= this.#callsPerSecond) return;
    const retryAfterMs = Math.ceil(window.endsAt - now);
    const message = `More than ${this.#callsPerSecond} calls in one second. Try again in ${retryAfterMs} ms.`;
    throw new Refusal('rate-limited', message, { retryAfterMs });
  }
}

/** Counts the calls that are running. One past the limit is refused, never queued. */
export class Capacity {
  readonly #limit: number;
  #running = 0;
  #whenIdle: (() => void)[] = [];

  constructor(limit: number) {
    this.#limit = limit;
  }

  async hold<Value>(work: () => Promise<Value>): Promise<Value> {
    if (this.#running >= this.#limit) {
      throw new Refusal('at-capacity', `${this.#limit} calls are already running. Try again shortly.`);
    }
    this.#running++;
    try {
      return await work();
    } finally {
      if (--this.#running === 0) for (const resolve of this.#whenIdle.splice(0)) resolve();
    }
  }

  async idle(): Promise<void> {
    if (this.#running > 0) await new Promise<void>((resolve) => this.#whenIdle.push(resolve));
  }
}
