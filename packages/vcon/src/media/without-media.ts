import { endOfString } from '../json.ts';
import { type Span, splice } from '../splice.ts';
import { decodedLength, isMedia } from './base64.ts';
import { dataUriLength, STAND_IN_LENGTH, standInAt } from './stand-in.ts';

const SNIFFED_LENGTH = 64 * 1024;

const note = (size: number) => `[${size} bytes of media left out]`;

/** Whether JSON text has a value that `withoutMedia` has shortened. */
export const lacksMedia = (text: string) => /[^\\]"\[\d+ bytes of media left out\]"/.test(text);

/** A vCon's JSON text with a short note in place of each recording or file. The rest keeps its spelling. */
export function withoutMedia(text: string): string {
  const edits: (Span & { text: string })[] = [];
  for (let start = text.indexOf('"'); start !== -1; ) {
    const end = endOfString(text, start) + 1;
    const note = end - start > STAND_IN_LENGTH && noteFor(JSON.parse(text.slice(start, end)));
    if (note) edits.push({ start, end, text: JSON.stringify(note) });
    start = text.indexOf('"', end);
  }
  return splice(text, edits);
}

function noteFor(value: string): string | undefined {
  const base64 = value.slice(dataUriLength(value));
  const standIn = standInAt(base64);
  if (standIn) return note(standIn.decodedSize) + base64.slice(STAND_IN_LENGTH);
  if (/[^\w+/=\r\n-]/.test(base64) || !isMedia(base64.slice(0, SNIFFED_LENGTH))) return undefined;
  return note(decodedLength(base64));
}
