import { endOfString } from './json.ts';

// Edits to valid JSON text that leave every other character alone, so that no integer is rounded and no spelling changes.

/** Where a value lies in the text, without the white space around it. */
export interface Span {
  start: number;
  end: number;
}

/** Puts other text in the place of some spans, which do not overlap. */
export function splice(text: string, edits: (Span & { text: string })[]): string {
  const ordered = edits.toSorted((a, b) => a.start - b.start);
  const edited = ordered.map((edit, at) => text.slice(ordered[at - 1]?.end ?? 0, edit.start) + edit.text);
  return edited.join('') + text.slice(ordered.at(-1)?.end ?? 0);
}

const endOfContent = (text: string, before: number) => text.slice(0, before).trimEnd().length;

/** The values of the object or list that opens at `open`. Those of an object come with their names. */
function* childrenOf(text: string, open: number): Generator<Span & { name: string | undefined }> {
  let name: string | undefined;
  for (let at = open + 1, from = at, depth = 0; depth >= 0 && at < text.length; at++) {
    const character = text[at];
    if (character === '"') at = endOfString(text, at);
    else if (character === '{' || character === '[') depth++;
    else if (character === '}' || character === ']') depth--;
    if (depth === 0 && character === ':') [name, from] = [JSON.parse(text.slice(from, at)), at + 1];
    if (depth < 0 || (depth === 0 && character === ',')) {
      const end = endOfContent(text, at);
      if (end > from) yield { name, start: end - text.slice(from, end).trimStart().length, end };
      from = at + 1;
    }
  }
}

/** The value of a member of the object that opens at `open`, by default the outermost. */
export function findMember(text: string, name: string, open = text.indexOf('{')): Span | undefined {
  for (const child of childrenOf(text, open)) if (child.name === name) return child;
  return undefined;
}

/** The items of a top-level list. None, if there is no list by that name. */
export function itemsOf(text: string, list: string): Span[] {
  const span = findMember(text, list);
  return span && text[span.start] === '[' ? [...childrenOf(text, span.start)] : [];
}

/**
 * Adds JSON text to the end of a top-level list. Undefined if the object has something else by that name.
 *
 * @example
 * appendItem('{"uuid":"…","analysis":[]}', 'analysis', '{"type":"summary","body":"Refund agreed."}');
 */
export function appendItem(text: string, list: string, item: string): string | undefined {
  const insertBefore = (closer: number, inserted: (previous?: string) => string) => {
    const end = endOfContent(text, closer);
    return splice(text, [{ start: end, end, text: inserted(text[end - 1]) }]);
  };
  const span = findMember(text, list);
  if (!span) return insertBefore(text.lastIndexOf('}'), () => `,"${list}":[${item}]`);
  if (text.startsWith('null', span.start)) return splice(text, [{ ...span, text: `[${item}]` }]);
  if (text[span.start] !== '[') return undefined;
  return insertBefore(span.end - 1, (previous) => (previous === '[' ? item : `,${item}`));
}
