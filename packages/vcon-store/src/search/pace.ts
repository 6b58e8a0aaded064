import { setImmediate as nextTurn } from 'node:timers/promises';

/** A body in its row has up to 512 KiB, and SQLite fetches them all in one step. */
export const BODIES_PER_QUERY = 16;
/** How long one call may scan before it answers with a cursor. */
export const PATIENCE_MS = 2000;
const TURN_MS = 4;

/** Makes a function to await between the steps of long work. Every few milliseconds it lets other requests run. */
export function createYielder(): () => Promise<void> {
  let turnEnds = performance.now() + TURN_MS;
  return async () => {
    if (performance.now() < turnEnds) return;
    await nextTurn();
    turnEnds = performance.now() + TURN_MS;
  };
}
