import type { Tenant } from '../crypto/tenant.ts';
import { hasCode } from '../errors.ts';
import type { Objects } from '../objects/objects.ts';
import { Turns } from '../turns.ts';
import { BodyReader } from '../vcons/body.ts';
import type { BodyRow } from '../vcons/version.ts';
import { type Answer, answer, type Kind, type Question } from './questions.ts';
import { ReaderThread } from './thread.ts';

// Parsing, or searching, this much text takes a few milliseconds, which is as long as other requests should wait.
const LONG_TO_PARSE = 1024 * 1024;
const LONG_TO_SEARCH = 128 * 1024;

/** Answers questions about vCons: small ones here, and large ones on a thread, so that they hold up no other request. */
export class Reader {
  readonly #objects: Objects;
  readonly #thread: ReaderThread | undefined;
  readonly #loading = new Turns();

  constructor(objects: Objects, script: URL | undefined) {
    this.#objects = objects;
    this.#thread = script && new ReaderThread(script);
  }

  /** `textSize` is how far the bytes inflate, or may. */
  async ask<K extends Kind>(bytes: Buffer, textSize: number, ...question: Question<K>): Promise<Answer<K>> {
    return this.#thread && textSize >= LONG_TO_PARSE ? this.#thread.ask(bytes, question) : answer(bytes, question);
  }

  /**
   * For searches, which load large vCons one at a time. Undefined if the version is damaged, which must not put the
   * others out of reach.
   */
  async scan<K extends Kind>(tenant: Tenant, row: BodyRow, ...question: Question<K>): Promise<Answer<K> | undefined> {
    try {
      const body = new BodyReader(tenant, row, this.#objects);
      const thread = this.#thread;
      if (!thread || body.textSize < LONG_TO_SEARCH) return answer(await body.bytes(), question);
      return await this.#loading.take(async () => thread.ask(await body.bytes(), question));
    } catch (error) {
      if (hasCode(error, 'damaged')) return undefined;
      throw error;
    }
  }
}
