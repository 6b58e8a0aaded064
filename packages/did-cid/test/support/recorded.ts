import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe } from 'vitest';

function recordingIn(folder) {
  const path = (name) => fileURLToPath(new URL(name, folder));
  /** A recorded file: parsed JSON, or for JSON Lines an array of rows. */
  function recorded(name) {
    const text = readFileSync(path(name), 'utf8');
    if (!name.endsWith('.jsonl')) return JSON.parse(text);
    return text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  }
  return { exists: existsSync(folder), recorded, path };
}

const sample = recordingIn(new URL('../fixtures/archon/', import.meta.url));

/** The whole recording of a real Archon server and node, if it lies beside the repository. */
export const wholeRecording = recordingIn(new URL('../../../../../shared/archon/vectors/', import.meta.url));

/** Declares `suite` on the sample that is committed, and again on the whole recording. */
export function describeRecordings(suite) {
  describe("a sample of Archon's recording", () => suite({ ...sample, isWhole: false }));
  describe.skipIf(!wholeRecording.exists)("Archon's whole recording", () =>
    suite({ ...wholeRecording, isWhole: true }),
  );
}
