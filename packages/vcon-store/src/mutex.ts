/** Runs tasks one at a time, in the order in which they were given. */
export class Mutex {
  #locked = false;
  readonly #waiters = new Set<() => void>();

  get isLocked(): boolean {
    return this.#locked;
  }

  /** If the signal aborts before the task has started, it never does, and this rejects with the signal's reason. */
  async run<T>(task: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    signal?.throwIfAborted();
    if (this.#locked) await this.#wait(signal);
    this.#locked = true;
    try {
      return await task();
    } finally {
      const [next] = this.#waiters;
      if (next) next();
      else this.#locked = false;
    }
  }

  #wait(signal: AbortSignal | undefined): Promise<void> {
    return new Promise((resolve, reject) => {
      const abort = () => {
        this.#waiters.delete(wake);
        reject(signal?.reason);
      };
      const wake = () => {
        this.#waiters.delete(wake);
        signal?.removeEventListener('abort', abort);
        resolve();
      };
      this.#waiters.add(wake);
      signal?.addEventListener('abort', abort, { once: true });
    });
  }
}

/** A mutex for each key, kept only while it is in use. */
export class KeyedMutex {
  readonly #mutexes = new Map<string, Mutex>();

  async run<T>(key: string, task: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    const mutex = this.#mutexes.get(key) ?? new Mutex();
    this.#mutexes.set(key, mutex);
    try {
      return await mutex.run(task, signal);
    } finally {
      if (!mutex.isLocked && this.#mutexes.get(key) === mutex) this.#mutexes.delete(key);
    }
  }
}
