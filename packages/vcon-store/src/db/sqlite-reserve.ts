import { randomBytes } from 'node:crypto';
import { statfsSync, statSync, truncateSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';

const MiB = 2 ** 20;
const RESERVE_BYTES = 64 * MiB;
/** On a small disk, the reserve takes no more than this share. */
const MAX_SHARE = 1 / 4;
/** What is kept free for the next commit. The reserve is spent no faster, since other programs may take what it frees. */
const STEP_BYTES = MiB;
const REFILL_MS = 10_000;

/** A file that holds disk space back, so that deleting, holding, revoking and restarting still work on a full disk. */
export class DiskReserve {
  readonly #directory: string;
  readonly #file: string;
  #refill: NodeJS.Timeout | undefined;
  #filling: Promise<void> | undefined;

  constructor(directory: string) {
    this.#directory = directory;
    this.#file = join(directory, 'disk-reserve');
  }

  #measure() {
    const { bavail, blocks, bsize } = statfsSync(this.#directory);
    // A file system that reports no size at all is not full.
    const free = blocks > 0 ? bavail * bsize : Infinity;
    return { free, wanted: Math.min(RESERVE_BYTES, blocks * bsize * MAX_SHARE) };
  }

  /** Undefined where no server has kept a reserve, as in a backup. */
  #size = () => statSync(this.#file, { throwIfNoEntry: false })?.size;

  /** Frees space for one commit if the disk lacks it. True if the disk is full but for the reserve. */
  makeRoom(): boolean {
    const { free, wanted } = this.#measure();
    if (free >= wanted + 2 * STEP_BYTES) return false;
    const size = this.#size();
    if (size === undefined) return false;
    if (free < STEP_BYTES && size > 0) truncateSync(this.#file, Math.max(0, size - STEP_BYTES));
    return free + size < wanted + 2 * STEP_BYTES;
  }

  /** Makes the reserve in the background, and makes up what was spent once the disk has room again. */
  keepFilled(): void {
    const refill = () => {
      this.#filling ??= this.#fill()
        .catch(() => {})
        .finally(() => (this.#filling = undefined));
    };
    this.#refill = setInterval(refill, REFILL_MS).unref();
    refill();
  }

  async #fill(): Promise<void> {
    // Random, because a file system that compresses would give zeros no space.
    let block: Buffer | undefined;
    while (this.#refill) {
      const { free, wanted } = this.#measure();
      if ((this.#size() ?? 0) >= wanted || free < 4 * STEP_BYTES) return;
      block ??= randomBytes(STEP_BYTES);
      await appendFile(this.#file, block, { mode: 0o600 });
    }
  }

  async close(): Promise<void> {
    clearInterval(this.#refill);
    this.#refill = undefined;
    await this.#filling;
  }
}
