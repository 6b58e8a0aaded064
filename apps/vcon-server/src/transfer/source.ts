/** Where a vCon was found: in a file, and perhaps on a line, at an index of its array or in an entry of its zip. */
export interface Place {
  file: string;
  line?: number;
  index?: number;
  entry?: string;
}

/** What a place holds: bytes that should be one vCon, the reason that they cannot be read, or files that are no vCons. */
export type Source = { place: Place } & ({ bytes: Buffer } | { error: unknown } | { ignored: number });

export const VCON_FILE = /\.(?:json|vcon|jsonl|ndjson)(?:\.gz)?$/i;
