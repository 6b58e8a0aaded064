// Times are shown in UTC, as the audit log and the date filters have them, so that two people read the same record alike.
const inUtc = (options: Intl.DateTimeFormatOptions) => {
  const format = new Intl.DateTimeFormat('en-GB', { timeZone: 'UTC', ...options });
  return (time: string | number) => format.format(new Date(time));
};

export const formatDay = inUtc({ dateStyle: 'medium' });
export const formatDayOfYear = inUtc({ day: 'numeric', month: 'short' });
export const formatHour = inUtc({ timeStyle: 'short' });
export const formatMinute = inUtc({ dateStyle: 'medium', timeStyle: 'short' });
export const formatSecond = inUtc({ dateStyle: 'medium', timeStyle: 'medium' });

export const formatNumber = (number: number) => number.toLocaleString('en');

export const counted = (count: number, one: string, many = `${one}s`) =>
  `${formatNumber(count)} ${count === 1 ? one : many}`;

/** `45 s`, `3 min 7 s`, `1 h 2 min`. */
export function formatDuration(exact: number): string {
  const seconds = Math.round(exact);
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return minutes > 0 ? `${minutes} min ${seconds % 60} s` : `${seconds} s`;
}

/** A position in a recording: `3:07`, `1:02:03`. */
export function formatClock(seconds: number): string {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const two = (number?: number) => String(number).padStart(2, '0');
  return hours ? `${hours}:${two(minutes)}:${two(rest)}` : `${minutes}:${two(rest)}`;
}

export const PERIOD_UNITS: Record<string, string> = { d: 'day', m: 'month', y: 'year' };

/** A retention period such as `18m`, in words. */
export const formatPeriod = (period: string | null) =>
  period === null ? 'Server default' : counted(Number.parseInt(period, 10), PERIOD_UNITS[period.slice(-1)] ?? '');

export const isUuid = (text: string) => /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text);

export const DAY_MS = 86_400_000;

/** Two date fields as the API's bounds. The last day is included. */
export function boundsOfDays(from: string | undefined, to: string | undefined) {
  const midnight = (day: string, later = 0) => new Date(Date.parse(day) + later).toISOString();
  return { since: from && midnight(from), until: to && midnight(to, DAY_MS) };
}
