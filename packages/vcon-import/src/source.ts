/** Where a vCon was found: in a file, and perhaps on a line, at an index of its array or in an entry of its zip. */
export interface Place {
  file: string;
  line?: number;
  index?: number;
  entry?: string;
}

/** Bytes that should be one vCon. Large ones are read again for each attempt to send them, and never held whole. */
export type Body = Buffer | { size: number; stream(): AsyncIterable<Buffer> };

/** What a place holds: a body, the reason that it cannot be read, or a number of files that are no vCons. */
export type Source = { place: Place } & ({ body: Body } | { error: unknown } | { ignored: number });

/** A larger file is streamed. */
export const READ_WHOLE_BYTES = 2 ** 20;

export const VCON_FILE = /\.(?:json|vcon|jsonl|ndjson)(?:\.gz)?$/i;
