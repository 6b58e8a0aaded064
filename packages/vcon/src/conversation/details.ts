import { isObject, type Json, MAX_DEPTH } from '../json.ts';
import type { Detail } from './model.ts';

/** Every string and number in a value, less the top-level members named in `except`. */
export function detailsOf(value: Json | undefined, except?: ReadonlySet<string>): Detail[] {
  const details: Detail[] = [];
  const visit = (inner: Json | undefined, field: string, depth: number) => {
    if (typeof inner === 'number' || (inner && typeof inner === 'string')) details.push({ field, value: `${inner}` });
    else if (depth > MAX_DEPTH) return;
    else if (Array.isArray(inner)) for (const item of inner) visit(item, field, depth + 1);
    else if (isObject(inner)) {
      for (const name in inner) {
        if (field || !except?.has(name)) visit(inner[name], field ? `${field}.${name}` : name, depth + 1);
      }
    }
  };
  visit(value, '', 0);
  return details;
}
