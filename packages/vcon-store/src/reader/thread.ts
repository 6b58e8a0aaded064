import { once } from 'node:events';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { VconError } from '@strongroom/vcon';
import { asBuffer } from '../crypto/seal.ts';
import { Mutex } from '../mutex.ts';
import { type Answer, answer, type Kind, type Question } from './questions.ts';

const IDLE_MS = 10_000;

/** An error loses its class and its code between threads, so a vCon's fault travels as data. */
type Reply<K extends Kind> = { answer: Answer<K> } | { fault: Pick<VconError, 'code' | 'message'> };

/** Makes this worker thread the one that `StoreOptions.readerThread` names. */
export function serveAsReader(): void {
  parentPort?.on('message', async ({ bytes, question }: { bytes: Uint8Array; question: Question<Kind> }) => {
    parentPort?.postMessage(await replyTo(asBuffer(bytes), question));
  });
}

async function replyTo<K extends Kind>(bytes: Buffer, question: Question<K>): Promise<Reply<K>> {
  try {
    return { answer: await answer(bytes, question, workerData.roots) };
  } catch (error) {
    if (error instanceof VconError) return { fault: { code: error.code, message: error.message } };
    throw error;
  }
}

/** A worker that answers one question at a time. It starts when needed and ends when idle. */
export class ReaderThread {
  readonly #script: URL;
  readonly #roots: readonly string[];
  readonly #mutex = new Mutex();
  #worker: Worker | undefined;
  #idling: NodeJS.Timeout | undefined;

  constructor(script: URL, roots: readonly string[]) {
    this.#roots = roots;
    this.#script = script;
  }

  async ask<K extends Kind>(bytes: Buffer, question: Question<K>): Promise<Answer<K>> {
    const reply = await this.#mutex.run(() => this.#exchange(bytes, question));
    if ('fault' in reply) throw new VconError(reply.fault.code, reply.fault.message);
    return reply.answer;
  }

  async #exchange<K extends Kind>(bytes: Buffer, question: Question<K>): Promise<Reply<K>> {
    clearTimeout(this.#idling);
    const worker = this.#worker ?? new Worker(this.#script, { workerData: { roots: this.#roots } });
    // A worker that fails is not kept, so the next question starts another.
    this.#worker = undefined;
    worker.ref();
    // Cloning a view would copy all of the memory that it lies in.
    const copy = new Uint8Array(bytes);
    worker.postMessage({ bytes: copy, question }, [copy.buffer]);
    const [reply] = await once(worker, 'message');
    worker.unref();
    this.#worker = worker;
    this.#idling = setTimeout(() => {
      this.#worker = undefined;
      void worker.terminate();
    }, IDLE_MS).unref();
    return reply;
  }
}
