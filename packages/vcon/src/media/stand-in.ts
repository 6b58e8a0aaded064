import { hash, randomBytes } from 'node:crypto';

// While a vCon is parsed, a stand-in takes the place of each cut. It is base64 that decodes to control characters and
// is long enough to be taken for a file, so code that reads a vCon treats it as it would the media itself.

export const STAND_IN_LENGTH = 4096;
const STAND_IN = /AAAAcut([\da-f]{32})([\da-f]{64})(\d{12})(\d{12})A{3969}/;
const DATA_URI = /^data:[^,"]{0,200};base64,/;

/** The length of the `data:…;base64,` that a text begins with, or 0. */
export const dataUriLength = (text: string) => DATA_URI.exec(text)?.[0].length ?? 0;

interface Described {
  /** SHA-256 of the string's value, in hex, however it was escaped. */
  valueDigest: string;
  /** As written in the JSON text. */
  size: number;
  decodedSize: number;
}

/** The id is random, so that no text that a sender writes is taken for the stand-in of a cut. */
export function newStandIn({ valueDigest, size, decodedSize }: Described): { id: string; text: string } {
  const id = randomBytes(16).toString('hex');
  const sizes = [size, decodedSize].map((number) => String(number).padStart(12, '0')).join('');
  return { id, text: `AAAAcut${id}${valueDigest}${sizes}`.padEnd(STAND_IN_LENGTH, 'A') };
}

/** The stand-in that a text begins with, after a data URI's prefix if it has one. */
export function standInAt(text: string): (Described & { id: string }) | undefined {
  const start = dataUriLength(text);
  const [, id, valueDigest = '', size, decodedSize] = STAND_IN.exec(text.slice(start, start + STAND_IN_LENGTH)) ?? [];
  return id ? { id, valueDigest, size: Number(size), decodedSize: Number(decodedSize) } : undefined;
}

export const hasStandIn = (text: string) => STAND_IN.test(text);

/** The length that a text has with its media in place of its stand-ins. */
export function lengthWithMedia(text: string): number {
  const found = [...text.matchAll(new RegExp(STAND_IN, 'g'))];
  return found.reduce((length, [, , , size]) => length + Number(size) - STAND_IN_LENGTH, text.length);
}

/** Replaces long base64 by its digest, so that a string compares equal whether or not it was cut. */
export function comparable(text: string): string {
  if (text.length < STAND_IN_LENGTH) return text;
  const start = dataUriLength(text);
  const other = text.slice(start).search(/[^\w+/=\r\n-]/);
  const end = other === -1 ? text.length : start + other;
  if (end - start < STAND_IN_LENGTH) return text;
  return (
    text.slice(0, start) + (standInAt(text)?.valueDigest ?? hash('sha256', text.slice(start, end))) + text.slice(end)
  );
}
