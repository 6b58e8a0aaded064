import { FairSemaphore, type TenantKey } from './fair-semaphore.ts';

/** Nothing up to this size is counted or waits. The limit on connections bounds their total. */
export const SMALL_BYTES = 128 * 1024;
/** Parsing takes several times a text's size, and more of it at once is no faster. */
const WORKING_BYTES = 32 * 2 ** 20;

/** A wait for memory reached its time limit. The store has not recorded this refusal. */
export class CapacityError extends Error {
  override readonly name = 'CapacityError';
  readonly code = 'at-capacity';

  constructor() {
    super('Too many large bodies are under way. Try again shortly.');
  }
}

/** The memory that one process has for large bodies, shared fairly among tenants. */
export class MemoryBudget {
  readonly streams: FairSemaphore;
  readonly buffers: FairSemaphore;
  readonly work = new FairSemaphore(WORKING_BYTES);
  readonly waitMs: number;

  /** Streams get `bytes`, and so do whole bodies that wait on a client. */
  constructor({ bytes, waitSeconds }: { bytes: number; waitSeconds: number }) {
    this.streams = new FairSemaphore(bytes);
    this.buffers = new FairSemaphore(bytes);
    this.waitMs = waitSeconds * 1000;
  }

  /** Bytes reserved for bodies on their way in or out. */
  get inFlight(): number {
    return this.streams.held + this.buffers.held;
  }

  get waiting(): number {
    return this.streams.waiting + this.buffers.waiting + this.work.waiting;
  }
}

/**
 * What one request holds of the budget. It takes `buffer`, `stream` and `during` in that order, so no two requests can
 * wait for each other. A wait throws the signal's reason, or a `CapacityError` at the time limit.
 */
export class Reservation {
  readonly #budget: MemoryBudget;
  readonly #tenant: TenantKey;
  readonly #signal: AbortSignal | undefined;
  #releaseStream: (() => void) | undefined;
  #releaseBuffer: (() => void) | undefined;
  #streamed = SMALL_BYTES;
  #buffered = SMALL_BYTES;

  constructor(budget: MemoryBudget, tenant: TenantKey, signal?: AbortSignal) {
    this.#budget = budget;
    this.#tenant = tenant;
    this.#signal = signal;
  }

  /** Reserves what a stream has in memory at once, until `release`. It replaces a smaller one. */
  async stream(bytes: number): Promise<void> {
    if (bytes <= this.#streamed) return;
    this.#releaseStream?.();
    this.#releaseStream = await this.#acquire(this.#budget.streams, bytes);
    this.#streamed = bytes;
  }

  /** Reserves bytes that stay in memory while a client sends or reads, until `release`. It replaces a smaller one. */
  async buffer(bytes: number): Promise<void> {
    if (bytes <= this.#buffered) return;
    this.#releaseBuffer?.();
    this.#releaseBuffer = await this.#acquire(this.#budget.buffers, bytes);
    this.#buffered = bytes;
  }

  /** Runs work on a text of this size. The work must wait for no client, and must reserve nothing more. */
  async during<Result>(bytes: number, work: () => Result | Promise<Result>): Promise<Result> {
    if (bytes <= SMALL_BYTES) return work();
    const release = await this.#acquire(this.#budget.work, bytes);
    try {
      return await work();
    } finally {
      release();
    }
  }

  release(): void {
    this.#releaseStream?.();
    this.#releaseBuffer?.();
  }

  async #acquire(semaphore: FairSemaphore, bytes: number): Promise<() => void> {
    const signal = this.#signal;
    signal?.throwIfAborted();
    // AbortSignal.any would leak on Node 20, since the signal can outlive many requests.
    const wait = new AbortController();
    const leave = () => wait.abort(signal?.reason);
    const timer = setTimeout(() => wait.abort(new CapacityError()), this.#budget.waitMs);
    signal?.addEventListener('abort', leave);
    try {
      return await semaphore.acquire(this.#tenant, bytes, wait.signal);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', leave);
    }
  }
}

/** What a server passes with each request. A caller that passes neither is never cancelled and never waits. */
export interface RequestScope {
  /** Aborts when the client leaves. */
  signal?: AbortSignal | undefined;
  memory?: Reservation | undefined;
}
