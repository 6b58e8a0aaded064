import { fold } from './words.ts';

const BEFORE = 60;
const AFTER = 140;
/** A cut moves this far to fall between words. */
const SLACK = 20;

/** The text around a place, which is given as an offset into the text's folded form. */
export function snippetAt(text: string, foldedOffset: number): string {
  const at = unfoldedOffset(text, foldedOffset);
  let start = Math.max(at - BEFORE, 0);
  let end = Math.min(at + AFTER, text.length);
  if (start > 0) start += text.slice(start, start + SLACK).search(/\s/) + 1;
  if (end < text.length) end += Math.max(text.slice(end, end + SLACK).search(/\s/), 0);
  const words = text
    .slice(start, end)
    .replace(/\p{Surrogate}/gu, '')
    .replace(/\s+/g, ' ');
  return `${start > 0 ? '…' : ''}${words}${end < text.length ? '…' : ''}`;
}

/** Folding changes lengths, so the place is found by halving: each step folds only the half before the middle. */
function unfoldedOffset(text: string, foldedOffset: number): number {
  let [low, high, remaining] = [0, text.length, foldedOffset];
  while (remaining > 0 && high - low > 1) {
    const middle = (low + high) >> 1;
    const length = fold(text.slice(low, middle)).length;
    if (length > remaining) high = middle;
    else [low, remaining] = [middle, remaining - length];
  }
  return low;
}
