import type { Logger } from '@strongroom/mcp-core';
import { type TenantWaiting, WAIT_CAUSES, type Waiting as WaitingPurges } from '@strongroom/vcon-store';
import * as z from 'zod';
import type { Context } from '../context.ts';
import type { Gives } from '../http/route.ts';
import { TenantId, Time } from './schemas.ts';

// How answers and the log tell of the purges that wait.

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

export function logWaiting(log: Logger, found: TenantWaiting[]): void {
  for (const { tenant, versions, causes, first_purge_at } of found) {
    log.warn('purges wait', { tenant, versions, causes: causes.join(), first_purge_at });
  }
}

/** Passes on the result of a change in a tenant, having logged what it left waiting. */
export function logged<Result extends { waiting?: WaitingPurges }>(
  { services }: Context,
  tenant: string | null,
  result: Result,
): Result {
  if (result.waiting && tenant) logWaiting(services.log, [{ ...result.waiting, tenant }]);
  return result;
}

export const waitingHeaders = (waiting: WaitingPurges | undefined) =>
  waiting ? { 'vcon-purges-waiting': waiting.versions, 'vcon-purge-at': waiting.first_purge_at } : {};

export const WAITING_HEADERS = ['Vcon-Purges-Waiting', 'Vcon-Purge-At'];

/** A 204 has no body, so headers say what waits. */
export const noContentButWaiting: Gives<{ waiting?: WaitingPurges }> = {
  write: ({ waiting }) => ({ status: 204, headers: waitingHeaders(waiting) }),
  responses: { 204: { description: 'Done. The headers are there if a purge waits.', headers: WAITING_HEADERS } },
};
