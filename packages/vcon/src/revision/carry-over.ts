import type { Changes } from '../append.ts';
import { type VconInput, vconText } from '../open.ts';
import type { TagChanges } from '../retag.ts';
import { foldTag } from '../search/tags.ts';
import { itemsOf } from '../splice.ts';
import type { EntryOutline, Outline } from './outline.ts';

/** A run of appends. `before` is undefined if the version that it began from is purged or damaged. */
export interface Step {
  before: Outline | undefined;
  after: Outline;
}

/** What was appended to a vCon, is still in its `current` version, and is missing from the `incoming` one. */
export function appendedIn(steps: Step[], current: Outline, incoming: Outline) {
  const appended = new Set<string>();
  const [added, removed] = [new Set<string>(), new Set<string>()];
  for (const { before, after } of steps) {
    // With no version to compare, all counts as appended that the producer has not sent again in some form.
    const by = before ? 'digest' : 'kind';
    const known = new Set((before ?? incoming).entries.map((entry) => entry[by]));
    for (const entry of after.entries) if (!known.has(entry[by])) appended.add(entry.digest);
    for (const tag of tagsMissing(after.tags, before?.tags ?? [])) added.add(tag);
    for (const tag of tagsMissing(before?.tags ?? [], after.tags)) removed.add(tag);
  }

  const sent = new Set(incoming.entries.map(({ digest }) => digest));
  const remove = tagsMissing([...removed], current.tags);
  const kept = current.tags.filter((tag) => added.has(tag));
  // Nothing is `set`: a value that the producer has given a key since is news, and stays beside the appended one.
  const tags: Omit<TagChanges, 'time'> = { add: kept, set: [], remove };
  return { entries: current.entries.filter(({ digest }) => appended.has(digest) && !sent.has(digest)), tags };
}

function tagsMissing(tags: string[], from: string[]): string[] {
  const present = new Set(from.map(foldTag));
  return tags.filter((tag) => !present.has(foldTag(tag)));
}

/** The JSON text of some of a vCon's entries, as it is written there. */
export function entriesAt(input: VconInput, wanted: EntryOutline[], maxInflatedBytes?: number): Changes['entries'] {
  const text = vconText(input, maxInflatedBytes);
  const textsIn = (name: EntryOutline['list']) => {
    const indexes = new Set(wanted.flatMap(({ list, index }) => (list === name ? index : [])));
    return itemsOf(text, name).flatMap(({ start, end }, index) => (indexes.has(index) ? text.slice(start, end) : []));
  };
  return { analysis: textsIn('analysis'), attachments: textsIn('attachments') };
}
