import { untrusted } from '@strongroom/mcp-core';
import type { TenantKeyRequest } from '@strongroom/vcon-store';
import * as z from 'zod';
import { json, noContent } from '../http/route.ts';
import { pageOfFencedRows } from '../mcp/pages.ts';
import { operation } from './operation.ts';
import { KeyId, TenantId, Time } from './schemas.ts';

const KeyRequest = z.object({
  scopes: z.array(z.string()).describe('One or more of write, read, delete, legal, audit and tenant_admin.'),
  label: z.string().describe('Says who or what the key is for.'),
  expires_in_days: z.int().min(0).nullish().describe('1 to 365. Without it the key lasts until it is revoked.'),
  no_expiry: z.boolean().nullish().describe('Insists that the key never expires, which a server may forbid.'),
});

const requestOf = ({ scopes, label, expires_in_days, no_expiry }: z.output<typeof KeyRequest>): TenantKeyRequest => ({
  scopes,
  label,
  expiresInDays: expires_in_days ?? undefined,
  noExpiry: no_expiry ?? undefined,
});

const newKey = json(z.object({ expires_at: Time.nullable(), id: KeyId, token: z.string() }), 201);

const keyRows = json(
  z.array(
    z.object({
      created_at: Time,
      expires_at: Time.nullable(),
      id: KeyId,
      label: z.string(),
      last_used_at: Time.nullable(),
      revoked_at: Time.nullable(),
      scopes: z.array(z.string()),
      tenant: TenantId.nullable(),
    }),
  ),
);

const create = operation({
  summary: 'Makes a key for a tenant.',
  scope: 'admin',
  action: 'key_create',
  input: z.object({ tenant: TenantId, ...KeyRequest.shape }),
  run: (input, { admin }) => admin.createKey(input.tenant, requestOf(input)),
  routes: [{ method: 'POST', path: '/admin/tenants/{tenant}/keys', encoder: newKey }],
  tool: {
    name: 'admin_key_create',
    title: 'Create an API key',
    description:
      'Makes a key for a tenant and returns its id and its token, with expires_at if it expires. The token is shown this once and cannot be looked up later. No scope implies another.',
    effect: 'write',
    result: ({ expires_at, id, token }) => ({ ...(expires_at && { expires_at }), id, token }),
  },
});

const list = operation({
  summary: "Lists a tenant's keys, oldest first.",
  scope: 'admin',
  action: 'key_list',
  input: z.object({ tenant: TenantId }),
  run: ({ tenant }, { admin }) => admin.listKeys(tenant),
  routes: [{ method: 'GET', path: '/admin/tenants/{tenant}/keys', encoder: keyRows }],
  tool: {
    name: 'admin_key_list',
    title: 'List API keys',
    description:
      "Lists a tenant's keys, oldest first, revoked ones included: the id, the scopes, the label between untrusted-vcon-data markers, and when each was made and revoked, with expires_at if it expires and last_used_at if it was used. It never gives a token.",
    effect: 'read',
    page(keys, request) {
      const rows = keys.map(({ expires_at, last_used_at, ...key }) => ({
        ...key,
        label: untrusted(key.label),
        ...(expires_at && { expires_at }),
        ...(last_used_at && { last_used_at }),
      }));
      return pageOfFencedRows(request, 'keys', rows);
    },
  },
});

const revoke = operation({
  summary: 'Revokes a key, from its next request on.',
  scope: 'admin',
  action: 'key_revoke',
  input: z.object({ id: KeyId }),
  run: ({ id }, { admin }) => admin.revokeKey(id),
  routes: [{ method: 'DELETE', path: '/admin/keys/{id}', encoder: noContent }],
  tool: {
    name: 'admin_key_revoke',
    title: 'Revoke an API key',
    description: 'Revokes a key for good, so that its next request is refused. admin_key_list gives the ids.',
    effect: 'destructive',
    idempotent: true,
    result: (_, { id }) => ({ id }),
  },
  command: { usage: 'key revoke <id>' },
});

const createOwn = operation({
  summary: "Makes a key for the caller's own tenant, with any scope but tenant_admin.",
  scope: 'tenant_admin',
  action: 'key_create',
  input: KeyRequest,
  run: (input, { tenant }) => tenant.createKey(requestOf(input)),
  routes: [{ method: 'POST', path: '/tenant/keys', encoder: newKey }],
});

const listOwn = operation({
  summary: "Lists the keys of the caller's own tenant.",
  scope: 'tenant_admin',
  action: 'key_list',
  input: z.object({}),
  run: (_, { tenant }) => tenant.listKeys(),
  routes: [{ method: 'GET', path: '/tenant/keys', encoder: keyRows }],
});

const revokeOwn = operation({
  summary: "Revokes a key of the caller's own tenant.",
  scope: 'tenant_admin',
  action: 'key_revoke',
  input: z.object({ id: KeyId }),
  run: ({ id }, { tenant }) => tenant.revokeKey(id),
  routes: [{ method: 'DELETE', path: '/tenant/keys/{id}', encoder: noContent }],
});

export const keyOperations = [create, list, revoke, createOwn, listOwn, revokeOwn];
