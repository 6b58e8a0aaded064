import type { Logger } from '@strongroom/mcp-core';
import { WAIT_CAUSES, type Waiting as WaitingPurges } from '@strongroom/vcon-store';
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

/** The server log names no tenant, so this is one line for them all. */
export function logWaiting(log: Logger, found: WaitingPurges[]): void {
  if (found.length > 0) log.warn('purges wait', { ...totalOf(found), advice: 'run purge list to see where' });
}

export const totalOf = (found: WaitingPurges[]) => ({
  versions: found.reduce((sum, { versions }) => sum + versions, 0),
  causes: WAIT_CAUSES.filter((cause) => found.some(({ causes }) => causes.includes(cause))).join(),
  first_purge_at: found.map((waiting) => waiting.first_purge_at).sort()[0],
});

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
export const noContentButWaiting: Gives<{ waiting?: WaitingPurges }> = {
  write: ({ waiting }) => ({ status: 204, headers: waitingHeaders(waiting) }),
  responses: { 204: { description: 'Done. The headers are there if a purge waits.', headers: WAITING_HEADERS } },
};
