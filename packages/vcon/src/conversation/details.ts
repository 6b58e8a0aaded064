import { type Json, MAX_DEPTH } from '../json.ts';
import type { Detail } from './model.ts';
import { DATA, withoutData } from './text.ts';

/** Every string, number and boolean in a value, less the top-level members named in `except`. */
export function detailsOf(value: Json | undefined, except?: ReadonlySet<string>): Detail[] {
  const details: Detail[] = [];
  const visit = (inner: Json | undefined, field: string, depth: number) => {
    if (inner === undefined || inner === null || inner === '') return;
    if (typeof inner !== 'object') details.push({ field, value: withoutData(String(inner)) });
    else if (depth > MAX_DEPTH) details.push({ field, value: DATA });
    else if (Array.isArray(inner)) for (const item of inner) visit(item, field, depth + 1);
    else {
      for (const name in inner) {
        if (field || !except?.has(name)) visit(inner[name], field ? `${field}.${name}` : name, depth + 1);
      }
    }
  };
  visit(value, '', 0);
  return details;
}

export const detailLine = ({ field, value }: Detail) => (field ? `${field}: ${value}` : value);

/** A set of member names, written as words. */
export const members = (names: string): ReadonlySet<string> => new Set(names.trim().split(/\s+/));
