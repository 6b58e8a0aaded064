import { StoreError } from '../errors.ts';
import { DAY, type Micros } from '../time.ts';

const PERIOD = /^(0|[1-9]\d{0,9})[ymd]$/;
const YEAR_10000 = Date.UTC(10_000, 0) * 1000;

/** Whether this is a retention period, such as `7y`, `18m` or `90d`. */
export const isPeriod = (text: string) => PERIOD.test(text) && Number.parseInt(text, 10) < 2 ** 32;

export function checkPeriod(period: string | null): void {
  if (period === null || isPeriod(period)) return;
  throw new StoreError('invalid-body', 'A retention period is a whole number and y, m or d, such as 7y, 18m or 90d.');
}

/** Steps in UTC, keeping the time of day and clamping to the month's last day. NaN outside the range of `Date`. */
function addMonths(time: Micros, months: number): Micros {
  const timeOfDay = time % DAY;
  const date = new Date((time - timeOfDay) / 1000);
  const day = date.getUTCDate();
  date.setUTCMonth(date.getUTCMonth() + months + 1, 0);
  date.setUTCDate(Math.min(day, date.getUTCDate()));
  return date.getTime() * 1000 + timeOfDay;
}

function step(time: Micros, period: string, direction: 1 | -1): Micros {
  const count = Number.parseInt(period, 10) * direction;
  if (period.endsWith('d')) return time + count * DAY;
  return addMonths(time, period.endsWith('y') ? count * 12 : count);
}

/** When a version stored at this time has served its period, or null if that day never comes. */
export function dueAt(storedAt: Micros, period: string): Micros | null {
  const due = step(storedAt, period, 1);
  return due < YEAR_10000 ? due : null;
}

/** Nothing stored after this time is due. Clamping brings up to four days' versions due on one, hence the margin. */
export function dueHorizon(period: string, now: Micros): Micros {
  const horizon = step(now, period, -1) + (period.endsWith('d') ? 0 : 4 * DAY);
  return horizon > 0 ? horizon : -1;
}
