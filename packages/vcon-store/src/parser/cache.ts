import { type ByteSource, isTooLarge, type Outline, type VconError } from '@strongroom/vcon';
import { LRUCache } from 'lru-cache';

/** Short, since what is kept here outlives a purge by this long. */
const KEPT_FOR = { ttl: 60_000, ttlAutopurge: true };
const TEXT_BYTES = 64 * 2 ** 20;
/** A shorter text is one page, or is quick to make again. */
const MIN_TEXT_BYTES = 256 * 1024;
/** Each holds a few megabytes. */
const INFLATING = 8;
const OUTLINE_ITEMS = 100_000;

const itemsIn = ({ entries, tags, identity }: Outline) =>
  Object.values(identity).reduce((sum, list) => sum + list.length, 20 + entries.length + tags.length);

/** Results of parsing that are soon asked for again. A version never changes, so nothing here goes stale. */
export class ParseCache {
  readonly #texts = new LRUCache<string, Buffer>({
    ...KEPT_FOR,
    maxSize: TEXT_BYTES,
    sizeCalculation: (text) => text.length,
  });
  readonly #outlines = new LRUCache<string, Outline>({ ...KEPT_FOR, maxSize: OUTLINE_ITEMS, sizeCalculation: itemsIn });

  readonly #inflating = new LRUCache<string, ByteSource>({ ...KEPT_FOR, max: INFLATING });
  readonly #tooLarge = new LRUCache<string, VconError>({ maxSize: 10_000, sizeCalculation: () => 1 });

  /** For a text that is read in pages, each of which would otherwise cost as much as all of it. */
  async text<Other>(key: string, make: () => Promise<string | Other>): Promise<Buffer | Other> {
    const kept = this.#texts.get(key);
    if (kept) return kept;
    const made = await make();
    if (typeof made !== 'string') return made;
    const text = Buffer.from(made);
    if (text.length >= MIN_TEXT_BYTES) this.#texts.set(key, text);
    return text;
  }

  /** For the text of a gzipped version that is read in pages, so that inflating goes on from the page before. */
  inflating(version: string, open: () => ByteSource): ByteSource {
    const text = this.#inflating.get(version) ?? open();
    this.#inflating.set(version, text);
    return text;
  }

  /** Finding that a version is too large to read takes seconds, and every search would find it again. */
  async unlessTooLarge<Result>(version: string, read: () => Promise<Result>): Promise<Result> {
    const refusal = this.#tooLarge.get(version);
    if (refusal) throw refusal;
    return read().catch((error) => {
      if (isTooLarge(error)) this.#tooLarge.set(version, error);
      throw error;
    });
  }

  /** For the versions that each new one of the same vCon is compared with. */
  async outline(version: string, make: () => Promise<Outline | undefined>): Promise<Outline | undefined> {
    const kept = this.#outlines.get(version);
    if (kept) return kept;
    const outline = await make();
    this.#outlines.set(version, outline);
    return outline;
  }
}
