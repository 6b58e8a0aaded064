import { randomBytes } from 'node:crypto';
import { statfsSync, statSync, truncateSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Reserve } from './reserve.ts';

const MiB = 2 ** 20;
const RESERVE_BYTES = 64 * MiB;
/** On a small disk, the reserve takes no more than this share. */
const MAX_SHARE = 1 / 4;
/** What is kept free for the next commit. The reserve is spent no faster, since other programs may take what it frees. */
const STEP_BYTES = MiB / 4;
/** The disk counts as full while it has less than this beside a whole reserve. */
const MARGIN_BYTES = 2 * MiB;
/** With this much free, the disk is measured once a second and not for each commit. `spendOn` covers a sudden fill. */
const AMPLE_BYTES = 1024 * MiB;
const AMPLE_RECHECK_MS = 1000;

/** By SQLite's own text for SQLITE_FULL. */
const isDiskFull = (error: unknown) => error instanceof Error && String(error.cause).includes('disk is full');

/** A file beside the database, which is cut shorter whenever a commit needs the space. */
export class SqliteReserve extends Reserve {
  readonly #directory: string;
  readonly #file: string;
  #ampleUntil = 0;

  constructor(directory: string) {
    super();
    this.#directory = directory;
    this.#file = join(directory, 'disk-reserve');
  }

  #measure() {
    const { bavail, blocks, bsize } = statfsSync(this.#directory);
    // A file system that reports no size at all is not full.
    if (blocks === 0) return { free: Infinity, wanted: RESERVE_BYTES };
    return { free: bavail * bsize, wanted: Math.min(RESERVE_BYTES, blocks * bsize * MAX_SHARE) };
  }

  /** Undefined where no server has kept a reserve, as in a backup. */
  #size = () => statSync(this.#file, { throwIfNoEntry: false })?.size;

  /** The size that the reserve has while the disk has room. */
  get wanted(): number {
    return this.#measure().wanted;
  }

  /** Whether the disk is full but for the reserve. */
  isNeeded(): boolean {
    const now = performance.now();
    if (now < this.#ampleUntil) return false;
    const { free, wanted } = this.#measure();
    if (free > AMPLE_BYTES) this.#ampleUntil = now + AMPLE_RECHECK_MS;
    const lacking = wanted + MARGIN_BYTES - free;
    return lacking > 0 && (this.#size() ?? Infinity) < lacking;
  }

  /** Frees space for an ordinary commit, if the disk lacks that much. */
  makeRoom(): void {
    if (this.#measure().free < STEP_BYTES) this.#spend(STEP_BYTES);
  }

  /** Repeats what fails for lack of space, with twice as much freed each time, for as long as `mayRepeat` agrees. */
  async spendOn<T>(attempt: () => Promise<T>, mayRepeat = () => true): Promise<T> {
    for (let bytes = STEP_BYTES; ; bytes *= 2) {
      try {
        return await attempt();
      } catch (error) {
        if (!isDiskFull(error)) throw error;
        this.#ampleUntil = 0;
        if (!mayRepeat() || !this.#spend(bytes)) throw error;
      }
    }
  }

  #spend(bytes: number): boolean {
    const size = this.#size();
    if (size) truncateSync(this.#file, Math.max(0, size - bytes));
    return Boolean(size);
  }

  protected async grow(): Promise<boolean> {
    const { free, wanted } = this.#measure();
    if ((this.#size() ?? 0) >= wanted || free < 2 * MARGIN_BYTES) return false;
    // Random, because a file system that compresses would give zeros no space.
    await appendFile(this.#file, randomBytes(MiB), { mode: 0o600 });
    return true;
  }
}
