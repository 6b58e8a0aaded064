import { hash } from 'node:crypto';
import { Refusal } from './errors.ts';

export type UpdateListener = (uri: string) => void;

const MAX_SUBSCRIPTIONS = 256;

/** A digest, so that a client cannot fill the memory with long URIs. */
const keyOf = (uri: string) => hash('sha256', uri, 'base64');

/** One client's resource subscriptions. */
export class Subscriber {
  readonly #keys = new Set<string>();
  readonly #listeners: Set<UpdateListener>;
  readonly #listener: UpdateListener;

  constructor(listeners: Set<UpdateListener>, notify: UpdateListener) {
    this.#listeners = listeners;
    this.#listener = (uri) => this.#keys.has(keyOf(uri)) && notify(uri);
  }

  checkLimit(uris: readonly string[]): void {
    if (this.#keys.size + uris.length <= MAX_SUBSCRIPTIONS) return;
    throw new Refusal('invalid-arguments', `A client may subscribe to at most ${MAX_SUBSCRIPTIONS} resources.`);
  }

  add(uris: readonly string[]): void {
    this.checkLimit(uris);
    for (const uri of uris) this.#keys.add(keyOf(uri));
    this.#listeners.add(this.#listener);
  }

  delete(uri: string): void {
    this.#keys.delete(keyOf(uri));
  }

  close(): void {
    this.#listeners.delete(this.#listener);
  }
}
