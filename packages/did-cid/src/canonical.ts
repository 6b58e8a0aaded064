import { hash } from 'node:crypto';
import serialize from 'canonicalize';

// The package is CommonJS, but its types declare an ES default export.
const canonicalize = serialize as unknown as typeof serialize.default;

/** RFC 8785 JSON. As in Archon, a lone surrogate is escaped rather than refused. */
export function canonicalJson(value: unknown): string {
  const text = canonicalize(value);
  if (text === undefined) throw new TypeError('The value has no JSON form');
  return text;
}

/** SHA-256 of bytes, or of text as UTF-8. */
export function sha256(content: string | Uint8Array): Buffer {
  return hash('sha256', content, 'buffer');
}

/** The same digest in hex. */
export function hashText(content: string | Uint8Array): string {
  return hash('sha256', content, 'hex');
}

export function hashJson(value: unknown): string {
  return hashText(canonicalJson(value));
}
