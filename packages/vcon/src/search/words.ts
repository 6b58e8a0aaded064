const NOT_ASCII = /[^\0-\x7f]/;
/** Latin, Greek and Cyrillic accents, Hebrew and Arabic vowel points, variation selectors. Indic vowels are letters. */
const ACCENTS = /(?=\p{M})(?:[\u0300-\u036f]|[\u0591-\u0670]|[\u1dc0-\u1dff]|[\ufe00-\ufe2f])|\u0640/gu;
/** Arabic and Persian digits. Each run of ten starts at a multiple of 16. */
const EASTERN_DIGIT = /[\u0660-\u0669\u06f0-\u06f9]/g;
/** Letters that Unicode does not take apart. */
const PLAIN_LETTERS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ħ: 'h',
  ς: 'σ',
  ʼ: "'",
};
const UNPLAIN_LETTER = new RegExp(`[${Object.keys(PLAIN_LETTERS).join('')}]`, 'g');

const LETTER = String.raw`[\p{L}\p{N}\p{M}]`;
/** Scripts that put no space between words, and Korean, which puts none before its particles. */
const UNSPACED = `[${LETTER}&&[${['Han', 'Hiragana', 'Katakana', 'Hangul', 'Thai', 'Lao', 'Khmer', 'Myanmar', 'Tibetan']
  .map((script) => `\\p{scx=${script}}`)
  .join('')}]]`;
// Unbounded, a run of millions of letters would overflow the stack of the regular expression engine.
const WORD = new RegExp(`[${LETTER}--${UNSPACED}]{1,64}|${UNSPACED}|\\p{Extended_Pictographic}`, 'gv');
const ASCII_WORD = /[a-z\d]{1,64}/g;
const UNSPACED_WORD = new RegExp(UNSPACED, 'v');

/** Text without case, accents or invisible characters. */
export function fold(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return (
    text
      .replace(/\p{Cf}/gu, '')
      // Normalising sorts each run of marks, in time that grows with the square of its length.
      .replace(/(?:\p{M}|[\uff9e\uff9f]){16}/gu, '')
      .normalize('NFKD')
      .replace(EASTERN_DIGIT, (digit) => String(digit.charCodeAt(0) % 16))
      .replace(ACCENTS, '')
      .toUpperCase()
      .toLowerCase()
      .replace(UNPLAIN_LETTER, (letter) => PLAIN_LETTERS[letter] ?? letter)
      .normalize('NFC')
  );
}

const wordPattern = (folded: string) => (NOT_ASCII.test(folded) ? WORD : ASCII_WORD);

/** The words of folded text. Where a script has no spaces each character is a word, and a word is found as a phrase. */
export const wordsOf = (folded: string): string[] => folded.match(wordPattern(folded)) ?? [];

export const isUnspaced = (word: string) => word.length <= 2 && word > '\x7f' && UNSPACED_WORD.test(word);

/** A stretch of text that a phrase does not run out of: a turn, a subject, a name. */
export class Passage {
  readonly text: string;
  readonly folded: string;
  #spaced: string | undefined;

  constructor(text: string) {
    this.text = text;
    this.folded = fold(text);
  }

  has(phrase: string[]): boolean {
    return this.#placeOf(phrase) !== -1;
  }

  /** Where in the folded text a phrase that it has begins. */
  offsetOf(phrase: string[]): number {
    const place = this.#placeOf(phrase);
    let passed = 0;
    for (const word of this.folded.matchAll(wordPattern(this.folded))) {
      if (passed >= place) return word.index;
      passed += word[0].length + 1;
    }
    return 0;
  }

  #placeOf(phrase: string[]): number {
    if (!phrase.every((word) => this.folded.includes(word))) return -1;
    this.#spaced ??= ` ${wordsOf(this.folded).join(' ')} `;
    return this.#spaced.indexOf(` ${phrase.join(' ')} `);
  }
}
