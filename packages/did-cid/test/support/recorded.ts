import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const vectors = new URL('../../../../../shared/archon/vectors/', import.meta.url);

/** Whether the recording of a real Archon node lies beside the repository. */
export const hasRecording = existsSync(vectors);

export const recordedPath = (name) => fileURLToPath(new URL(name, vectors));

/** A recorded file: parsed JSON, or for JSON Lines an array of rows. */
export function recorded(name) {
  const text = readFileSync(recordedPath(name), 'utf8');
  if (!name.endsWith('.jsonl')) return JSON.parse(text);
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}
