import { endOfString } from './json.ts';

export type ListName = 'analysis' | 'attachments';

/**
 * Adds an item to a list of an unsigned vCon, by splicing its JSON text in. Every other character stays, so no
 * integer is rounded and no spelling changes. Undefined if the vCon has something other than a list by that name.
 *
 * @example
 * appendItem('{"uuid":"…","analysis":[]}', 'analysis', '{"type":"summary","body":"Refund agreed."}');
 */
export function appendItem(text: string, list: ListName, item: string): string | undefined {
  const splice = (start: number, end: number, inserted: string) => text.slice(0, start) + inserted + text.slice(end);
  const span = findMember(text, list);
  if (!span) {
    const end = endOfContent(text, text.lastIndexOf('}'));
    return splice(end, end, `,"${list}":[${item}]`);
  }
  const end = endOfContent(text, span.end);
  const value = text.slice(span.start, end).trimStart();
  if (value === 'null') return splice(end - value.length, end, `[${item}]`);
  if (!value.startsWith('[')) return undefined;
  const last = endOfContent(text, end - 1);
  return splice(last, last, text[last - 1] === '[' ? item : `,${item}`);
}

/** Tags as the conserver writes them. `purpose` replaced `type` in vCon 0.4.0, and readers look for either. */
export const tagsAttachment = (tags: string[]) =>
  JSON.stringify({ type: 'tags', purpose: 'tags', encoding: 'json', body: JSON.stringify(tags) });

const endOfContent = (text: string, before: number) => text.slice(0, before).trimEnd().length;

/** Where the value of a top-level member lies, with the white space around it. The text is valid JSON. */
function findMember(text: string, name: string): { start: number; end: number } | undefined {
  let depth = 0;
  let lastString = 0;
  let start: number | undefined;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') {
      lastString = at;
      at = endOfString(text, at);
    } else if (depth === 1 && start !== undefined && (character === ',' || character === '}')) {
      return { start, end: at };
    } else if (character === '{' || character === '[') depth++;
    else if (character === '}' || character === ']') depth--;
    else if (depth === 1 && character === ':' && JSON.parse(text.slice(lastString, at)) === name) start = at + 1;
  }
  return undefined;
}
