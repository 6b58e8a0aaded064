import type { Turn } from './model.ts';
import { withoutMasks, wordsIn } from './text.ts';

/** Short texts are compared by single words. Longer ones are compared by bigrams, since any two share most words. */
const FEW_WORDS = 12;

/** The words of some turns, for comparing with others. Nothing is computed until the first comparison. */
export class Wording {
  readonly #turns: Turn[];
  #words: string[] | undefined;
  readonly #ngrams: Set<string>[] = [];

  constructor(turns: Turn[]) {
    this.#turns = turns;
  }

  get words(): string[] {
    this.#words ??= wordsIn(this.#turns.map(({ text }) => withoutMasks(text)).join(' '));
    return this.#words;
  }

  /** Whether more than half of this text is in the other. */
  isMostlyIn(other: Wording): boolean {
    const size = this.words.length < 2 || (this.words.length < FEW_WORDS && other.words.length < 4 * FEW_WORDS) ? 1 : 2;
    const [own, theirs] = [this.#ngramsOf(size), other.#ngramsOf(size)];
    return [...own].filter((ngram) => theirs.has(ngram)).length * 2 > own.size;
  }

  /** Whether most of the shorter text is in the longer. */
  overlaps(other: Wording): boolean {
    return this.words.length <= other.words.length ? this.isMostlyIn(other) : other.isMostlyIn(this);
  }

  #ngramsOf(size: 1 | 2): Set<string> {
    const { words } = this;
    this.#ngrams[size] ??= new Set(size === 1 ? words : words.slice(1).map((word, at) => `${words[at]} ${word}`));
    return this.#ngrams[size];
  }
}
