import { type Json, textOf } from '../json.ts';
import { parseRfc3339 } from '../time.ts';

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
  return [...new Set(Array.of<unknown>(value).flat(2).filter(isIndex))];
}

// The conserver's own library ends its times in "+00+00:00".
const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d{1,9})?)? ?(?:Z|(?:\+00)?([+-]\d\d):?(\d\d)?)?)?$/i;
const RFC_2822 = /^(?:\w{3}, )?\d\d? \w{3} \d{4} \d\d:\d\d(?::\d\d)?( [+-]\d{4}| [A-Z]{2,3})?$/;

/** Milliseconds since 1970 of a time or a date as producers write them. Without a zone it is UTC. */
export function parseMoment(value: Json | undefined): number | undefined {
  const text = textOf(value).trim();
  const [, date, minute = '00:00', second = ':00', hours = '+00', minutes = '00'] = ISO_TIME.exec(text) ?? [];
  if (date) {
    const nanoseconds = parseRfc3339(`${date}T${minute}${second}${hours}:${minutes}`);
    return nanoseconds === undefined ? undefined : Number(nanoseconds / 1_000_000n);
  }
  const mail = RFC_2822.exec(text);
  const time = mail ? Date.parse(mail[1] ? text : `${text} GMT`) : Number.NaN;
  return Number.isNaN(time) ? undefined : time;
}

export const formatMoment = (time: number | undefined) =>
  time === undefined ? null : new Date(time).toISOString().replace('.000Z', 'Z');
