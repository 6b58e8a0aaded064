import { bodyOf, unwrapJson } from './conversation/body.ts';
import { isTagsAttachment, readTags, tagsIn } from './conversation/tags.ts';
import { VconError } from './errors.ts';
import { isObject, type Json, type JsonObject, objectsOf, textOf } from './json.ts';
import { foldTag, tagKey } from './search/tags.ts';
import { findMember, itemsOf, splice } from './splice.ts';

/** Tags are compared as a search compares them. */
export interface TagChanges {
  add: string[];
  /** Added, in place of any other value of the same key. */
  set: string[];
  /** Each is `key:value`, or a key for all of its values. */
  remove: string[];
  /** When the change is made, in RFC 3339. */
  time: string;
}

type IsRemoved = (tag: string) => boolean;

/** Takes tags out of a vCon's text, wherever they are written, and gives the attachment that adds the new ones. */
export function changeTags(text: string, vcon: JsonObject, { add, set, remove, time }: TagChanges) {
  const wanted = new Map([...add, ...set].map((tag) => [foldTag(tag), tag]));
  const unwanted = new Set([...remove.map(foldTag), ...set.map(tagKey)]);
  const isRemoved: IsRemoved = (tag) =>
    !wanted.has(foldTag(tag)) && (unwanted.has(foldTag(tag)) || unwanted.has(tagKey(tag)));
  const present = readTags(vcon);
  const folded = new Set(present.map(foldTag));
  const added = [...wanted].flatMap(([name, tag]) => (folded.has(name) ? [] : tag));
  return {
    text: present.some(isRemoved) ? removeTags(text, vcon, isRemoved) : text,
    attachment: added.length > 0 ? tagsAttachment(added, time) : undefined,
  };
}

/**
 * Tags as the conserver writes them. `purpose` replaced `type` in vCon 0.4.0, and readers look for either. The draft's
 * schema requires `start`, `party` and `dialog` of every attachment, even one about the whole conversation.
 */
const tagsAttachment = (tags: string[], start: string) =>
  JSON.stringify({
    type: 'tags',
    purpose: 'tags',
    start,
    party: 0,
    dialog: 0,
    mediatype: 'application/json',
    encoding: 'json',
    body: JSON.stringify(tags),
  });

/** An attachment stays even when its last tag goes, since analyses name attachments by position. */
function removeTags(text: string, vcon: JsonObject, isRemoved: IsRemoved): string {
  const spans = itemsOf(text, 'attachments');
  const places = objectsOf(vcon.attachments).flatMap((attachment, index) =>
    isTagsAttachment(attachment)
      ? { span: findMember(text, 'body', spans[index]?.start), written: attachment.body, decoded: bodyOf(attachment) }
      : [],
  );
  places.push({ span: findMember(text, 'tags'), written: vcon.tags, decoded: vcon.tags });

  const edits = places.flatMap(({ span, written, decoded }) => {
    const tags = unwrapJson(decoded);
    if (!tagsIn(tags).some(isRemoved)) return [];
    if (!span) throw new VconError('conflict', 'The tag is in an attachment with no `body`, so it cannot be removed.');
    const rest = without(tags, isRemoved);
    const body = typeof written === 'string' && typeof rest !== 'string' ? JSON.stringify(rest) : rest;
    return { ...span, text: JSON.stringify(decoded === written ? body : encodeLike(textOf(written), textOf(body))) };
  });
  return splice(text, edits);
}

/** Base64 again, and in a data URI if it was. */
function encodeLike(written: string, body: string): string {
  const prefix = written.slice(0, written.indexOf(',') + 1);
  return prefix + Buffer.from(body).toString(prefix || /[+/=]/.test(written) ? 'base64' : 'base64url');
}

/** Keeps the shape that the producer chose, for its own readers. */
function without(tags: Json | undefined, isRemoved: IsRemoved): Json {
  const kept = (part: Json | undefined) => tagsIn(part).filter((tag) => !isRemoved(tag));
  const isUntouched = (part: Json) => !tagsIn(part).some(isRemoved);
  if (Array.isArray(tags)) return tags.flatMap((item) => (isUntouched(item) ? [item] : kept(item)));
  if (!isObject(tags)) return '';
  if (kept(tags).length === 0) return {};
  const members = Object.entries(tags).flatMap(([key, value]) => {
    if (isUntouched({ [key]: value })) return [[key, value]];
    const values = tagsIn(value).filter((one) => !isRemoved(`${key}:${one}`));
    return values.length > 0 ? [[key, values]] : [];
  });
  const rest = Object.fromEntries(members);
  return isUntouched(rest) ? rest : kept(tags);
}
