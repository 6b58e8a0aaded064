/** Stands where a file was embedded in text. */
export const DATA = '[data left out]';
/** A run of this many base64 characters is taken for a file. Hashes, keys and tokens are shorter. */
const DATA_LENGTH = 4096;
const BASE64_RUN = /[\w+/=-]+/g;
/** Every character that an editor or a terminal may treat as a line break. */
const LINE_ENDS = /[\n\r\v\f\x85\u2028\u2029]+/;
const CONTROL = /[^\P{Cc}\t\n\r\v\f\x85]/gu;

export function withoutData(text: string): string {
  // The pattern is slow. Any run that long covers a whole half-length block, so first look for a block with no space.
  for (let at = 0; at + DATA_LENGTH / 2 <= text.length; at += DATA_LENGTH / 2) {
    if (text.slice(at, at + DATA_LENGTH / 2).includes(' ')) continue;
    return text.replace(BASE64_RUN, (run) => (run.length < DATA_LENGTH ? run : DATA));
  }
  return text;
}

/** What redactors leave in place of a secret: `{{CARD}}`, `[PII]`, `[CREDIT_CARD_1]`, `<PERSON>`, `****`, `XXXX`. */
const MASK =
  /\{\{\w{1,40}\}\}|[[<](?:redacted|pii|pci|phi|ssn|cvv|name|person|credit|card|phone|email|address|account)(?:[_ :][\w ]{0,30})?[\]>]|(?<![\p{L}*#])(?:\*{4,40}|#{4,40}|x{4,40})(?![\p{L}*#])/giu;

export const hasMask = (text: string) => text.search(MASK) !== -1;
export const withoutMasks = (text: string) => text.replace(MASK, ' ');

export const hasControls = (text: string) => text.search(CONTROL) !== -1;

/** Text for people: one kind of line end, and no blank lines, control characters or embedded files. */
export function tidy(text: string): string {
  const words = withoutData(text);
  if (!/[\p{Cc}\u2028\u2029]/u.test(words)) return words.trim();
  return words
    .replace(CONTROL, ' ')
    .split(LINE_ENDS)
    .map((line) => line.trim())
    .filter(Boolean)
    .join('\n');
}

/** Rough words in lower case, for comparing two texts. A search has its own, stricter idea of a word. */
export const wordsIn = (text: string): string[] =>
  text.toLowerCase().match(/[\u3040-\u30ff\u4e00-\u9fff]|[^\s\p{P}\u3040-\u30ff\u4e00-\u9fff]+/gu) ?? [];

export const endsSentence = (text: string) => /[.?!…。？！؟।]["'”’)]?$/.test(text.slice(-2));

export const isProse = (text: string) => /\p{L} \p{L}/u.test(text);
