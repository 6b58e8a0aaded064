import { setFlagsFromString } from 'node:v8';
import type { Config } from '../config/server.ts';
import { Problem } from '../problems.ts';
import { Quota, type Ticket } from './quota.ts';

/** A body up to this size never waits. The limit on connections bounds their total. */
export const SMALL_BYTES = 128 * 1024;
/** Parsing and sealing take several times a body's size, and on one thread more of it at once is no faster. */
const WORKING_BYTES = 32 * 2 ** 20;

const HEAVY_BYTES = 2 ** 20;

let heapIsTight = false;

/**
 * On a large machine V8 lets the heap quadruple between collections, and parsed vCons would pile up as garbage.
 * Collecting sooner slows small requests, so it starts with the first heavy one.
 */
function tightenHeap(): void {
  if (!heapIsTight) setFlagsFromString('--heap-growing-percent=50');
  heapIsTight = true;
}

/** The memory that one server has for large bodies. */
export class Room {
  /** For bodies on their way in or out, at a pace that the client sets. */
  readonly transfers: Quota;
  /** For bodies being worked on, at the server's own pace. */
  readonly work = new Quota(WORKING_BYTES);
  /** For vCons that prove far larger than their request. It is taken last, so its holders wait for nothing. */
  readonly opened = new Quota(WORKING_BYTES);
  /** The most of the transfers that one tenant gets, so that its slow clients hold up only its own large bodies. */
  readonly shareBytes: number;
  readonly patienceSeconds: number;
  /** Requests that are queued. */
  waiting = 0;
  readonly #shares = new Map<string | null, Quota>();

  constructor({ in_flight, timeouts }: Config['limits']) {
    this.transfers = new Quota(in_flight);
    this.patienceSeconds = timeouts.read;
    this.shareBytes = Math.ceil(in_flight / 2);
  }

  shareOf(tenant: string | null): Quota {
    const share = this.#shares.get(tenant) ?? new Quota(this.shareBytes);
    this.#shares.set(tenant, share);
    return share;
  }
}

/** What one request holds of the room. A wait ends in `at-capacity` if it lasts too long. */
export class Claim {
  readonly #room: Room;
  readonly #tenant: string | null;
  readonly #transfer: Ticket[] = [];
  readonly #work: Ticket[] = [];
  readonly #opened: Ticket[] = [];

  constructor(room: Room, tenant: string | null) {
    this.#room = room;
    this.#tenant = tenant;
  }

  get isTransferring(): boolean {
    return this.#transfer.length > 0;
  }

  transfer(bytes: number): Promise<void> | undefined {
    if (bytes <= SMALL_BYTES) return undefined;
    const room = this.#room;
    return this.#take(Math.min(bytes, room.shareBytes), [room.shareOf(this.#tenant), room.transfers], this.#transfer);
  }

  work(bytes: number): Promise<void> | undefined {
    return bytes <= SMALL_BYTES ? undefined : this.#take(bytes, [this.#room.work], this.#work);
  }

  open(bytes: number): Promise<void> | undefined {
    return bytes <= SMALL_BYTES ? undefined : this.#take(bytes, [this.#room.opened], this.#opened);
  }

  endTransfer(): void {
    releaseAll(this.#transfer);
  }

  endWork(): void {
    releaseAll(this.#work);
    releaseAll(this.#opened);
  }

  async #take(bytes: number, quotas: Quota[], held: Ticket[]): Promise<void> {
    if (bytes > HEAVY_BYTES) tightenHeap();
    // Two requests that each kept what they had while waiting for more could wait for each other.
    releaseAll(held);
    const room = this.#room;
    let timer: NodeJS.Timeout | undefined;
    const impatience = new Promise<never>((_, reject) => {
      const refuse = () =>
        reject(new Problem('at-capacity', 'Too many large bodies are under way. Try again shortly.'));
      timer = setTimeout(refuse, room.patienceSeconds * 1000);
    });
    room.waiting += 1;
    try {
      for (const quota of quotas) {
        const ticket = quota.take(bytes);
        held.push(ticket);
        await Promise.race([ticket.turn, impatience]);
        // The request ended while it waited.
        if (!held.includes(ticket)) return;
      }
    } finally {
      room.waiting -= 1;
      clearTimeout(timer);
    }
  }
}

function releaseAll(tickets: Ticket[]): void {
  for (const ticket of tickets.splice(0)) ticket.release();
}
