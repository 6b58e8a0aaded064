import { counted, formatMinute } from '../format.ts';

export const describeWaiting = (versions: number, first: string) =>
  `${counted(versions, 'version')} will be erased for good from ${formatMinute(first)} UTC.`;

/** A sentence to append to a message, if the headers of a delete or a release say that purges are delayed. */
export function waitingIn({ headers }: Response): string {
  const first = headers.get('vcon-purge-at');
  return first ? ` ${describeWaiting(Number(headers.get('vcon-purges-waiting')), first)}` : '';
}
