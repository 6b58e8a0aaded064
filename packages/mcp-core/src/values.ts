export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && [Object.prototype, null].includes(Object.getPrototypeOf(value));
}

/** Copies the arrays and plain objects of a JSON value, passing every other value through `replace`. */
export function mapLeaves(value: unknown, replace: (leaf: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, replace));
  if (!isPlainObject(value)) return replace(value);
  const copy = { ...value };
  for (const name in copy) copy[name] = mapLeaves(copy[name], replace);
  return copy;
}

/** The value of a JSON text, or undefined if it is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** For the failure of a write whose reader has gone away. */
export const ignore = () => {};

export const jsonBytes = (value: unknown) => Buffer.byteLength(JSON.stringify(value));

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export const escapeRegExp = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Remembers what `compute` gave for each object. */
export function memoize<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    const value = known.get(key) ?? compute(key);
    known.set(key, value);
    return value;
  };
}
