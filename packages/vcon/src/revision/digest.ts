import { hash } from 'node:crypto';
import serialize from 'canonicalize';

// The package is CommonJS, but its types declare an ES default export.
const canonicalize = serialize as unknown as typeof serialize.default;

/** The same for equal JSON values, however they are spaced, ordered or escaped (RFC 8785). */
export const digestOf = (value: unknown) => hash('sha256', canonicalize(value) ?? '', 'base64');
