import { record } from '../audit/record.ts';
import type { TenantContext } from '../context.ts';
import { unknownTenant } from '../crypto/keyring.ts';
import * as tables from '../db/tables.ts';
import { StoreError } from '../errors.ts';
import { isKeyId, random, SERVER } from '../ids.ts';
import { appendToJournal } from '../journal/entry.ts';
import { formatOptionalTime, formatTime } from '../time.ts';
import { withKeys } from '../vcons/scan.ts';
import { aboutTenant, administer, lockTenant, recordRefusal } from './change.ts';
import {
  checkLifetime,
  checkScopes,
  expiryOf,
  hashToken,
  type KeyRequest,
  type KeyRow,
  labelPurpose,
  type Scope,
  scopesOf,
  TENANT_SCOPES,
} from './key-rules.ts';
import { activeTenants } from './tenants.ts';

export interface TenantKeyRequest extends KeyRequest {
  scopes: readonly string[];
}

export interface NewKey {
  expires_at: string | null;
  id: string;
  /** Returned only when the API key is made: the store keeps just its MAC. */
  token: string;
}

export interface KeyInfo {
  created_at: string;
  expires_at: string | null;
  id: string;
  label: string;
  last_used_at: string | null;
  revoked_at: string | null;
  scopes: Scope[];
  /** Null for an operator's key. */
  tenant: string | null;
}

const DELEGABLE_SCOPES = TENANT_SCOPES.filter((scope) => scope !== 'tenant_admin');

const setRevoked = tables.apiKeys.update('revoked_at', 'hash');

/** Makes an API key for a tenant, or for an operator if `tenantId` is null. */
export function createKey(context: TenantContext, tenantId: string | null, request: TenantKeyRequest): Promise<NewKey> {
  const { actor } = context;
  return administer(context, { action: 'key_create' }, async (tx, server) => {
    const owner = tenantId === null ? server : await lockTenant(tx, tenantId);
    const grantable = context.tenant === SERVER ? TENANT_SCOPES : DELEGABLE_SCOPES;
    const scopes = checkScopes(request.scopes, owner === server ? ['admin'] : grantable).join(' ');
    const days = checkLifetime(request, context.allowNoExpiry);

    const id = random(8).toString('hex');
    const token = `vcs_${id}_${random(32).toString('base64url')}`;
    const entry = { actor, action: 'key_create', status: 201, target: id } as const;
    const { seq, at } = server.record(entry);
    if (owner !== server) owner.record(entry);
    const expires_at = expiryOf(at, days);
    tx.defer(tables.apiKeys.insert, {
      id,
      tenant: owner.tenant.number,
      seq,
      hash: hashToken(owner.tenant, token, { scopes, expires_at }),
      scopes,
      label: owner.tenant.wrapText(request.label, labelPurpose(id)),
      created_at: at,
      expires_at,
      revoked_at: null,
      last_used_at: null,
    });
    return { expires_at: formatOptionalTime(expires_at), id, token };
  });
}

/** An operator may revoke any key; a tenant's administrator, only that tenant's. */
export function revokeKey(context: TenantContext, id: string): Promise<void> {
  const attempt = { action: 'key_revoke', target: isKeyId(id) ? id : null } as const;
  return administer(context, attempt, async (tx, server) => {
    const [key] = await tx.query<Pick<KeyRow, 'owner' | 'revoked_at'>>(
      'SELECT t.id AS owner, k.revoked_at FROM api_keys k JOIN tenants t ON t.tenant = k.tenant WHERE k.id = $1',
      attempt.target,
    );
    if (!key || (context.tenant !== SERVER && context.tenant !== key.owner)) {
      throw new StoreError('unknown-key', 'No key has this id.');
    }
    const owner = await tx.lock(key.owner);
    const entry = { ...attempt, actor: context.actor, status: 204 };
    const { at } = server.record(entry);
    if (owner !== server) owner.record(entry);
    if (key.revoked_at === null) appendToJournal(server, { kind: 'revocation', key: id, revokedAt: at });
    // Without its hash the key matches no token, even if someone clears the time in the database.
    tx.defer(setRevoked, { id, revoked_at: key.revoked_at ?? at, hash: Buffer.alloc(0) });
  });
}

/** One tenant's keys, or else every key, oldest first. */
export async function listKeys(context: TenantContext, tenantId?: string): Promise<KeyInfo[]> {
  const attempt = aboutTenant('key_list', tenantId ?? '');
  const keys: [seq: number, KeyInfo][] = [];
  try {
    if (tenantId === SERVER) throw unknownTenant();
    const owners = tenantId === undefined ? (await activeTenants(context.driver)).map(({ id }) => id) : [tenantId];
    for (const owner of tenantId === undefined ? [SERVER, ...owners] : owners) {
      const { tenant, rows } = await withKeys<Omit<KeyRow, 'owner'> & { seq: number }>(
        { ...context, tenant: owner },
        'SELECT * FROM api_keys WHERE tenant = $1',
        [],
      );
      for (const row of rows) {
        keys.push([
          row.seq,
          {
            created_at: formatTime(row.created_at),
            expires_at: formatOptionalTime(row.expires_at),
            id: row.id,
            label: tenant.unwrapText(row.label, labelPurpose(row.id)),
            last_used_at: formatOptionalTime(row.last_used_at),
            revoked_at: formatOptionalTime(row.revoked_at),
            scopes: scopesOf(row),
            tenant: owner === SERVER ? null : owner,
          },
        ]);
      }
    }
  } catch (error) {
    return recordRefusal(context, attempt, error);
  }
  const logs = [...new Set([SERVER, context.tenant])];
  await Promise.all(logs.map((tenant) => record({ ...context, tenant }, { ...attempt, status: 200 })));
  return keys.sort(([a], [b]) => a - b).map(([, key]) => key);
}
