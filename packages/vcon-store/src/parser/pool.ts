import { availableParallelism } from 'node:os';
import { isTooLarge, verifySignatures } from '@strongroom/vcon';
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
import { type Scope, Workers } from './workers.ts';

/** The most text, apart from media, that a vCon may have: all of it is in memory while it is parsed. */
export const MAX_PARSED_BYTES = 64 * 2 ** 20;

// Parsing, or searching, this much text takes a few milliseconds, which is as long as other requests should wait.
const OFFLOAD_PARSING_FROM = 1024 * 1024;
const OFFLOAD_SEARCHING_FROM = 128 * 1024;

/** At least two, since one tenant may use only half of them. */
const THREADS = Math.min(Math.max(availableParallelism(), 2), 4);
/**
 * Parsed JSON can take twenty times the memory of its text, and a worker keeps the heap that it has grown. So all texts
 * from this size up go to one worker, and only that one grows large.
 */
const HUGE_FROM = 2 * 2 ** 20;

type Runner = <Name extends TaskName>(source: Source, task: Task<Name>) => Promise<Result<Name>>;

/** Parses vCons: small ones on this thread, and large ones on workers, so that they hold up no other request. */
export class ParserPool {
  readonly cache = new ParseCache();
  readonly #roots: readonly string[];
  readonly #workers: { usual: Workers; huge: Workers } | undefined;

  constructor(script: URL | undefined, signatureRoots: readonly string[] = []) {
    this.#workers = script && { usual: new Workers(script, THREADS), huge: new Workers(script, 1) };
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
    if (!this.#workers) return admit(content.parsedSize, runTask);

    const { parsedSize, version } = content;
    const { usual, huge } = this.#workers;
    // A short signed payload may be gzip, and prove large only once it is opened.
    const tryWithin = (maxInflatedBytes: number, bytes: number, run: Runner, otherwise: () => Promise<Result<Name>>) =>
      admit(bytes, (source, task) => run({ ...source, maxInflatedBytes }, task)).catch((error) => {
        if (isTooLarge(error)) return otherwise();
        throw error;
      });
    const onHuge = (bytes: number) => admit(bytes, (source, task) => huge.run(scope, source, task));
    const onUsual = (bytes: number) =>
      tryWithin(
        HUGE_FROM,
        bytes,
        (source, task) => usual.run(scope, source, task),
        () => onHuge(MAX_PARSED_BYTES),
      );
    const offload = (bytes: number) => {
      const work = () => (parsedSize < HUGE_FROM ? onUsual(bytes) : onHuge(bytes));
      return version && CONVERSATION_TASKS.has(name) ? this.cache.unlessTooLarge(version, work) : work();
    };

    const offloadFrom = SEARCH_TASKS.has(name) ? OFFLOAD_SEARCHING_FROM : OFFLOAD_PARSING_FROM;
    if (parsedSize >= offloadFrom) return offload(parsedSize);
    return tryWithin(offloadFrom, parsedSize, runTask, () => offload(HUGE_FROM));
  }

  async close(): Promise<void> {
    await Promise.all([this.#workers?.usual.close(), this.#workers?.huge.close()]);
  }

  /** A worker cannot read a payload that was cut out, so its signatures are checked here, as it streams past. */
  async #load(content: Content, checksPayload: boolean, run: Runner): Promise<Source> {
    const source: Source = { input: await content.load(), roots: this.#roots };
    if (!checksPayload) return source;
    const signed = await run(source, ['signatures']);
    return { ...source, checks: await verifySignatures(signed, this.#roots, content.media) };
  }
}
