import { closest } from 'fastest-levenshtein';

/** Names come from callers: this bounds both the comparison and what an error repeats. */
const LONGEST_NAME = 64;

export const quoteName = (name: string) => JSON.stringify(name.slice(0, LONGEST_NAME));

export function didYouMean(name: string, valid: readonly string[]): string {
  return valid.length === 0 ? '' : ` Did you mean "${closest(name.slice(0, LONGEST_NAME), valid)}"?`;
}
