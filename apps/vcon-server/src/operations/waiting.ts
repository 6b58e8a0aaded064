import { logWaiting, WAIT_CAUSES, type Waiting as WaitingPurges } from '@strongroom/vcon-store';
import * as z from 'zod';
import type { Context } from '../context.ts';
import type { ResponseEncoder } from '../http/route.ts';
import { TenantId, Time } from './schemas.ts';

// How answers report the purges that are postponed.

export const Waiting = z
  .object({
    causes: z.array(z.enum(WAIT_CAUSES)),
    first_purge_at: Time,
    last_purge_at: Time,
    versions: z.int(),
  })
  .describe('Versions that will be purged after a wait of up to seven days, unless the cause is undone.');

export const WaitingByTenant = z.array(
  z.object({
    causes: Waiting.shape.causes,
    first_purge_at: Time,
    last_purge_at: Time,
    tenant: TenantId,
    versions: z.int(),
  }),
);

/** Passes on the result of a change, having logged what it left waiting. */
export function logged<Result extends { waiting?: WaitingPurges | WaitingPurges[] }>(
  { services }: Context,
  result: Result,
): Result {
  logWaiting(services.log, [result.waiting ?? []].flat());
  return result;
}

export const waitingHeaders = (waiting: WaitingPurges | undefined) =>
  waiting ? { 'vcon-purges-waiting': waiting.versions, 'vcon-purge-at': waiting.first_purge_at } : {};

export const WAITING_HEADERS = ['Vcon-Purges-Waiting', 'Vcon-Purge-At'];

/** A 204 has no body, so headers say what waits. */
export const noContentButWaiting: ResponseEncoder<{ waiting?: WaitingPurges }> = {
  encode: ({ waiting }) => ({ status: 204, headers: waitingHeaders(waiting) }),
  responses: { 204: { description: 'Done. The headers are there if a purge waits.', headers: WAITING_HEADERS } },
};
