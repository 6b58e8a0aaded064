import { type BackgroundLoop, startLoop } from '../background-loop.ts';

const REFILL_MS = 10_000;

/** Disk space that a server holds back, so that deleting, holding, revoking and restarting work on a full disk. */
export abstract class Reserve {
  #refill: BackgroundLoop | undefined;

  /** Adds a little. False once the reserve is whole, or the disk has no room for more. */
  protected abstract grow(): Promise<boolean>;

  /** Makes the reserve in the background, and makes up what was spent once the disk has room again. */
  keepFilled(): void {
    const fill = async (signal: AbortSignal) => {
      while (!signal.aborted && (await this.grow()));
    };
    this.#refill ??= startLoop(fill, { intervalMs: REFILL_MS });
  }

  async close(): Promise<void> {
    await this.#refill?.stop();
  }
}
