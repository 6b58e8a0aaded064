import { VconError } from '@strongroom/vcon';
import type { Piscina } from 'piscina';
import type { RequestScope } from '../memory/budget.ts';
import { FairSemaphore } from '../memory/fair-semaphore.ts';
import type { Result, Source, Task, TaskName } from './tasks.ts';
import type { Reply } from './worker.ts';

const HEAP_MEGABYTES = 512;
const IDLE_MS = 10_000;

export type Scope = RequestScope & { tenant: string };

/** Worker threads that tenants share fairly. They start when they are first needed, and end when they are idle. */
export class Workers {
  readonly #script: URL;
  readonly #count: number;
  readonly #threads: FairSemaphore;
  #pool: Promise<Piscina> | undefined;

  constructor(script: URL, count: number) {
    this.#script = script;
    this.#count = count;
    this.#threads = new FairSemaphore(count);
  }

  async run<Name extends TaskName>({ tenant, signal }: Scope, source: Source, task: Task<Name>): Promise<Result<Name>> {
    const release = await this.#threads.acquire(tenant, 1, signal);
    try {
      this.#pool ??= this.#start();
      // An abort ends the worker, and the pool starts another.
      const reply: Reply<Name> = await (await this.#pool).run({ source, task }, { signal });
      if ('fault' in reply) throw new VconError(reply.fault.code, reply.fault.message);
      return reply.result;
    } catch (error) {
      signal?.throwIfAborted();
      if (!(error instanceof Error && 'code' in error && error.code === 'ERR_WORKER_OUT_OF_MEMORY')) throw error;
      throw new VconError('too-large', `Reading this vCon would take more than ${HEAP_MEGABYTES} MiB of memory.`);
    } finally {
      release();
    }
  }

  async close(): Promise<void> {
    await (await this.#pool)?.destroy();
  }

  async #start(): Promise<Piscina> {
    const { Piscina } = await import('piscina');
    const pool = new Piscina({
      filename: this.#script.href,
      minThreads: 0,
      maxThreads: this.#count,
      idleTimeout: IDLE_MS,
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MEGABYTES },
      recordTiming: false,
    });
    // A worker that fails between tasks is replaced, and must not end the process.
    return pool.on('error', () => {});
  }
}
