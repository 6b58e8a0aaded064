import { pageOfRows } from '@strongroom/mcp-core';
import * as z from 'zod';
import { json } from '../http/route.ts';
import { operation } from './operation.ts';
import { Period, TenantId } from './schemas.ts';
import { Retention } from './tenants.ts';
import { logged, Waiting, WaitingByTenant } from './waiting.ts';

const Cancelled = z.int().optional().describe('Versions that were waiting to be purged, and no longer are.');

const BRAKE =
  'What a shorter period makes due waits seven days: waiting then says how many versions and when. Setting the former period again cancels that.';

const RetentionSetting = z.object({ id: TenantId, retention: Retention });

const setRetention = operation({
  summary: "Sets a tenant's retention period, for all that it keeps. What that makes due waits seven days.",
  scope: 'admin',
  action: 'tenant_retention',
  input: RetentionSetting,
  async run({ id, retention }, context) {
    const { cancelled, waiting } = logged(context, await context.admin.setRetention(id, retention));
    return { cancelled, id, retention, waiting };
  },
  routes: [
    {
      method: 'PATCH',
      path: '/admin/tenants/{id}',
      encoder: json(z.object({ cancelled: Cancelled, ...RetentionSetting.shape, waiting: Waiting.optional() })),
    },
  ],
  tool: {
    name: 'admin_tenant_retention',
    title: "Set a tenant's retention",
    description: `Sets how long a tenant keeps deleted and replaced versions, counted from when each was stored, those already kept included. Null returns to the store's default. ${BRAKE}`,
    effect: 'write',
    idempotent: true,
  },
  command: {
    usage: 'tenant set-retention <id> <period|default>',
    input: ({ id, 'period|default': period }) => ({ id, retention: period === 'default' ? null : period }),
  },
});

const Default = z.object({ default: Period.describe('Such as 7y, 18m or 90d.') });

const getDefault = operation({
  summary: 'Gives the retention period of tenants that have none of their own.',
  scope: 'admin',
  action: 'retention_read',
  input: z.object({}),
  run: async (_, { admin }) => ({ default: await admin.defaultRetention() }),
  routes: [{ method: 'GET', path: '/admin/retention', encoder: json(Default) }],
  tool: {
    name: 'admin_retention_get',
    title: 'Get the default retention',
    description: "Returns the store's default retention period, which tenants whose own is null follow.",
    effect: 'read',
    output: Default,
  },
  command: { usage: 'retention show' },
});

const NewDefault = z.object({ cancelled: Cancelled, ...Default.shape, waiting: WaitingByTenant.optional() });

const setDefault = operation({
  summary: 'Sets the retention period of tenants that have none of their own. What that makes due waits seven days.',
  scope: 'admin',
  action: 'retention_default',
  input: Default,
  async run({ default: period }, context) {
    const { cancelled, waiting } = logged(context, await context.admin.setDefaultRetention(period));
    return { cancelled, default: period, waiting };
  },
  routes: [{ method: 'PUT', path: '/admin/retention', encoder: json(NewDefault) }],
  tool: {
    name: 'admin_retention_default',
    title: 'Set the default retention',
    description: `Sets the store's default retention period, for every tenant whose own is null. ${BRAKE}`,
    effect: 'write',
    idempotent: true,
    output: NewDefault,
  },
  command: { usage: 'retention set-default <period>', input: ({ period }) => ({ default: period }) },
});

const listWaiting = operation({
  summary: 'Lists, by tenant, the purges that wait: how many versions, why, and when they go.',
  scope: 'admin',
  action: 'purge_list',
  input: z.object({}),
  run: (_, { admin }) => admin.listWaiting(),
  routes: [{ method: 'GET', path: '/admin/purges', encoder: json(WaitingByTenant) }],
  tool: {
    name: 'admin_purge_list',
    title: 'List waiting purges',
    description:
      'Lists, by tenant, the purges that wait: how many versions, when the first and the last go, and the causes (a changed period or default, a jump of the clock, a restore, a released hold, or the delete or replace of an old vCon). Undoing a cause cancels its purges. Only the command line can skip the wait.',
    effect: 'read',
    output: z.object({ waiting: WaitingByTenant }),
    page: (rows, request) => pageOfRows(request, { name: 'waiting', rows }),
  },
  command: { usage: 'purge list' },
});

export const retentionOperations = [setRetention, getDefault, setDefault, listWaiting];
