import { isObject, type Json, type JsonObject, objectsOf } from '../json.ts';
import { bodyOf, tidy, unwrapJson } from './body.ts';

/** Attachments had a `type` until vCon 0.4.0, and have a `purpose` since. */
export const kindsOf = ({ type, purpose }: JsonObject) =>
  [type, purpose].flatMap((kind) => (typeof kind === 'string' ? kind.toLowerCase() : []));

export const bodiesOf = (entries: Json | undefined, kind: string) =>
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
