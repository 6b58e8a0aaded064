import {
  type ArchonNode,
  type BlobKind,
  type Block,
  type DidEvent,
  invalidOperation,
  isCid,
  isForeignDid,
  isJsonObject,
  isValidDid,
  MAX_BLOB_BYTES,
  NodeError,
  type Operation,
  type Resolution,
  type ResolveOptions,
  type Where,
} from '@strongroom/did-cid';
import pMap from 'p-map';
import { NetworkError } from '../errors.ts';
import type { Gateway, GatewayRequest } from './gateway.ts';
import type { HttpReply } from './http.ts';

/** At 64 KB for the largest document, a batch stays well inside the cap on an answer. */
const BATCH = 250;
const HISTORY_BATCH = 100;
const PARALLEL_REQUESTS = 8;
/** Ten megabytes need longer than a document does. */
const BLOB_TIMEOUT_FACTOR = 3;
const CONTENT_TYPES = { data: 'application/octet-stream', text: 'text/plain' };

/** An Archon Gatekeeper or Drawbridge, over HTTP. */
export class HttpNode implements ArchonNode {
  readonly #gateway: Gateway;

  constructor(gateway: Gateway) {
    this.#gateway = gateway;
  }

  async version() {
    const isVersion = (value: unknown): value is { version: string; commit: string } =>
      isJsonObject(value) && 'version' in value;
    return this.#expect(await this.#send('/version'), isVersion);
  }

  async status() {
    return this.#expect(await this.#send('/status'), isJsonObject);
  }

  async registries() {
    return this.#expect(await this.#send('/registries'), isStrings);
  }

  async submit(operation: Operation): Promise<string> {
    const reply = await this.#send('/did', { method: 'POST', json: operation });
    if (!reply.ok) throw refusalIn(reply) ?? this.#gateway.failure(reply);
    if (operation.type === 'create') return this.#expect(reply, isValidDid);
    const accepted = this.#expect(reply, (value) => typeof value === 'boolean');
    if (!accepted) throw invalidOperation('proof', 'the node refused the signature');
    return operation.did;
  }

  async resolve(did: string, options: ResolveOptions = {}): Promise<Resolution> {
    const given = Object.entries(options).filter(([, value]) => value);
    const query = new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)]));
    const reply = await this.#send(`/did/${segment(did)}${query.size ? `?${query}` : ''}`);
    if (options.verify && reply.status === 404) {
      throw new NodeError('invalid_operation', `The history of ${did} fails verification (${reply.errorMessage})`);
    }
    if (options.verify && reply.status === 502) {
      throw this.#gateway.failure(reply, `Either the history of ${did} fails verification, or the node is in trouble`);
    }
    return this.#expect(reply, isResolution);
  }

  async resolveMany(dids: readonly string[], options: Pick<ResolveOptions, 'confirm' | 'verify'> = {}) {
    const found = await inBatches(dids, BATCH, (batch) => this.#resolveBatch(batch, options));
    if (found.every((result) => result !== undefined)) return found;
    return pMap(dids, (did, index) => found[index] ?? this.resolve(did, options), { concurrency: PARALLEL_REQUESTS });
  }

  /** Leaves a gap for each DID that must be asked about alone. */
  async #resolveBatch(dids: string[], options: ResolveOptions): Promise<(Resolution | undefined)[]> {
    const reply = await this.#send('/dids', { method: 'POST', safe: true, json: { dids, resolve: true, ...options } });
    // A Drawbridge may charge for this route while single resolutions are free.
    if ([401, 402, 403, 404].includes(reply.status)) return dids.map(() => undefined);
    const results = this.#expect(reply, Array.isArray).filter(isResolution);
    // The node omits a DID whose resolution threw. A result's `id` can be forged, so a short list cannot be matched up.
    if (results.length !== dids.length) return dids.map(() => undefined);
    // Only the single route passes DIDs of other methods on to a universal resolver.
    return results.map((result, index) =>
      result.didResolutionMetadata.error && isForeignDid(dids[index]) ? undefined : result,
    );
  }

  exportDids(dids: readonly string[]): Promise<DidEvent[][]> {
    return inBatches(dids, HISTORY_BATCH, async (batch) => {
      const reply = await this.#send('/dids/export', { method: 'POST', safe: true, json: { dids: batch } });
      const histories = this.#expect(reply, Array.isArray);
      if (histories.length !== batch.length || !histories.every(isHistory)) throw this.#invalidResponse();
      return histories;
    });
  }

  async latestBlock(registry: string) {
    const isBlock = (value: unknown): value is Block | null =>
      value === null || (isJsonObject(value) && typeof value.hash === 'string');
    return this.#expect(await this.#send(`/block/${segment(registry)}/latest`), isBlock);
  }

  async query(where: Where) {
    return this.#expect(await this.#send('/query', { method: 'POST', safe: true, json: { where } }), isStrings);
  }

  async putBlob(body: Uint8Array, kind: BlobKind): Promise<string> {
    const headers = { 'content-type': CONTENT_TYPES[kind] };
    const timeoutMs = this.#gateway.timeoutMs * BLOB_TIMEOUT_FACTOR;
    const reply = await this.#send(`/ipfs/${kind}`, { method: 'POST', body, headers, timeoutMs });
    if (!reply.ok) throw this.#gateway.failure(reply);
    // Bare text from a Gatekeeper, a JSON string from a Drawbridge.
    const cid = reply.body.toString('utf8', 0, 200).trim().replaceAll('"', '');
    if (!isCid(cid)) throw this.#invalidResponse();
    return cid;
  }

  async getBlob(cid: string, kind: BlobKind): Promise<Uint8Array> {
    const timeoutMs = this.#gateway.timeoutMs * BLOB_TIMEOUT_FACTOR;
    const reply = await this.#send(`/ipfs/${kind}/${segment(cid)}`, { maxBytes: MAX_BLOB_BYTES, timeoutMs });
    if (reply.status === 404) throw new NodeError('not_found', `The node does not have ${cid}`);
    if (reply.status === 500 || reply.status === 502) {
      throw this.#gateway.failure(reply, `Either it cannot find ${cid}, or it is in trouble`);
    }
    if (!reply.ok) throw this.#gateway.failure(reply);
    return reply.body;
  }

  async #send(path: string, request?: GatewayRequest): Promise<HttpReply> {
    try {
      return await this.#gateway.request(`/api/v1${path}`, request);
    } catch (cause) {
      if (!(cause instanceof NetworkError)) throw cause;
      throw new NodeError('unavailable', `The node is unavailable: ${cause.message}`, { cause });
    }
  }

  #expect<T>(reply: HttpReply, isExpected: (value: unknown) => value is T): T {
    if (!reply.ok) throw this.#gateway.failure(reply);
    const { json } = reply;
    if (!isExpected(json)) throw this.#invalidResponse();
    return json;
  }

  #invalidResponse(): NodeError {
    const { origin } = this.#gateway;
    return new NodeError('unavailable', `${origin} did not answer as an Archon node does. Check ARCHON_NODE_URL`);
  }
}

async function inBatches<T>(dids: readonly string[], size: number, request: (batch: string[]) => Promise<T[]>) {
  const batches = [];
  for (let start = 0; start < dids.length; start += size) batches.push(dids.slice(start, start + size));
  return (await pMap(batches, request, { concurrency: 4 })).flat();
}

/** Colons are safe in a path, and Archon's routes have only ever seen them bare. */
const segment = (text: string) => encodeURIComponent(text).replaceAll('%3A', ':');

const isStrings = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((item) => typeof item === 'string');

const isHistory = (value: unknown): value is DidEvent[] =>
  Array.isArray(value) && value.every((event) => isJsonObject(event) && isJsonObject(event.operation));

function isResolution(value: unknown): value is Resolution {
  if (!isJsonObject(value) || !isJsonObject(value.didResolutionMetadata)) return false;
  const { error } = value.didResolutionMetadata;
  if (error !== undefined && error !== 'notFound' && error !== 'invalidDid') return false;
  // Archon's node stores whatever a DID's owner sends as its document, so an odd one is no fault of the node's.
  return Boolean(value.didDocument) && isJsonObject(value.didDocumentMetadata);
}

/** A Drawbridge's 502 is no refusal: it says the same of a lost answer, and of a fault after the operation was stored. */
function refusalIn({ errorMessage }: HttpReply): NodeError | undefined {
  const [, detail] = errorMessage.split('Invalid operation: ');
  return detail ? invalidOperation(detail) : undefined;
}
