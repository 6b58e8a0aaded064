import type { Profile } from '../crypto/tenant.ts';
import { DAY, formatTime, type Micros } from '../time.ts';
import { dueAt } from './period.ts';

/** How long a version waits when it falls due for any reason but the ordinary passing of time. */
export const WAIT = 7 * DAY;

/** A sweep may be this late, or a clock this wrong, and time still counts as having passed in the ordinary way. */
export const CLOCK_TOLERANCE = DAY;

export const WAIT_CAUSES = ['period', 'default', 'clock', 'restore', 'release', 'delete'] as const;
export type WaitCause = (typeof WAIT_CAUSES)[number];

/**
 * Keeps the schedule from before a change in force for a while. It only ever postpones, and the new schedule is worked
 * out afresh each time, so undoing the change needs no bookkeeping.
 */
export interface Brake {
  cause: Exclude<WaitCause, 'release' | 'delete'>;
  /** The brake covers the versions up to this seq. */
  throughSeq: number;
  until: Micros;
  /** The former period. Null if it is unknown, and then everything waits. */
  period: string | null;
  /** How far the clock has jumped ahead of the former schedule. */
  delay: Micros;
}

/** The clock's latest jump back: `to` where it landed, `from` the furthest ahead that it has been. */
export interface Rewind {
  from: Micros;
  to: Micros;
}

export interface HiddenVersion {
  seq: number;
  stored_at: Micros;
  hidden_at: Micros;
  /** When a hold on its vCon was last released. */
  released_at: Micros | null;
}

export interface PurgeDate {
  /** Infinity if the day never comes. */
  at: Micros;
  /** Why that is later than the end of its period, if it is. */
  cause?: WaitCause;
}

export const FALLBACK_PERIOD = '7y';
/** The one period under which a delete erases at once. */
export const NO_RETENTION = '0d';

export const periodOf = (profile: Profile) => profile.retention ?? profile.defaultRetention ?? FALLBACK_PERIOD;

export const periodEnd = (version: HiddenVersion, period: string) => dueAt(version.stored_at, period) ?? Infinity;

const later = (date: PurgeDate, at: Micros, cause: WaitCause) => (at > date.at ? { at, cause } : date);

/** When a hidden version that is not held will be purged. This is the only place that decides it. */
export function purgeDate(version: HiddenVersion, profile: Profile, now: Micros): PurgeDate {
  const { rewind, brakes = [] } = profile;
  // What was done while the clock was ahead waits from when the clock was put right.
  const waitFrom = (at: Micros) => (rewind && at > now + CLOCK_TOLERANCE && at <= rewind.from ? rewind.to : at) + WAIT;

  function under(period: string, delay: Micros): PurgeDate {
    const { hidden_at, released_at } = version;
    const end = periodEnd(version, period);
    let date: PurgeDate = { at: period === NO_RETENTION ? end : end + delay };
    if (period !== NO_RETENTION && end <= hidden_at) date = later(date, waitFrom(hidden_at) + delay, 'delete');
    if (released_at !== null && released_at >= hidden_at) date = later(date, waitFrom(released_at) + delay, 'release');
    return date;
  }

  let date = under(periodOf(profile), 0);
  for (const { cause, throughSeq, until, period, delay } of brakes) {
    if (version.seq > throughSeq) continue;
    date = later(date, period === null ? until : Math.min(until, under(period, delay).at), cause);
  }
  return date;
}

/** Null if there is none, or the day never comes. */
export const formatPurgeTime = (at: Micros = Infinity) => (at === Infinity ? null : formatTime(at));
