import { setTimeout as sleep } from 'node:timers/promises';

export interface LoopOptions {
  /** From the end of one step to the start of the next. */
  intervalMs: number;
  /** Before the first step, which otherwise starts at once. */
  delayMs?: number;
  /** Told of a step that threw, unless the loop was being stopped. The loop goes on either way. */
  onError?(error: unknown): void;
}

export interface BackgroundLoop {
  /** Aborts the step's signal, and resolves once the step has ended. */
  stop(): Promise<void>;
}

/**
 * Repeats a step until it is stopped. Steps never overlap, and the waits between them keep no process alive.
 * A step that resolves to a number sets the next wait, in milliseconds.
 */
export function startLoop(
  step: (signal: AbortSignal) => Promise<unknown>,
  { intervalMs, delayMs, onError }: LoopOptions,
): BackgroundLoop {
  const stopping = new AbortController();
  const { signal } = stopping;
  const wait = (ms: number) => sleep(ms, undefined, { signal, ref: false }).catch(() => {});

  async function run(): Promise<void> {
    if (delayMs) await wait(delayMs);
    while (!signal.aborted) {
      const next = await step(signal).catch((error) => {
        if (!signal.aborted) onError?.(error);
      });
      await wait(typeof next === 'number' ? next : intervalMs);
    }
  }

  const running = run();
  return {
    stop() {
      stopping.abort();
      return running;
    },
  };
}
