import { isValidDate } from '@strongroom/did-cid';
import { z } from 'zod';
import { conformsTo } from './shape.ts';

/** A day that some months lack, as opposed to the same digits in a year, a time or an offset. */
const LATE_DAY = /(?<![\d:.+])(?:29|30|31)(?![\d:])/;

/** Whether `Date` reads this text as a day that exists. Left to itself, it takes 30 February for a day in March. */
export function isRealDate(value: unknown): value is string {
  if (!isValidDate(value)) return false;
  const day = Number(LATE_DAY.exec(value)?.[0]);
  if (!day) return true;
  // In the middle of a month, no time zone or overflow can change which month it is.
  const middle = new Date(value.replace(LATE_DAY, '15'));
  return day <= new Date(Date.UTC(middle.getUTCFullYear(), middle.getUTCMonth() + 1, 0)).getUTCDate();
}

/** For dates that we sign. Other readers would each make their own sense of `01/02/2031`. */
export const isIsoDate = (value: unknown): value is string =>
  isValidDate(value) && conformsTo(z.iso.date(), value.split(/[T ]/i)[0]);
