import { closest, distance } from 'fastest-levenshtein';

/** Names come from callers, so they are cut to this length before they are compared or quoted in an error. */
const LONGEST_NAME = 64;

export const quoteName = (name: string) => JSON.stringify(name.slice(0, LONGEST_NAME));

export function didYouMean(name: string, valid: readonly string[]): string {
  return valid.length === 0 ? '' : ` Did you mean "${closest(name.slice(0, LONGEST_NAME), valid)}"?`;
}

/** Whether a name could be a misspelling, or a longer or shorter form, of a valid one. */
export function resemblesAny(name: string, valid: readonly string[]): boolean {
  const sent = name.slice(0, LONGEST_NAME).toLowerCase();
  return valid
    .map((other) => other.toLowerCase())
    .some(
      (other) => other.includes(sent) || sent.includes(other) || distance(sent, other) <= Math.ceil(sent.length / 3),
    );
}
