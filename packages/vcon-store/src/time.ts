import { parseRfc3339 } from '@strongroom/vcon';
import { StoreError } from './errors.ts';

/** Microseconds since the Unix epoch. A double holds them exactly until the year 2255. */
export type Micros = number;

/** Milliseconds since the Unix epoch, as `Date.now` gives them. Fractions are kept to the microsecond. */
export type Clock = () => number;

export const SECOND = 1_000_000;
export const MINUTE = 60 * SECOND;
export const DAY = 24 * 60 * MINUTE;

export const floorTo = (unit: number, time: Micros): Micros => time - (time % unit);

/** The system's time, made to rise within a millisecond so that vCons list in the order they were stored. */
export function systemClock(): () => Micros {
  let millisecond = 0;
  let ticks = 0;
  return () => {
    const now = Date.now();
    ticks = now === millisecond ? Math.min(ticks + 1, 999) : 0;
    millisecond = now;
    return now * 1000 + ticks;
  };
}

/** RFC 3339 in UTC, without trailing zeros in the fraction. */
export function formatTime(time: Micros): string {
  const fraction = time % SECOND;
  const whole = new Date(Math.round((time - fraction) / 1000)).toISOString().slice(0, 19);
  return fraction === 0 ? `${whole}Z` : `${whole}.${String(fraction).padStart(6, '0').replace(/0+$/, '')}Z`;
}

export const formatOptionalTime = (time: Micros | null) => (time === null ? null : formatTime(time));

/** Rounds up to a microsecond, so that `>=` and `<` select what the exact time would. */
function parseTime(text: string): Micros | undefined {
  const nanoseconds = parseRfc3339(text);
  if (nanoseconds === undefined || BigInt.asIntN(64, nanoseconds) !== nanoseconds) return undefined;
  return Number((nanoseconds + 999n) / 1000n);
}

/** RFC 3339 times with an offset. `since` is inclusive and `until` exclusive. */
export interface TimeRange {
  since?: string | undefined;
  until?: string | undefined;
}

export function parseRange(range: TimeRange): { since: Micros; until: Micros } {
  const bound = (name: keyof TimeRange, absent: Micros) => {
    const text = range[name];
    const time = text === undefined ? absent : parseTime(text);
    if (time !== undefined) return time;
    throw new StoreError('bad-query', `${name} must be a time with an offset, such as 2026-10-25T12:00:00Z.`);
  };
  return { since: bound('since', Number.MIN_SAFE_INTEGER), until: bound('until', Number.MAX_SAFE_INTEGER) };
}
