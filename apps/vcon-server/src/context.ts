import type { Admin, AuditAction, AuditLog, Caller, Store, TenantStore } from '@strongroom/vcon-store';
import type { Config } from './config/server.ts';
import type { ServerLog } from './log.ts';

/** What all the requests of one process share. */
export interface Services {
  config: Config;
  store: Store;
  log: ServerLog;
}

/** What a handler is given. The three views of the store act as the principal, and stop at the signal. */
export interface Context {
  readonly services: Services;
  readonly principal: Caller;
  /** Aborts when the client leaves. Commands and webhooks have none. */
  readonly signal: AbortSignal | undefined;
  /** What this request is recorded as. */
  readonly action: AuditAction;
  /** The principal's own tenant. No argument of a request can name another. */
  readonly tenant: TenantStore;
  readonly admin: Admin;
  /** The tenant's log, or an operator's admin log. */
  readonly audit: AuditLog;
}
