import { availableParallelism } from 'node:os';
import { isTooLarge, VconError, verifySignatures } from '@strongroom/vcon';
import type { Piscina } from 'piscina';
import type { RequestScope } from '../memory/budget.ts';
import { FairSemaphore } from '../memory/fair-semaphore.ts';
import type { Content } from '../vcons/body.ts';
import { ParseCache } from './cache.ts';
import {
  CONVERSATION_TASKS,
  type Result,
  runTask,
  SEARCH_TASKS,
  SIGNATURE_TASKS,
  type Source,
  type Task,
  type TaskName,
} from './tasks.ts';
import type { Reply } from './worker.ts';

/** The most text, apart from media, that a vCon may have: all of it is in memory while it is parsed. */
export const MAX_PARSED_BYTES = 64 * 2 ** 20;

// Parsing, or searching, this much text takes a few milliseconds, which is as long as other requests should wait.
const OFFLOAD_PARSING_FROM = 1024 * 1024;
const OFFLOAD_SEARCHING_FROM = 128 * 1024;

/** At least two, since one tenant may use only half of them. */
const THREADS = Math.min(Math.max(availableParallelism(), 2), 4);
const HEAP_MEGABYTES = 512;
const IDLE_MS = 10_000;

type Scope = RequestScope & { tenant: string };

type Runner = <Name extends TaskName>(source: Source, task: Task<Name>) => Promise<Result<Name>>;

/** Parses vCons: small ones on this thread, and large ones on workers, so that they hold up no other request. */
export class ParserPool {
  readonly cache = new ParseCache();
  readonly #script: URL | undefined;
  readonly #roots: readonly string[];
  readonly #threads = new FairSemaphore(THREADS);
  #workers: Promise<Piscina> | undefined;

  constructor(script: URL | undefined, signatureRoots: readonly string[] = []) {
    this.#script = script;
    this.#roots = signatureRoots;
  }

  /** Nothing is loaded until there is memory to parse it. Throws `too-large` if it would take more than a worker has. */
  async run<Name extends TaskName>(scope: Scope, content: Content, ...task: Task<Name>): Promise<Result<Name>> {
    const [name] = task;
    // Checking an EdDSA signature takes all of its payload into memory.
    const payloadBytes = (SIGNATURE_TASKS.has(name) && content.manifest?.cuts.find((cut) => cut.payload)?.size) || 0;
    const admit = (bytes: number, run: Runner) => {
      const work = async () => run(await this.#load(content, payloadBytes > 0, run), task);
      return scope.memory ? scope.memory.during(bytes + payloadBytes, work) : work();
    };
    const offload = (bytes: number) => {
      const work = () => admit(bytes, (source, task) => this.#offload(scope, source, task));
      const { version } = content;
      return version && CONVERSATION_TASKS.has(name) ? this.cache.unlessTooLarge(version, work) : work();
    };

    if (!this.#script) return admit(content.parsedSize, runTask);
    const offloadFrom = SEARCH_TASKS.has(name) ? OFFLOAD_SEARCHING_FROM : OFFLOAD_PARSING_FROM;
    if (content.parsedSize >= offloadFrom) return offload(content.parsedSize);
    try {
      return await admit(content.parsedSize, (source, task) =>
        runTask({ ...source, maxInflatedBytes: offloadFrom }, task),
      );
    } catch (error) {
      // A short signed payload may be gzip, and prove large only once it is opened.
      if (isTooLarge(error)) return offload(MAX_PARSED_BYTES);
      throw error;
    }
  }

  async close(): Promise<void> {
    await (await this.#workers)?.destroy();
  }

  /** A worker cannot read a payload that was cut out, so its signatures are checked here, as it streams past. */
  async #load(content: Content, checksPayload: boolean, run: Runner): Promise<Source> {
    const source: Source = { input: await content.load(), roots: this.#roots };
    if (!checksPayload) return source;
    const signed = await run(source, ['signatures']);
    return { ...source, checks: await verifySignatures(signed, this.#roots, content.media) };
  }

  async #offload<Name extends TaskName>({ tenant, signal }: Scope, source: Source, task: Task<Name>) {
    const release = await this.#threads.acquire(tenant, 1, signal);
    try {
      this.#workers ??= this.#start();
      // An abort ends the worker, and the pool starts another.
      const reply: Reply<Name> = await (await this.#workers).run({ source, task }, { signal });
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

  async #start(): Promise<Piscina> {
    const { Piscina } = await import('piscina');
    const workers = new Piscina({
      filename: this.#script?.href,
      minThreads: 0,
      maxThreads: THREADS,
      idleTimeout: IDLE_MS,
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MEGABYTES },
      recordTiming: false,
    });
    // A worker that fails between tasks is replaced, and must not end the process.
    return workers.on('error', () => {});
  }
}
