import { counted, formatMinute } from '../format.ts';

export const describeWaiting = (versions: number, first: string) =>
  `${counted(versions, 'version')} will be erased for good from ${formatMinute(first)} UTC.`;

/** What the answer to a delete or a release says of purges that wait, as a sentence to follow another. */
export function waitingIn({ headers }: Response): string {
  const first = headers.get('vcon-purge-at');
  return first ? ` ${describeWaiting(Number(headers.get('vcon-purges-waiting')), first)}` : '';
}
