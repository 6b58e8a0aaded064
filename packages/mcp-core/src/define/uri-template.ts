import { escapeRegExp } from '../values.ts';

/** The variables of a URI, percent-decoded, or undefined if it does not fit. */
export type UriMatcher = (uri: string) => Record<string, string> | undefined;

const EXPRESSION = /\{([^{}]*)\}/;

export const isTemplate = ({ uri }: { uri: string }) => EXPRESSION.test(uri);

/**
 * Matches URIs against a template of RFC 6570. `{name}` stops at a delimiter, except in the fragment; `{+name}` does
 * not. Each variable but the last matches as little as it can and never backtracks, because trying every split would
 * let one long URI stall the server.
 */
export function uriMatcher(template: string): UriMatcher {
  const parts = template.split(EXPRESSION);
  let inFragment = false;
  const source = parts.map((part, index) => {
    if (index % 2 === 0) {
      inFragment ||= part.includes('#');
      return escapeRegExp(part);
    }
    const [, reserved, name] = /^(\+?)([a-z_]\w*)$/i.exec(part) ?? [];
    if (!name) throw new Error(`${template} has {${part}}. A template may have only {name} and {+name}.`);
    const variable = `(?<${name}>${reserved || inFragment ? '.' : '[^/?#]'}+?)`;
    return index === parts.length - 2 ? variable : `(?=${variable}${escapeRegExp(parts[index + 1] ?? '')})\\k<${name}>`;
  });
  const pattern = new RegExp(`^${source.join('')}$`);

  return (uri) => {
    const match = pattern.exec(uri);
    if (!match) return undefined;
    try {
      const variables = Object.entries(match.groups ?? {});
      return Object.fromEntries(variables.map(([name, text]) => [name, decodeURIComponent(text)]));
    } catch {
      // A stray "%" makes it no URI at all.
      return undefined;
    }
  };
}
