import { type Json, MAX_DEPTH } from '../json.ts';
import type { Detail } from './model.ts';
import { DATA, withoutData } from './text.ts';

/** A path is repeated for each value under it, so only its end is kept. */
const MAX_PATH = 200;
/** A longer list of non-integers is an embedding or a waveform, and is only counted. */
const MAX_FRACTIONS = 32;

/** Every string, number and boolean in a value, less the top-level members named in `except`. */
export function detailsOf(value: Json | undefined, except?: ReadonlySet<string>): Detail[] {
  const details: Detail[] = [];
  const visit = (inner: Json | undefined, field: string, depth: number) => {
    if (inner === undefined || inner === null || inner === '') return;
    if (typeof inner !== 'object') details.push({ field, value: withoutData(String(inner)) });
    else if (depth > MAX_DEPTH) details.push({ field, value: DATA });
    else if (!Array.isArray(inner)) {
      for (const name in inner) {
        if (depth === 0 && except?.has(name)) continue;
        if (name.length > MAX_PATH / 2) visit(name, field, depth);
        const path = field ? `${field}.${name}` : name;
        visit(inner[name], path.length > MAX_PATH ? `…${path.slice(-MAX_PATH).toWellFormed()}` : path, depth + 1);
      }
    } else if (inner.length > MAX_FRACTIONS && inner.every(Number.isFinite) && !inner.every(Number.isInteger)) {
      details.push({ field, value: `[${inner.length} numbers]` });
    } else for (const item of inner) visit(item, field, depth + 1);
  };
  visit(value, '', 0);
  return details;
}

/** Details as `field: value` lines. The values of one list share a line. */
export function detailLines(details: Detail[]): string[] {
  const lines: string[] = [];
  for (const [at, { field, value }] of details.entries()) {
    if (!field) lines.push(value);
    else lines.push(details[at - 1]?.field === field ? `${lines.pop()}, ${value}` : `${field}: ${value}`);
  }
  return lines;
}

export const detailsText = (value: Json | undefined) => detailLines(detailsOf(value)).join('\n');

/** A set of member names, written as words. */
export const members = (names: string): ReadonlySet<string> => new Set(names.trim().split(/\s+/));
