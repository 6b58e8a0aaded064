import { isObject, type Json, textOf } from '../json.ts';

/** Anything but printable ASCII with single spaces. Most names have none, and need no cleaning. */
const UNTIDY = /[^ -~]| {2}/;

function firstLine(values: (Json | undefined)[], maxLength = Infinity): string | null {
  for (const value of values) {
    if (typeof value === 'number') return String(value);
    if (typeof value !== 'string') continue;
    const text = value.length > maxLength ? value.slice(0, maxLength) : value;
    const line = (UNTIDY.test(text) ? text.toWellFormed().replace(/[\s\p{Cc}]+/gu, ' ') : text).trim();
    if (line) return line;
  }
  return null;
}

/** The first of the values that is text, on one line. */
export const lineOf = (...values: (Json | undefined)[]) => firstLine(values);

export const MAX_LABEL = 80;

/** A name that the text of a transcript repeats for every turn, and so must be short. */
export const labelOf = (...values: (Json | undefined)[]) => firstLine(values, MAX_LABEL);

/** A number from 0 up, which some producers write as a string. */
export function numberOf(value: Json | undefined): number | null {
  if (typeof value === 'number') return value >= 0 && value <= Number.MAX_SAFE_INTEGER ? value : null;
  return typeof value === 'string' && /^\d{1,15}(?:\.\d+)?$/.test(value) ? Number(value) : null;
}

const CLOCK = /^(?:(\d{1,9}):)?(\d{1,4}):(\d\d(?:[.,]\d+)?)$/;
const DURATION = /^(?:PT)?(?:(\d{1,9})H)?(?:(\d{1,9})M)?(?:(\d{1,9}(?:\.\d+)?)S)?$/i;

/** Seconds written as a number, a clock (`1:03.5`), ISO 8601 (`PT1M3.5S`) or a protobuf Duration (`63.5s`). */
export function secondsOf(value: Json | undefined): number | null {
  if (isObject(value)) return (numberOf(value.seconds) ?? 0) + (numberOf(value.nanos) ?? 0) / 1e9;
  const number = numberOf(value);
  if (number !== null || !value || typeof value !== 'string') return number;
  const [written, hours = 0, minutes = 0, seconds = '0'] = CLOCK.exec(value) ?? DURATION.exec(value) ?? [];
  return written ? Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds.replace(',', '.')) : null;
}

/** An index, a list of them, or a list of such lists, less those that point at nothing. */
export function indexesOf(value: Json | undefined, count: number): number[] {
  const isIndex = (index: number | null): index is number => Number.isInteger(index) && Number(index) < count;
  if (value === undefined) return [];
  if (!Array.isArray(value)) return [numberOf(value)].filter(isIndex);
  const listed = value.some(Array.isArray) ? ((value as unknown[]).flat() as Json[]) : value;
  return [...new Set(listed.map(numberOf))].filter(isIndex);
}

// The conserver's own library ends its times in "+00+00:00".
const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d{1,9})?)? ?(?:Z|(?:\+00)?([+-]\d\d):?(\d\d)?)?)?$/i;
const RFC_2822 = /^(?:\w{3}, )?\d\d? \w{3} \d{4} \d\d:\d\d(?::\d\d)?( [+-]\d{4}| [A-Z]{2,3})?$/;

/** Milliseconds since 1970 of a time or a date as producers write them. Without a zone it is UTC. */
export function parseMoment(value: Json | undefined): number | undefined {
  const text = textOf(value).trim();
  if (!text) return undefined;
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
