const REFILL_MS = 10_000;

export const diskFull = () => new Error('The disk is full. No vCon is stored until it has room again.');

/** Disk space that a server holds back, so that deleting, holding, revoking and restarting work on a full disk. */
export abstract class Reserve {
  #refill: NodeJS.Timeout | undefined;
  #filling: Promise<void> | undefined;

  /** Adds a little. False once the reserve is whole, or the disk has no room for more. */
  protected abstract grow(): Promise<boolean>;

  /** Makes the reserve in the background, and makes up what was spent once the disk has room again. */
  keepFilled(): void {
    const fill = async () => {
      while (this.#refill && (await this.grow().catch(() => false)));
      this.#filling = undefined;
    };
    this.#refill = setInterval(() => (this.#filling ??= fill()), REFILL_MS).unref();
    this.#filling = fill();
  }

  async close(): Promise<void> {
    clearInterval(this.#refill);
    this.#refill = undefined;
    await this.#filling;
  }
}
