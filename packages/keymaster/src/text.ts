// Putting text that others wrote into messages and questions.

const QUOTED_LENGTH = 200;
const MAX_LISTED = 20;

const escaped = (character: string) => `\\u{${character.codePointAt(0)?.toString(16)}}`;

/** Someone else's text, short and on one line, with no way to close its quotes or reorder what stands around it. */
export function quoted(text: string): string {
  const short = text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text;
  return JSON.stringify(short).replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\u201c-\u201f\uff02]/gu, escaped);
}

/** The first of a list's items, and how many more there are. */
export function listed(items: string[], separator = ', '): string {
  const more = items.length > MAX_LISTED ? [`and ${items.length - MAX_LISTED} more`] : [];
  return [...items.slice(0, MAX_LISTED), ...more].join(separator);
}
