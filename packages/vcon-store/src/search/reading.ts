import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Conversation, openVcon, readConversation } from '@strongroom/vcon';
import type { Context } from '../context.ts';
import type { Tenant } from '../crypto/tenant.ts';
import { hasCode } from '../errors.ts';
import { BodyReader } from '../vcons/body.ts';
import type { BodyRow } from '../vcons/version.ts';

/** A body in its row has up to 512 KiB, and SQLite fetches them all in one step. */
export const BODIES_PER_QUERY = 16;
const TURN_MS = 4;

/** Undefined if the version is damaged, which must not put the others out of reach. */
export async function openConversation(
  context: Context,
  tenant: Tenant,
  row: BodyRow,
): Promise<Conversation | undefined> {
  try {
    return readConversation(openVcon(await new BodyReader(tenant, row, context.objects).bytes()));
  } catch (error) {
    if (hasCode(error, 'damaged')) return undefined;
    throw error;
  }
}

/** Makes a function to await between the steps of long work. Every few milliseconds it lets other requests run. */
export function turnTaker(): () => Promise<void> {
  let turnEnds = performance.now() + TURN_MS;
  return async () => {
    if (performance.now() < turnEnds) return;
    await nextTurn();
    turnEnds = performance.now() + TURN_MS;
  };
}
