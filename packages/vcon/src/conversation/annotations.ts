import { isObject, type Json, type JsonObject, objectsOf } from '../json.ts';
import { bodyOf, tidy, unwrapJson } from './body.ts';
import { lineOf } from './fields.ts';

/** Attachments had a `type` until vCon 0.4.0, and have a `purpose` since. */
export const kindsOf = ({ type, purpose }: JsonObject) =>
  [type, purpose].flatMap((kind) => (typeof kind === 'string' ? kind.toLowerCase() : []));

const bodiesOf = (entries: Json | undefined, kind: string) =>
  objectsOf(entries)
    .filter((entry) => kindsOf(entry).includes(kind))
    .map((entry) => unwrapJson(bodyOf(entry)));

export function readSummary({ analysis }: JsonObject): string | null {
  const summaries = bodiesOf(analysis, 'summary').flatMap((body) => {
    const parts = Array.of<unknown>(isObject(body) ? Object.values(body) : body).flat(2);
    return parts.flatMap((part) => (typeof part === 'string' ? part : []));
  });
  return tidy([...new Set(summaries)].join('\n')) || null;
}

export function readTags({ attachments, tags }: JsonObject): string[] {
  const pair = ([key, value]: [string, Json | undefined]) =>
    `${key}:${typeof value === 'boolean' ? value : (lineOf(value) ?? '')}`;
  const written = [tags, ...bodiesOf(attachments, 'tags')].flatMap((body) =>
    isObject(body) ? Object.entries(body).map(pair) : body,
  );
  return [...new Set(written.flatMap((tag) => lineOf(tag) ?? []))];
}
