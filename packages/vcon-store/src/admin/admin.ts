import { AuditLog } from '../audit/log.ts';
import { recorded } from '../audit/record.ts';
import { type Backup, backUp } from '../backup/backup.ts';
import type { TenantContext } from '../context.ts';
import type { MetadataLevel, SearchMode } from '../crypto/tenant.ts';
import type { LongJob } from '../maintenance/pace.ts';
import { type MasterRotation, rotateMasterKey } from '../maintenance/rotate-master.ts';
import { rotateTenantKey } from '../maintenance/rotate-tenant.ts';
import { defaultRetention, type RetentionChange, setDefaultRetention, setRetention } from '../retention/changes.ts';
import { purgeNow } from '../retention/purge-now.ts';
import { FALLBACK_PERIOD } from '../retention/schedule.ts';
import { findAllWaiting, type TenantWaiting, type Waiting } from '../retention/waiting.ts';
import type { KeyRequest } from './key-rules.ts';
import { createKey, type KeyInfo, listKeys, type NewKey, revokeKey, type TenantKeyRequest } from './keys.ts';
import { type RemovalOptions, removeTenant } from './removal.ts';
import { changeSetting, createTenant, listTenants, type TenantInfo } from './tenants.ts';

/** What an operator does. It cannot read a vCon. It validates ids, names, periods and scopes itself. */
export class Admin {
  /** The admin log. */
  readonly audit: AuditLog;
  readonly #context: TenantContext;

  constructor(context: TenantContext) {
    this.#context = context;
    this.audit = new AuditLog(context);
  }

  createTenant(tenant: { name: string; retention?: string | null | undefined }): Promise<{ id: string }> {
    return createTenant(this.#context, tenant.name, tenant.retention ?? null);
  }

  /** Sorted by name. */
  listTenants(): Promise<TenantInfo[]> {
    return listTenants(this.#context);
  }

  /** Null returns the tenant to the store's default. */
  setRetention(tenant: string, retention: string | null): Promise<RetentionChange<Waiting>> {
    return setRetention(this.#context, tenant, retention);
  }

  /** The period of tenants with none of their own. */
  defaultRetention(): Promise<string> {
    const read = async () => (await defaultRetention(this.#context)) ?? FALLBACK_PERIOD;
    return recorded(this.#context, { action: 'retention_read' }, read);
  }

  setDefaultRetention(period: string): Promise<RetentionChange<TenantWaiting[]>> {
    return setDefaultRetention(this.#context, period);
  }

  /** The tenants in which purges wait. */
  listWaiting(): Promise<TenantWaiting[]> {
    return recorded(this.#context, { action: 'purge_list' }, () => findAllWaiting(this.#context));
  }

  /**
   * Purges without the safety delay, for a tenant or for one vCon, whose uuid is in lower case. For the command line
   * only.
   */
  purgeNow(tenant: string, uuid?: string): Promise<{ purged: number }> {
    return purgeNow(this.#context, tenant, uuid);
  }

  setMetadata(tenant: string, level: MetadataLevel): Promise<void> {
    return changeSetting(this.#context, tenant, 'metadata', level);
  }

  setSearch(tenant: string, mode: SearchMode): Promise<void> {
    return changeSetting(this.#context, tenant, 'search', mode);
  }

  removeTenant(tenant: string, options: RemovalOptions = {}): Promise<void> {
    return removeTenant(this.#context, tenant, options);
  }

  createKey(tenant: string, request: TenantKeyRequest): Promise<NewKey> {
    return createKey(this.#context, tenant, request);
  }

  createOperatorKey(request: KeyRequest): Promise<NewKey> {
    return createKey(this.#context, null, { ...request, scopes: ['admin'] });
  }

  /** One tenant's keys, or else every key, the operators' too. Oldest first. */
  listKeys(tenant?: string): Promise<KeyInfo[]> {
    return listKeys(this.#context, tenant);
  }

  revokeKey(id: string): Promise<void> {
    return revokeKey(this.#context, id);
  }

  /** Copies the store as it is at one instant into a new directory, while servers run. */
  backup(directory: string, job: LongJob = {}): Promise<Backup> {
    return backUp(this.#context, directory, job);
  }

  /** Rewraps everything of a tenant under a new key, while servers run. Bodies are untouched. */
  rotateTenantKey(tenant: string, job: LongJob = {}): Promise<void> {
    return rotateTenantKey(this.#context, tenant, job);
  }

  /**
   * The old master key stays valid while `serversWaiting` is above 0. Repeating the call is safe, and finishes the job.
   */
  rotateMasterKey(newMasterKey: Uint8Array): Promise<MasterRotation> {
    return rotateMasterKey(this.#context, newMasterKey);
  }
}
