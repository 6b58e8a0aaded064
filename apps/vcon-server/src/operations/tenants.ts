import { untrusted } from '@strongroom/mcp-core';
import * as z from 'zod';
import { json, noContent } from '../http/route.ts';
import { pageOfFencedRows } from '../mcp/pages.ts';
import { operation } from './operation.ts';
import { Period, TenantId } from './schemas.ts';

export const Retention = Period.nullable().describe("Such as 7y, 18m or 90d. Null means the store's default.");
const Metadata = z.enum(['none', 'counts', 'full']).describe('How much a Parquet export says of each vCon.');

const create = operation({
  summary: 'Makes a tenant.',
  scope: 'admin',
  action: 'tenant_create',
  input: z.object({
    name: z.string().describe('1 to 128 characters, unlike any other tenant.'),
    retention: Retention.optional(),
  }),
  run: (tenant, { admin }) => admin.createTenant(tenant),
  routes: [{ method: 'POST', path: '/admin/tenants', encoder: json(z.object({ id: TenantId }), 201) }],
  tool: {
    name: 'admin_tenant_create',
    title: 'Create a tenant',
    description: 'Makes a tenant and returns its id. It has no keys yet: make one with admin_key_create.',
    effect: 'write',
  },
  command: {
    usage: 'tenant create <name>',
    createsStore: () => true,
    options: { '--retention <period>': "such as 7y, 18m or 90d; the store's default if left out" },
  },
});

const Tenant = z.object({
  id: TenantId,
  metadata: Metadata,
  name: z.string(),
  retention: Retention,
  search: z.string().optional().describe('Present only while the tenant has a search index.'),
});

const list = operation({
  summary: 'Lists the tenants by name.',
  scope: 'admin',
  action: 'tenant_list',
  input: z.object({}),
  run: async (_, { admin }) =>
    (await admin.listTenants()).map(({ search, ...tenant }) => ({ ...tenant, ...(search === 'index' && { search }) })),
  routes: [{ method: 'GET', path: '/admin/tenants', encoder: json(z.array(Tenant)) }],
  tool: {
    name: 'admin_tenant_list',
    title: 'List tenants',
    description:
      "Lists every tenant by name: its id, its name between untrusted-vcon-data markers, its retention period (null for the store's default) and its metadata level for Parquet exports.",
    effect: 'read',
    page(tenants, request) {
      const rows = tenants.map((tenant) => ({ ...tenant, name: untrusted(tenant.name) }));
      return pageOfFencedRows(request, 'tenants', rows);
    },
  },
  command: { usage: 'tenant list' },
});

const MetadataSetting = z.object({ id: TenantId, metadata: Metadata });

const setMetadata = operation({
  summary: "Sets how much a Parquet export says of a tenant's vCons: none, counts or full.",
  scope: 'admin',
  action: 'tenant_metadata',
  input: MetadataSetting,
  async run({ id, metadata }, { admin }) {
    await admin.setMetadata(id, metadata);
    return { id, metadata };
  },
  routes: [{ method: 'PUT', path: '/admin/tenants/{id}/metadata', encoder: json(MetadataSetting) }],
  command: { usage: 'tenant set-metadata <id> <metadata>' },
});

const remove = operation({
  summary: 'Removes a tenant, destroying its keys, vCons and audit log.',
  scope: 'admin',
  action: 'tenant_remove',
  input: z.object({
    id: TenantId,
    force: z.boolean().optional().describe('Removes the tenant even though it keeps vCons, unless one is held.'),
  }),
  run: ({ id, force }, { admin }) => admin.removeTenant(id, { force }),
  routes: [{ method: 'DELETE', path: '/admin/tenants/{id}', encoder: noContent }],
  tool: {
    name: 'admin_tenant_remove',
    title: 'Remove a tenant',
    description:
      'Removes a tenant for good, with its keys and its audit log. One that still keeps vCons needs force, which destroys them; one with a vCon under a legal hold is never removed.',
    effect: 'destructive',
    result: (_, { id }) => ({ id }),
  },
});

export const tenantOperations = [create, list, setMetadata, remove];
