import { readTags } from './conversation/tags.ts';
import type { JsonObject } from './json.ts';
import { foldTag, tagKey } from './search/tags.ts';

/** Those of `tags` that the vCon lacks. Each is `key:value`, or a key for any value. */
export function absentTags(vcon: JsonObject, tags: string[]): string[] {
  if (tags.length === 0) return [];
  const present = new Set(readTags(vcon).flatMap((tag) => [foldTag(tag), tagKey(tag)]));
  return tags.filter((tag) => !present.has(foldTag(tag)));
}
