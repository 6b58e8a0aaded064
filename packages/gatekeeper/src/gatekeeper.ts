import {
  type ArchonNode,
  checkOperation,
  type DidEvent,
  didSuffix,
  fileCid,
  jsonCid,
  type Resolution,
  type ResolveOptions,
  type Where,
} from '@strongroom/did-cid';
import { checkHistory } from './authority.ts';
import { checkBlobSize, loadBlob, storeBlob } from './blobs.ts';
import { Database, type Sql } from './database.ts';
import { type ProcessCounts, processEvents, type QueueCounts, queueEvents } from './import.ts';
import { allDids, eraseExpired, eventsOf } from './log.ts';
import { query, search } from './query.ts';
import { Relay } from './relay.ts';
import { resolve } from './resolve.ts';
import { countDids } from './status.ts';
import { REGISTRIES, submit } from './submit.ts';

const COLLECTION_INTERVAL_MS = 15 * 60_000;

interface GatekeeperOptions {
  /** Made by the first write. `:memory:` keeps nothing. */
  dataDir: string;
  /** What the node gives as its version. */
  version?: string;
  now?: () => Date;
  /** Whether to erase DIDs whose `validUntil` has passed. On by default; a replay of old data needs it off. */
  collectExpired?: boolean;
  readOnly?: boolean;
}

/**
 * An Archon node for one machine. It confirms `local` and `hyperswarm` operations itself and publishes nothing.
 *
 * @example
 * const node = new Gatekeeper({ dataDir: './node' });
 * const { didDocument } = await node.resolve(await node.submit(operation));
 */
export class Gatekeeper implements ArchonNode {
  readonly relay: Relay;
  readonly #options: GatekeeperOptions;
  readonly #database: Database;
  readonly #now: () => Date;
  readonly #startedAt = performance.now();
  #nextCollection = 0;

  constructor(options: GatekeeperOptions) {
    this.#options = options;
    this.#database = new Database(options.dataDir, options.readOnly ?? false);
    this.#now = options.now ?? (() => new Date());
    this.relay = new Relay(this.#database, this.#now);
  }

  async version() {
    return { version: this.#options.version ?? 'unknown', commit: 'unknown' };
  }

  async status() {
    const uptimeSeconds = Math.floor((performance.now() - this.#startedAt) / 1000);
    return { uptimeSeconds, dids: this.#database.read(countDids), memoryUsage: process.memoryUsage() };
  }

  async registries(): Promise<string[]> {
    return [...REGISTRIES];
  }

  /** Neither registry has blocks. */
  async latestBlock(): Promise<null> {
    return null;
  }

  async submit(operation: unknown): Promise<string> {
    checkOperation(operation);
    this.#collectIfDue();
    return this.#database.write((sql) => submit(sql, operation, this.#now()));
  }

  async resolve(did: string, options: ResolveOptions = {}): Promise<Resolution> {
    return this.#database.read((sql) => this.#resolve(sql, did, options));
  }

  async resolveMany(dids: readonly string[], options: ResolveOptions = {}): Promise<Resolution[]> {
    return this.#database.read((sql) => dids.map((did) => this.#resolve(sql, did, options)));
  }

  /** Every DID, oldest first. */
  async dids(): Promise<string[]> {
    return this.#database.read(allDids);
  }

  async query(where: Where): Promise<string[]> {
    return this.#database.read((sql) => query(sql, where));
  }

  async search(text: string): Promise<string[]> {
    return this.#database.read((sql) => search(sql, text));
  }

  async putBlob(bytes: Uint8Array): Promise<string> {
    checkBlobSize(bytes);
    const cid = await fileCid(bytes);
    this.#database.write((sql) => storeBlob(sql, cid, bytes));
    return cid;
  }

  /** Stores a value as a JSON block, which `getBlob` reads back as text. */
  async putJson(value: unknown): Promise<string> {
    const text = JSON.stringify(value);
    const cid = jsonCid(text);
    this.#database.write((sql) => storeBlob(sql, cid, Buffer.from(text)));
    return cid;
  }

  async getBlob(cid: string): Promise<Uint8Array> {
    return this.#database.read((sql) => loadBlob(sql, cid));
  }

  /** The history of each DID given, or of all. An unknown DID has an empty one. */
  async exportDids(dids?: readonly string[]): Promise<DidEvent[][]> {
    return this.#database.read((sql) => (dids ?? allDids(sql)).map((did) => eventsOf(sql, didSuffix(did))));
  }

  /** Queues exported histories for `processEvents`. */
  async importDids(histories: readonly (readonly unknown[])[]): Promise<QueueCounts> {
    return this.#database.write((sql) => queueEvents(sql, histories.flat()));
  }

  async processEvents(): Promise<ProcessCounts> {
    return this.#database.write(processEvents);
  }

  close(): void {
    this.#database.close();
  }

  #resolve(sql: Sql, did: string, options: ResolveOptions): Resolution {
    const resolution = resolve(sql, did, options);
    if (resolution.didResolutionMetadata.error) return resolution;
    if (options.verify) checkHistory(sql, did, Number(resolution.didDocumentMetadata.versionSequence));
    resolution.didResolutionMetadata.retrieved = this.#now().toISOString();
    return resolution;
  }

  /** Expired DIDs are erased only during a write, so that reads never change the database. */
  #collectIfDue(): void {
    const now = this.#now();
    if (this.#options.collectExpired === false || now.getTime() < this.#nextCollection) return;
    this.#database.write((sql) => eraseExpired(sql, now));
    this.#nextCollection = now.getTime() + COLLECTION_INTERVAL_MS;
  }
}
