import { isObject, type Json, type JsonObject } from '../json.ts';
import { bodiesOf } from './annotations.ts';
import { lineOf } from './fields.ts';

export function readTags({ attachments, tags }: JsonObject): string[] {
  const pair = ([key, value]: [string, Json | undefined]) =>
    `${key}:${typeof value === 'boolean' ? value : (lineOf(value) ?? '')}`;
  const written = [tags, ...bodiesOf(attachments, 'tags')].flatMap((body) =>
    isObject(body) ? Object.entries(body).map(pair) : body,
  );
  return [...new Set(written.flatMap((tag) => lineOf(tag) ?? []))];
}
