import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Tenant } from '../crypto/tenant.ts';
import { hasCode } from '../errors.ts';
import type { Objects } from '../objects/objects.ts';
import { Turns } from '../turns.ts';
import { BodyReader } from '../vcons/body.ts';
import type { BodyRow } from '../vcons/version.ts';
import { type Answer, answer, type Kind, type Question } from './questions.ts';

/** Reading this much text takes a few milliseconds, which is as long as other requests should wait. */
const LARGE_BYTES = 128 * 1024;
const IDLE_MS = 10_000;

/** Reads stored vCons for scans. Large ones are loaded one at a time, and read on a thread that ends when idle. */
export class Reader {
  readonly #objects: Objects;
  readonly #script: URL | undefined;
  readonly #large = new Turns();
  #thread: Worker | undefined;
  #idling: NodeJS.Timeout | undefined;

  constructor(objects: Objects, script: URL | undefined) {
    this.#objects = objects;
    this.#script = script;
  }

  /** Undefined if the version is damaged, which must not put the others out of reach. */
  async ask<K extends Kind>(tenant: Tenant, row: BodyRow, question: Question<K>): Promise<Answer<K> | undefined> {
    try {
      const body = new BodyReader(tenant, row, this.#objects);
      const script = this.#script;
      if (!script || body.textSize < LARGE_BYTES) return answer(question, await body.bytes());
      return await this.#large.take(async () => this.#askThread(script, question, await body.bytes()));
    } catch (error) {
      if (hasCode(error, 'damaged')) return undefined;
      throw error;
    }
  }

  async #askThread<K extends Kind>(script: URL, question: Question<K>, bytes: Buffer): Promise<Answer<K>> {
    clearTimeout(this.#idling);
    const thread = this.#thread ?? new Worker(script);
    // A thread that fails is not kept, so the next question starts another.
    this.#thread = undefined;
    thread.ref();
    thread.postMessage({ question, bytes });
    const [answered] = await once(thread, 'message');
    thread.unref();
    this.#thread = thread;
    this.#idling = setTimeout(() => {
      this.#thread = undefined;
      void thread.terminate();
    }, IDLE_MS).unref();
    return answered;
  }
}
