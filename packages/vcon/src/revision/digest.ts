import { hash } from 'node:crypto';
import serialize from 'canonicalize';
import { isObject } from '../json.ts';
import { comparable } from '../media/stand-in.ts';

// The package is CommonJS, but its types declare an ES default export.
const canonicalize = serialize as unknown as typeof serialize.default;

function withMediaDigested(value: unknown): unknown {
  if (typeof value === 'string') return comparable(value);
  if (Array.isArray(value)) return value.map(withMediaDigested);
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, withMediaDigested(member)]));
}

/** The same for equal JSON values, however they are spaced, ordered or escaped (RFC 8785). */
export const digestOf = (value: unknown) => hash('sha256', canonicalize(withMediaDigested(value)) ?? '', 'base64');
