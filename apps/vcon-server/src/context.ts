import type { Logger } from '@strongroom/mcp-core';
import type { AuditAction } from '@strongroom/vcon-store';
import {
  type Admin,
  type AuditLog,
  type Caller,
  type Store,
  StoreError,
  type TenantStore,
} from '@strongroom/vcon-store';
import type { Config } from './config/server.ts';
import type { Claim } from './http/room.ts';
import { explain } from './log.ts';
import { Problem, problemOf } from './problems.ts';

/** What all the requests of one process share. */
export interface Services {
  config: Config;
  store: Store;
  log: Logger;
}

/** One caller's view of the store, for one request or command. */
export class Context {
  readonly services: Services;
  readonly caller: Caller;
  /** What this request is recorded as. */
  readonly action: AuditAction;
  /** A request's hold on the memory for large bodies. A command has none. */
  readonly claim: Claim | undefined;

  constructor(services: Services, caller: Caller, action: AuditAction, claim?: Claim) {
    this.services = services;
    this.caller = caller;
    this.action = action;
    this.claim = claim;
  }

  /** The caller's own tenant. No argument of a request can name another. */
  get tenant(): TenantStore {
    if (this.caller.tenant === null) throw new Problem('forbidden', "An operator's key belongs to no tenant.");
    return this.services.store.tenant(this.caller.tenant, this.caller.id);
  }

  get admin(): Admin {
    if (this.caller.tenant !== null) throw new Problem('forbidden', "This needs an operator's key.");
    return this.services.store.admin(this.caller.id);
  }

  /** The tenant's log, or an operator's admin log. */
  get audit(): AuditLog {
    return this.services.store.log(this.caller.tenant, this.caller.id);
  }

  /** The same caller, doing something that is recorded under another action. */
  doing(action: AuditAction): Context {
    return new Context(this.services, this.caller, action, this.claim);
  }

  /**
   * Puts a failure on record, unless the store, which records its own, has done so. `counted` is for failures that
   * can come in floods. Throws `audit-failed` if the record cannot be written.
   */
  async recordFailure(
    error: unknown,
    { counted = false, target }: { counted?: boolean; target?: string | undefined } = {},
  ): Promise<void> {
    const { action, audit } = this;
    const { status, code } = problemOf(error);
    if (status >= 500 && code !== 'at-capacity') this.services.log.error('failed', { action, error: explain(error) });
    if (error instanceof StoreError) return;
    try {
      await (counted ? audit.count({ action, status }) : audit.record({ action, status, target }));
    } catch (cause) {
      this.services.log.error('not recorded', { action, status, error: explain(cause) });
      throw new Problem('audit-failed', undefined, { cause });
    }
  }
}
