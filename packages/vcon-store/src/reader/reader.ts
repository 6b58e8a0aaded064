import { VconError } from '@strongroom/vcon';
import type { Tenant } from '../crypto/tenant.ts';
import { hasCode } from '../errors.ts';
import { Mutex } from '../mutex.ts';
import type { Objects } from '../objects/objects.ts';
import { BodyReader } from '../vcons/body.ts';
import type { BodyRow } from '../vcons/version.ts';
import { type Answer, answer, type Kind, type Question } from './questions.ts';
import { ReaderThread } from './thread.ts';

// Parsing, or searching, this much text takes a few milliseconds, which is as long as other requests should wait.
const LONG_TO_PARSE = 1024 * 1024;
const LONG_TO_SEARCH = 128 * 1024;

/** Answers questions about vCons: small ones here, and large ones on a thread, so that they hold up no other request. */
export class Reader {
  readonly #roots: readonly string[];
  readonly #objects: Objects;
  readonly #thread: ReaderThread | undefined;
  readonly #loading = new Mutex();

  constructor(objects: Objects, script: URL | undefined, signatureRoots: readonly string[] = []) {
    this.#roots = signatureRoots;
    this.#objects = objects;
    this.#thread = script && new ReaderThread(script, signatureRoots);
  }

  ask<K extends Kind>(bytes: Buffer, ...question: Question<K>): Promise<Answer<K>> {
    return this.#answer(bytes, question, LONG_TO_PARSE);
  }

  /**
   * For searches, which load large vCons one at a time. Undefined if the version is damaged, which must not put the
   * others out of reach.
   */
  async scan<K extends Kind>(tenant: Tenant, row: BodyRow, ...question: Question<K>): Promise<Answer<K> | undefined> {
    try {
      const body = new BodyReader(tenant, row, this.#objects);
      const read = async () => this.#answer(await body.bytes(), question, LONG_TO_SEARCH);
      return await (body.textSize < LONG_TO_SEARCH ? read() : this.#loading.run(read));
    } catch (error) {
      if (hasCode(error, 'damaged')) return undefined;
      throw error;
    }
  }

  /** Any layer of a vCon may be gzip, so a few bytes can prove `long` only once they are opened. */
  async #answer<K extends Kind>(bytes: Buffer, question: Question<K>, long: number): Promise<Answer<K>> {
    if (!this.#thread) return answer(bytes, question, this.#roots);
    try {
      if (bytes.length < long) return await answer(bytes, question, this.#roots, long);
    } catch (error) {
      if (!(error instanceof VconError && error.code === 'too-large')) throw error;
    }
    return this.#thread.ask(bytes, question);
  }
}
