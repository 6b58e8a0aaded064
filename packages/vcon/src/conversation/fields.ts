import { type Json, textOf } from '../json.ts';

/** The first of the values that is text, on one line. */
export function lineOf(...values: (Json | undefined)[]): string | null {
  for (const value of values) {
    const line = (typeof value === 'number' ? String(value) : textOf(value)).replace(/\s+/g, ' ').trim();
    if (line) return line;
  }
  return null;
}

/** A name that the text of a transcript repeats for every turn, and so must be short. */
export const labelOf = (...values: (Json | undefined)[]) =>
  lineOf(...values.map((value) => (typeof value === 'string' ? value.slice(0, 80).toWellFormed() : value)));

export const secondsOf = (value: Json | undefined) => (typeof value === 'number' && value >= 0 ? value : null);

/** An index, a list of them, or a list of such lists, less those that point at nothing. */
export function indexesOf(value: Json | undefined, count: number): number[] {
  const isIndex = (index: unknown): index is number =>
    typeof index === 'number' && Number.isInteger(index) && index >= 0 && index < count;
  if (!Array.isArray(value)) return isIndex(value) ? [value] : [];
  return [...new Set<unknown>(value.some(Array.isArray) ? value.flat() : value)].filter(isIndex);
}

// The conserver's own library ends its times in "+00+00:00".
const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d{1,9})?)? ?(?:Z|(?:\+00)?([+-]\d\d):?(\d\d)?)?)?$/i;
const RFC_2822 = /^(?:\w{3}, )?\d\d? \w{3} \d{4} \d\d:\d\d(?::\d\d)?( [+-]\d{4}| [A-Z]{2,3})?$/;

/** Milliseconds since 1970 of a time or a date as producers write them. Without a zone it is UTC. */
export function parseMoment(value: Json | undefined): number | undefined {
  const text = textOf(value).trim();
  const [, date, minute = '00:00', second = ':00', hours = '+00', minutes = '00'] = ISO_TIME.exec(text) ?? [];
  // Date.parse carries 30 February over into March.
  if (date && Number(date.slice(8)) > 28 && !new Date(date).toJSON()?.startsWith(date)) return undefined;
  if (date) return parsed(`${date}T${minute}${second}${hours}:${minutes}`);
  const mail = RFC_2822.exec(text);
  return mail ? parsed(mail[1] ? text : `${text} GMT`) : undefined;
}

function parsed(text: string): number | undefined {
  const time = Date.parse(text);
  return Number.isNaN(time) ? undefined : time;
}

export const formatMoment = (time: number | undefined) =>
  time === undefined ? null : new Date(time).toISOString().replace('.000Z', 'Z');
