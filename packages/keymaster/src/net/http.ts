import type { IncomingHttpHeaders, RequestOptions } from 'node:http';
import { isJsonObject } from '@strongroom/did-cid';
import { codeOf, messageOf, NetworkError } from '../errors.ts';
import { parseJson } from '../json.ts';

export interface HttpRequest {
  method?: 'GET' | 'POST' | 'PUT' | 'DELETE';
  headers?: Record<string, string>;
  /** Sent as `application/json`. */
  json?: unknown;
  body?: string | Uint8Array;
  /** For the whole exchange, from connecting to the last byte. */
  timeoutMs?: number;
  maxBytes?: number;
}

export class HttpReply {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: Buffer;

  constructor(status: number, body: Buffer, headers: IncomingHttpHeaders = {}) {
    this.status = status;
    this.body = body;
    this.headers = headers;
  }

  get ok(): boolean {
    return this.status >= 200 && this.status < 300;
  }

  /** The body as JSON, or `undefined` if it is something else. */
  get json(): unknown {
    return parseJson(this.body.toString());
  }

  /** What an error answer says of itself, cut short because a stranger wrote it. */
  get errorMessage(): string {
    const { json } = this;
    const said = isJsonObject(json) ? (json.error ?? json.message) : undefined;
    return (typeof said === 'string' ? said : this.body.toString('utf8', 0, 1024)).trim().slice(0, 300);
  }
}

/** Whether a server may have carried out a request that did not end well, given its reply or else the error. */
export function mayHaveTakenEffect(outcome: unknown): boolean {
  if (!(outcome instanceof HttpReply || outcome instanceof NetworkError)) return false;
  if (outcome instanceof NetworkError && ['unreachable', 'forbidden'].includes(outcome.failure)) return false;
  const { status = 0 } = outcome;
  // A proxy's timeout or a backend's fault may come after the work is done.
  return status < 300 || status === 408 || (status >= 500 && status !== 501);
}

type Exchange = HttpRequest &
  Pick<RequestOptions, 'lookup' | 'agent'> & { timeoutMs: number; maxBytes: number; repeatable?: boolean };

/** One request with a deadline and a size cap. Any status is a reply; everything else is a `NetworkError`. */
export async function exchange(url: URL, options: Exchange): Promise<HttpReply> {
  const { method = 'GET', json, timeoutMs, maxBytes, lookup, agent, repeatable = method === 'GET' } = options;
  const body = json === undefined ? options.body : JSON.stringify(json);
  const headers = { ...(json !== undefined && { 'content-type': 'application/json' }), ...options.headers };
  const secure = url.protocol === 'https:';
  const { request } = secure ? process.getBuiltinModule('node:https') : process.getBuiltinModule('node:http');

  return new Promise((resolve, reject) => {
    const outgoing = request(url, { method, headers, lookup, agent });
    let connected = false;
    let failed = false;
    const fail = (error: unknown) => {
      failed = true;
      clearTimeout(deadline);
      outgoing.destroy();
      if (error instanceof NetworkError) return reject(error);
      const cause = codeOf(error) ?? messageOf(error);
      reject(
        connected
          ? new NetworkError('no-answer', `${url.origin} gave no answer (${cause})`)
          : new NetworkError('unreachable', `Cannot reach ${url.origin} (${cause})`),
      );
    };
    const deadline = setTimeout(() => fail(`timed out after ${timeoutMs / 1000} s`), timeoutMs);

    outgoing.on('socket', (socket) => {
      connected = outgoing.reusedSocket;
      if (!connected) socket.once(secure ? 'secureConnect' : 'connect', () => (connected = true));
    });
    outgoing.on('error', (error) => {
      // A kept-alive connection can be closed by the other side just as it is reused.
      const stale = repeatable && outgoing.reusedSocket && codeOf(error) === 'ECONNRESET';
      if (!stale || failed) return fail(error);
      clearTimeout(deadline);
      resolve(exchange(url, options));
    });
    outgoing.on('response', (incoming) => {
      const chunks: Buffer[] = [];
      let size = 0;
      incoming.on('error', fail);
      incoming.on('data', (chunk: Buffer) => {
        size += chunk.length;
        if (size > maxBytes) fail(new NetworkError('bad-answer', `${url.origin} sent more than ${maxBytes} bytes`));
        else chunks.push(chunk);
      });
      incoming.on('end', () => {
        clearTimeout(deadline);
        resolve(new HttpReply(incoming.statusCode ?? 0, Buffer.concat(chunks), incoming.headers));
      });
    });
    outgoing.end(body);
  });
}
