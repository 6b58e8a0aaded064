import { existsSync, readFileSync } from 'node:fs';

const vectors = new URL('../../../../../shared/archon/vectors/', import.meta.url);

/** Whether the recording of a real Archon node lies beside the repository. */
export const hasRecording = existsSync(vectors);

/** A recorded file: parsed JSON, or for JSON Lines an array of rows. */
export function recorded(name) {
  const text = readFileSync(new URL(name, vectors), 'utf8');
  if (!name.endsWith('.jsonl')) return JSON.parse(text);
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}
