import { isObject, type Json, type JsonObject, MAX_DEPTH, objectsOf } from '../json.ts';
import { kindsOf } from './annotations.ts';
import { bodyOf, unwrapJson } from './body.ts';
import { lineOf } from './fields.ts';

export const isTagsAttachment = (attachment: JsonObject) => kindsOf(attachment).includes('tags');

/** Each is `key:value`, or a bare word. They are in the top-level `tags` and in the attachments of that purpose. */
export function readTags({ attachments, tags }: JsonObject): string[] {
  const bodies = objectsOf(attachments).filter(isTagsAttachment).map(bodyOf);
  return [...new Set([tags, ...bodies].flatMap((body) => tagsIn(unwrapJson(body))))];
}

/** The tags in a string, a list, an object from keys to values, or a `{key, value}` pair. */
export function tagsIn(written: Json | undefined, depth = 0): string[] {
  // JSON inside a string has met no limit on nesting.
  if (depth > MAX_DEPTH) return [];
  const inside = (value: Json | undefined) => tagsIn(value, depth + 1);
  if (Array.isArray(written)) return written.flatMap(inside);
  if (!isObject(written)) return [lineOf(typeof written === 'boolean' ? String(written) : written) ?? []].flat();
  return Object.entries(asPair(written) ?? written).flatMap(([key, value]) => {
    const values = inside(value);
    return (values.length > 0 ? values : ['']).flatMap((one) => lineOf(`${key}:${one}`) ?? []);
  });
}

function asPair(written: JsonObject): JsonObject | undefined {
  const key = written.key ?? written.name;
  const isPair = typeof key === 'string' && 'value' in written && Object.keys(written).length === 2;
  return isPair ? { [key]: written.value } : undefined;
}
