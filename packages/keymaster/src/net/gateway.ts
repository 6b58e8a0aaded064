import { isJsonObject, NodeError } from '@strongroom/did-cid';
import { NetworkError, readOnlyError } from '../errors.ts';
import { exchange, type HttpReply, type HttpRequest } from './http.ts';

const MAX_BYTES = 64 * 2 ** 20;

export interface GatewayRequest extends HttpRequest {
  /** Marks a POST that changes nothing: it is allowed in read-only mode, and may be sent twice. */
  safe?: boolean;
}

export interface GatewayOptions {
  readOnly?: boolean;
  /** The deadline of a request that sets none. */
  nodeTimeoutMs?: number | undefined;
}

/** Any route of the configured node: a Gatekeeper's, or those that a Drawbridge adds. */
export class Gateway {
  readonly origin: string;
  readonly timeoutMs: number;
  readonly #readOnly: boolean;
  #capabilities: Record<string, unknown> | undefined;

  constructor(url: URL, { readOnly = false, nodeTimeoutMs = 20_000 }: GatewayOptions = {}) {
    this.origin = url.origin;
    this.timeoutMs = nodeTimeoutMs;
    this.#readOnly = readOnly;
  }

  /** Any status is a reply. No reply is a `NetworkError`, whose `failure` says whether the request may have arrived. */
  async request(path: string, request: GatewayRequest = {}): Promise<HttpReply> {
    const safe = request.safe ?? (request.method ?? 'GET') === 'GET';
    if (this.#readOnly && !safe) throw readOnlyError();
    const limits = { timeoutMs: this.timeoutMs, maxBytes: MAX_BYTES, repeatable: safe };
    return exchange(new URL(this.origin + path), { ...limits, ...request });
  }

  /** Only an explicit `false` rules a service out. A failure to ask is not remembered. */
  async offers(service: 'lightning' | 'didcomm' | 'names'): Promise<boolean> {
    if (!this.#capabilities) {
      try {
        const { ok, json } = await this.request('/api/v1/capabilities', { timeoutMs: 5000 });
        if (ok && isJsonObject(json)) this.#capabilities = json;
      } catch (error) {
        if (!(error instanceof NetworkError)) throw error;
      }
    }
    return this.#capabilities?.[service] !== false;
  }

  /** The error for a reply whose status the caller has no use for. `meaning` explains a status that is ambiguous. */
  failure({ status, errorMessage, headers }: HttpReply, meaning?: string): NodeError {
    const said = `The node at ${this.origin} answered HTTP ${status}${errorMessage && `: ${errorMessage}`}`;
    if (status === 429) return new NodeError('rate_limited', `${said}. It is rate limiting: wait, then try again`);
    if (status === 402) return new NodeError('unauthorized', `${said}. This wallet does not pay L402 tolls`);
    if (status === 413) return new NodeError('too_large', said);
    if (status === 501) return new NodeError('unsupported', said);
    if (headers.location) return new NodeError('unavailable', `${said}. Set ARCHON_NODE_URL to ${headers.location}`);
    return new NodeError('unavailable', meaning ? `${said}. ${meaning}` : said);
  }
}
