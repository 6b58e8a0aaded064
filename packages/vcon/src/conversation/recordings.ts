import { type JsonObject, objectsOf } from '../json.ts';
import { mediaTypeOf } from './body.ts';
import { indexesOf, lineOf, parseMoment, secondsOf } from './fields.ts';
import type { Dialog } from './model.ts';

const typeOf = (dialog: JsonObject | undefined) => lineOf(dialog?.type)?.toLowerCase();
const durationOf = (dialog: JsonObject | undefined) => secondsOf(dialog?.duration) ?? 0;

export const dialogsOf = (vcon: JsonObject) => objectsOf(vcon.dialog ?? vcon.dialogs);

export function isRecording(dialog: JsonObject): boolean {
  const type = typeOf(dialog);
  if (type === 'recording' || type === 'audio' || type === 'video') return true;
  return type !== 'text' && /^(?:audio|video)\//i.test(mediaTypeOf(dialog));
}

/** The recordings of each `recording-set` dialog, by its index. Either side may name the other. */
export function recordingSets(dialogs: JsonObject[]): Map<number, Set<number>> {
  const sets = new Map<number, Set<number>>();
  for (const [index, dialog] of dialogs.entries()) {
    if (typeOf(dialog) === 'recording-set') sets.set(index, new Set(indexesOf(dialog.recordings, dialogs.length)));
  }
  const [only, another] = sets.values();
  const unlinked = only?.size === 0 && !another && dialogs.every(({ recording_set }) => recording_set === undefined);
  for (const [index, dialog] of sets.size > 0 ? dialogs.entries() : []) {
    const set = unlinked ? only : sets.get(indexesOf(dialog.recording_set, dialogs.length)[0] ?? -1);
    if (isRecording(dialog)) set?.add(index);
  }
  return sets;
}

/** How long the dialogs lasted. A recording set, which vCon 0.5.0 calls a session, stands for its recordings. */
export function secondsIn(vcon: JsonObject): number {
  const dialogs = dialogsOf(vcon);
  const sessions = objectsOf(vcon.sessions).map((session) => ({
    duration: durationOf(session),
    parts: indexesOf(session.dialog, dialogs.length).filter((index) => isRecording(dialogs[index] ?? {})),
  }));
  const sets = [...recordingSets(dialogs)].map(([index, recordings]) => ({
    duration: durationOf(dialogs[index]),
    parts: [index, ...recordings],
  }));
  const counted = new Set<number>();
  let seconds = 0;
  for (const { duration, parts } of [...sets, ...sessions.filter(({ parts }) => parts.length > 1)]) {
    const fresh = parts.filter((index) => !counted.has(index));
    if (fresh.length > 0) seconds += duration || timeCovered(fresh.map((index) => dialogs[index] ?? {}));
    for (const index of fresh) counted.add(index);
  }
  return dialogs.reduce((sum, dialog, index) => sum + (counted.has(index) ? 0 : durationOf(dialog)), seconds);
}

/** The seconds during which any of the recordings ran. */
function timeCovered(recordings: JsonObject[]): number {
  const spans = recordings.map((one) => ({ start: (parseMoment(one.start) ?? 0) / 1000, length: durationOf(one) }));
  let [seconds, reached] = [0, -Infinity];
  for (const { start, length } of spans.sort((a, b) => a.start - b.start)) {
    seconds += Math.max(0, length - Math.max(0, reached - start));
    reached = Math.max(reached, start + length);
  }
  return seconds;
}

/** A recording of one party, made while another party was being recorded. */
export interface Leg {
  party: number;
  /** The first leg of the call, and how many seconds after it this one began. */
  first: number;
  delay: number;
}

/** The legs among the recordings, by index. */
export function legsOf(recordings: Dialog[]): Map<number, Leg> {
  const single = recordings
    .flatMap(({ index, start, duration, parties: [party, another] }) =>
      index === null || party === undefined || another !== undefined
        ? []
        : { index, party, start: start ? Date.parse(start) / 1000 : 0, length: duration ?? 0 },
    )
    .sort((a, b) => a.start - b.start);
  const calls: (typeof single)[] = [];
  let end = -Infinity;
  for (const one of single) {
    if (one.start < end) calls.at(-1)?.push(one);
    else calls.push([one]);
    // Legs whose lengths are not given belong together if they start within a second.
    end = Math.max(end, one.start + Math.max(one.length, 1));
  }
  const legs = new Map<number, Leg>();
  for (const call of calls) {
    const [first] = call;
    if (!first || call.every(({ party }) => party === first.party)) continue;
    for (const { index, party, start } of call)
      legs.set(index, { party, first: first.index, delay: start - first.start });
  }
  return legs;
}
