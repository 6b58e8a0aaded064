import type { ResourceBody } from '../results/content.ts';
import { escapeRegExp } from '../values.ts';
import type { Call } from './call.ts';
import type { Awaitable } from './tool.ts';

/**
 * Something that clients read by URI.
 *
 * @example
 * const note: Resource<Notes> = {
 *   name: 'note',
 *   description: 'The text of a note.',
 *   uri: 'note://{title}',
 *   read: ({ title }, notes) => (notes.has(title) ? { mimeType: 'text/plain', text: notes.get(title) } : null),
 * };
 */
export interface Resource<Context = unknown, Variable extends string = string> {
  name: string;
  description: string;
  /** A URI with `{variables}` is listed as a template; one without is listed as a resource. */
  uri: string;
  mimeType?: string;
  scope?: string;
  /** Receives the variables percent-decoded. Null means that there is no such resource. */
  read(variables: Record<Variable, string>, context: Context, call: Call): Awaitable<ResourceBody | null>;
}

const VARIABLE = /\{(\w+)\}/;

export const isTemplate = ({ uri }: { uri: string }) => VARIABLE.test(uri);

/**
 * The variables of `uri` if it fits the template. One stops at a delimiter, except in the fragment. Each but the last
 * also stops at the first place that it can, for good: trying every split would let one long URI stall the server.
 */
export function matchUri(template: string, uri: string): Record<string, string> | undefined {
  const parts = template.split(VARIABLE);
  let inFragment = false;
  const pattern = parts.map((part, index) => {
    if (index % 2 === 0) {
      inFragment ||= part.includes('#');
      return escapeRegExp(part);
    }
    const variable = `(?<${part}>${inFragment ? '.' : '[^/?#]'}+?)`;
    return index === parts.length - 2 ? variable : `(?=${variable}${escapeRegExp(parts[index + 1] ?? '')})\\k<${part}>`;
  });
  const match = new RegExp(`^${pattern.join('')}$`).exec(uri);
  if (!match) return undefined;
  return Object.fromEntries(Object.entries(match.groups ?? {}).map(([name, text]) => [name, decodeURIComponent(text)]));
}
