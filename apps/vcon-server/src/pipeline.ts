import {
  type AuditAction,
  type Caller,
  DOWNLOAD_MEMORY_BYTES,
  type RequestScope,
  SMALL_BYTES,
  StoreError,
  UPLOAD_MEMORY_BYTES,
} from '@strongroom/vcon-store';
import { targetOf } from './audit-target.ts';
import { type ByteStream, readUpTo, resume } from './byte-stream.ts';
import type { Context, Services } from './context.ts';
import { explain } from './log.ts';
import type { Operation } from './operations/operation.ts';
import { Problem, problemOf, tooLarge } from './problems.ts';

/** A JSON body is in memory as bytes, as text, as values, and as the bytes of a vCon among them. */
const JSON_COPIES = 4;

/** What HTTP, MCP or the command line brings to one run of an operation. */
export interface Adapter<Output> {
  /** The path's parameters or the arguments, unchecked. A refusal's target is taken from them. */
  names: Record<string, unknown>;
  decode(): unknown;
  encode(result: unknown): Output | Promise<Output>;
}

/**
 * One request or command on its way through the pipeline, which checks its scope, admits its memory, runs the handler
 * and records refusals. Handlers see it only as a `Context`.
 */
export class Call implements Context {
  readonly services: Services;
  readonly principal: Caller;
  readonly action: AuditAction;
  readonly #scope: RequestScope;
  #recorded: unknown;

  constructor(services: Services, principal: Caller, action: AuditAction, scope: RequestScope = {}) {
    this.services = services;
    this.principal = principal;
    this.action = action;
    this.#scope = scope;
  }

  get signal() {
    return this.#scope.signal;
  }

  get tenant() {
    const { tenant, id } = this.principal;
    if (tenant === null) throw new Problem('forbidden', "An operator's key belongs to no tenant.");
    return this.services.store.tenant(tenant, id, this.#scope);
  }

  get admin() {
    if (this.principal.tenant !== null) throw new Problem('forbidden', "This needs an operator's key.");
    return this.services.store.admin(this.principal.id, this.#scope);
  }

  get audit() {
    return this.services.store.log(this.principal.tenant, this.principal.id, this.#scope);
  }

  /** The same request, for a step that is recorded under another action. */
  doing(action: AuditAction): Call {
    return new Call(this.services, this.principal, action, this.#scope);
  }

  /** Whatever this throws is on record. */
  async run<Output>({ scope, counted, run }: Operation, adapter: Adapter<Output>): Promise<Output> {
    try {
      if (scope && !this.principal.scopes.includes(scope)) {
        throw new Problem('forbidden', `This needs the ${scope} scope.`);
      }
      return await adapter.encode(await run(await adapter.decode(), this));
    } catch (error) {
      // What a tenant's administrator attempts is on the operator's record too.
      const inAdminLog = scope === 'tenant_admin' && this.principal.scopes.includes(scope);
      await this.recordFailure(error, adapter.names, { counted, inAdminLog });
      throw error;
    }
  }

  /**
   * Puts a failure on record once, unless the store has. `counted` is for failures that can come in floods. Throws
   * `audit-failed` if the record cannot be written.
   */
  async recordFailure(error: unknown, names: Record<string, unknown>, { counted = false, inAdminLog = false } = {}) {
    if (error === this.#recorded) return;
    this.#recorded = error;
    const { action, principal } = this;
    const { store, log } = this.services;
    const { status, code } = problemOf(error);
    if (status >= 500 && code !== 'at-capacity') log.error('failed', { action, error: explain(error) });
    if (error instanceof StoreError) return;
    try {
      for (const tenant of inAdminLog ? [principal.tenant, null] : [principal.tenant]) {
        // Without the signal, so that leaving does not keep a client off the record.
        const audit = store.log(tenant, principal.id);
        await (counted ? audit.count({ action, status }) : audit.record({ action, status, target: targetOf(names) }));
      }
    } catch (cause) {
      log.error('not recorded', { action, status, error: explain(cause) });
      throw new Problem('audit-failed', undefined, { cause });
    }
  }

  /**
   * Takes a body in. Memory is reserved only once more than a small body has arrived, so a request head holds none.
   * If `streams` accepts the start of a large one, that start comes back as `body` and all of it as `stream`.
   * Otherwise it is read whole, up to `maxWhole` bytes.
   */
  async receive({ size, chunks }: ByteStream, maxWhole: number, streams?: (start: Buffer) => boolean) {
    const start = await readUpTo(chunks, SMALL_BYTES);
    if (start.length <= SMALL_BYTES) return { body: start };
    if (streams?.(start)) {
      await this.#scope.memory?.stream(Math.min(size, UPLOAD_MEMORY_BYTES));
      return { body: start, stream: resume(start, chunks) };
    }
    await this.reserveWhole(Math.min(size, maxWhole) * JSON_COPIES);
    const body = await readUpTo(resume(start, chunks), maxWhole);
    if (body.length > maxWhole) throw tooLarge(maxWhole);
    return { body };
  }

  /** Waits until this much can stay in memory while the client sends or reads. */
  reserveWhole(bytes: number): Promise<void> | undefined {
    return this.#scope.memory?.buffer(bytes);
  }

  /** Admits a streamed answer and fetches its first chunk, so that a failure can still be answered as a problem. */
  async startSending({ size, chunks }: ByteStream): Promise<ByteStream> {
    await this.#scope.memory?.stream(Math.min(size, DOWNLOAD_MEMORY_BYTES));
    return { size, chunks: resume(await readUpTo(chunks, 0), chunks) };
  }
}
