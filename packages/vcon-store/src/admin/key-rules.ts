import { createHmac } from 'node:crypto';
import type { Tenant } from '../crypto/tenant.ts';
import { StoreError } from '../errors.ts';
import { DAY, floorTo, type Micros, SECOND } from '../time.ts';

/** In the order in which they are always listed. None implies another. */
export const TENANT_SCOPES = ['write', 'read', 'delete', 'legal', 'audit', 'tenant_admin'] as const;
export type Scope = (typeof TENANT_SCOPES)[number] | 'admin';

export interface KeyRequest {
  label: string;
  /** 1 to 365. Without it a key never expires, unless the store forbids that: then it lasts 90 days. */
  expiresInDays?: number | undefined;
  noExpiry?: boolean | undefined;
}

export interface KeyRow {
  id: string;
  /** The id of its tenant, from `tenants`. */
  owner: string;
  hash: Uint8Array;
  scopes: string;
  label: Uint8Array;
  created_at: Micros;
  expires_at: Micros | null;
  revoked_at: Micros | null;
  last_used_at: Micros | null;
}

export const labelPurpose = (keyId: string) => `label ${keyId}`;

export const scopesOf = (row: Pick<KeyRow, 'scopes'>) => row.scopes.split(' ') as Scope[];

/** A MAC over the token and what it permits, so that write access to the database cannot forge or widen an API key. */
export const hashToken = (
  tenant: Tenant,
  token: string,
  { scopes, expires_at }: Pick<KeyRow, 'scopes' | 'expires_at'>,
) => createHmac('sha256', tenant.tokenKey).update(`${token} ${expires_at} ${scopes}`).digest();

export function checkScopes(asked: readonly string[], allowed: readonly Scope[]): Scope[] {
  const scopes = allowed.filter((scope) => asked.includes(scope));
  if (scopes.length > 0 && scopes.length === asked.length) return scopes;
  throw new StoreError('bad-scopes', `Give one or more of these scopes, each once: ${allowed.join(', ')}.`);
}

/** How many days the key lasts, or null for ever. */
export function checkLifetime({ expiresInDays: days, noExpiry }: KeyRequest, allowNoExpiry: boolean): number | null {
  const refuse = (reason: string) => new StoreError('bad-expiry', reason);
  if (days === undefined) {
    if (noExpiry && !allowNoExpiry) throw refuse('This server makes no keys without an expiry.');
    return allowNoExpiry ? null : 90;
  }
  if (noExpiry) throw refuse('Ask for an expiry or for none, not both.');
  if (!Number.isInteger(days) || days < 1 || days > 365) throw refuse('A key expires in 1 to 365 days.');
  return days;
}

export const expiryOf = (createdAt: Micros, days: number | null) =>
  days === null ? null : floorTo(SECOND, createdAt) + days * DAY;
