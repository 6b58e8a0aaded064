export type JsonObject = Record<string, unknown>;

/** Gives `undefined` for text that is not JSON. `JSON.parse` quotes its input in errors, and ours may be secret. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A copy with no prototype, in which `constructor` and `__proto__` are names like any other. */
export const dictionary = <T>(entries?: Readonly<Record<string, T>>): Record<string, T> =>
  Object.assign(Object.create(null), entries);
