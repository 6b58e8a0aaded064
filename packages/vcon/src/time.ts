const RFC_3339 = /^(\d{4}-\d\d-\d\d)[Tt ](\d\d:\d\d):(\d\d)(?:\.(\d+))?(?:[Zz]|([+-](?:[01]\d|2[0-3]):[0-5]\d))$/;

/** Nanoseconds since 1970 of an RFC 3339 time, or undefined if the text is none or names no real moment. */
export function parseRfc3339(text: string): bigint | undefined {
  const [, date, minute, second, fraction = '', offset = 'Z'] = RFC_3339.exec(text) ?? [];
  if (!date) return undefined;
  const local = `${date}T${minute}:${second === '60' ? '59' : second}`;
  // Date carries 30 February over into March, so the calendar is checked by a round trip.
  if (!new Date(`${local}Z`).toJSON()?.startsWith(local)) return undefined;
  return BigInt(Date.parse(local + offset)) * 1_000_000n + BigInt(fraction.slice(0, 9).padEnd(9, '0'));
}
