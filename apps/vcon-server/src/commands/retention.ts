import * as z from 'zod';
import type { Context } from '../context.ts';
import { parseInput } from '../http/input.ts';
import { Uuid } from '../operations/schemas.ts';
import { storeCommand } from './command.ts';

const uuidOf = (uuid: string) => parseInput(z.object({ uuid: Uuid }), { uuid }, 'invalid-body').uuid;

// No route or tool does this, so that no one key can both shorten a period and skip the wait.
const purgeNow = storeCommand<{ tenant: string; uuid?: string }>({
  usage: 'purge now',
  summary: 'Skips the wait, and erases for good what `purge list` shows. What is held or within its period stays.',
  options: { '--tenant <id>': 'the tenant whose purges wait', '--uuid <uuid>': 'only this vCon' },
  required: ['--tenant'],
  run: ({ tenant, uuid }, { admin }) => admin.purgeNow(tenant, uuid === undefined ? undefined : uuidOf(uuid)),
});

interface OneVcon {
  tenant: string;
  uuid: string;
}

const inTenant = (options: Record<string, string> = {}) => ({
  options: { '--tenant <id>': "the vCon's tenant", ...options },
  required: ['--tenant'],
});

const tenantOf = ({ services, principal }: Context, id: string) => services.store.tenant(id, principal.id);

const addHold = storeCommand<OneVcon & { reason?: string }>({
  usage: 'hold add <uuid>',
  summary: "Puts a vCon under a legal hold, and prints the hold's id.",
  ...inTenant({ '--reason <text>': 'why; each reason is a hold of its own' }),
  run: ({ tenant, uuid, reason }, context) => tenantOf(context, tenant).hold(uuidOf(uuid), reason),
});

const listHolds = storeCommand<OneVcon>({
  usage: 'hold list <uuid>',
  summary: "Lists a vCon's legal holds, oldest first.",
  ...inTenant(),
  run: ({ tenant, uuid }, context) => tenantOf(context, tenant).holds(uuidOf(uuid)),
});

const releaseHold = storeCommand<OneVcon & { hold?: string }>({
  usage: 'hold release <uuid>',
  summary: "Releases one of a vCon's legal holds. What that makes due waits seven days.",
  ...inTenant({ '--hold <id>': 'which, if it has several' }),
  run: ({ tenant, uuid, hold }, context) => tenantOf(context, tenant).release(uuidOf(uuid), hold),
});

export const retentionCommands = [purgeNow, addHold, listHolds, releaseHold];
