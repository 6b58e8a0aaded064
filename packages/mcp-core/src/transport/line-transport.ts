import { isUtf8 } from 'node:buffer';
import type { Readable } from 'node:stream';
import {
  type JSONRPCMessage,
  ProtocolErrorCode,
  parseJSONRPCMessage,
  type RequestId,
  STDIO_DEFAULT_MAX_BUFFER_SIZE,
  type Transport,
} from '@modelcontextprotocol/server';
import { text } from '../results/content.ts';
import { isRecord, parseJson } from '../values.ts';
import { LineReader, type OverlongLine } from './line-reader.ts';
import {
  cancelledBy,
  dropNullParams,
  errorResponse,
  idOf,
  type RpcError,
  SERVER_ERROR,
  wellFormed,
} from './messages.ts';

export interface LineLimits {
  /** The longest message taken in. 64 MiB by default. */
  maxRequestBytes?: number;
  /** The longest answer sent. By default, just under the 10 MiB at which the SDK's clients drop the connection. */
  maxAnswerBytes?: number;
  /** What to tell a caller whose answer was too long, such as how to ask for a part. */
  longAnswerAdvice?: string;
}

export interface Lines {
  input: Readable;
  write(line: string, written: (error?: Error | null) => void): void;
}

const MAX_REQUEST_BYTES = 64 * 1024 * 1024;
/** Clients count the start of the next message against their limit too, when one read holds both. */
const MAX_ANSWER_BYTES = STDIO_DEFAULT_MAX_BUFFER_SIZE - 128 * 1024;

/**
 * JSON-RPC, one message a line. Unlike the SDK's stdio transport, it outlives a message that is too long in either
 * direction, and answers what is in flight when its input ends.
 */
export class LineTransport implements Transport {
  onmessage?: Transport['onmessage'];
  onclose?: () => void;
  /** Settles once the input has ended and the last answer is written. */
  readonly closed: Promise<void>;

  readonly #lines: Lines;
  readonly #limits: Required<LineLimits>;
  /** The method of each request that we have yet to answer. */
  readonly #owed = new Map<RequestId, string>();
  /** Our own requests, such as for an approval, that the peer has yet to answer. */
  readonly #awaited = new Set<RequestId>();
  #writing = 0;
  #state: 'open' | 'draining' | 'closed' = 'open';
  #resolveClosed = () => {};

  constructor(lines: Lines, limits: LineLimits = {}) {
    const { maxRequestBytes = MAX_REQUEST_BYTES, maxAnswerBytes = MAX_ANSWER_BYTES } = limits;
    this.#lines = lines;
    this.#limits = { maxRequestBytes, maxAnswerBytes, longAnswerAdvice: limits.longAnswerAdvice ?? 'Ask for less.' };
    this.closed = new Promise((resolve) => {
      this.#resolveClosed = resolve;
    });
  }

  async start(): Promise<void> {
    const reader = new LineReader(this.#limits.maxRequestBytes);
    const drain = () => {
      if (this.#state !== 'open') return;
      this.#receive(reader.rest());
      this.#state = 'draining';
      for (const id of this.#awaited) this.#abandon(id);
      this.#closeIfDrained();
    };
    this.#lines.input.on('end', drain).on('error', drain);
    this.#lines.input.on('data', (chunk: Buffer) => {
      for (const line of reader.read(chunk)) this.#receive(line);
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    const id = idOf(message);
    if (id === null) return this.#write(JSON.stringify(message));
    if ('method' in message) {
      if (this.#state !== 'open') return this.#abandon(id);
      this.#awaited.add(id);
      return this.#write(JSON.stringify(message));
    }
    const json = this.#withinLimit(message, id);
    this.#owed.delete(id);
    return this.#write(json);
  }

  async close(): Promise<void> {
    if (this.#state === 'closed') return;
    this.#state = 'closed';
    this.#lines.input.destroy();
    this.onclose?.();
    this.#resolveClosed();
  }

  #receive(line: Buffer | OverlongLine): void {
    if (!Buffer.isBuffer(line)) {
      const message = `The request is over the limit of ${this.#limits.maxRequestBytes} bytes. Nothing was done.`;
      this.#reject(idAtEitherEnd(line), { code: ProtocolErrorCode.InvalidRequest, message });
      return;
    }
    const message = this.#parse(line);
    if (!message) return;

    const id = idOf(message);
    const cancelled = cancelledBy(message);
    if (cancelled !== null) this.#owed.delete(cancelled);
    else if (id !== null && !('method' in message)) this.#awaited.delete(id);
    // A subscription is answered only when the connection ends, so it cannot be waited for.
    else if (id !== null && 'method' in message && message.method !== 'subscriptions/listen') {
      this.#owed.set(id, message.method);
    }
    this.onmessage?.(message);
  }

  #parse(line: Buffer): JSONRPCMessage | undefined {
    const json = line.toString().trim();
    if (json === '') return undefined;
    const value = dropNullParams(parseJson(json));
    const readable = value !== undefined && isUtf8(line);
    try {
      if (readable) return parseJSONRPCMessage(value);
    } catch {}

    const id = idOf(value);
    // An answer is never answered: the peer would take ours for the answer to its own request of that id.
    if (isRecord(value) && !('method' in value) && ('result' in value || 'error' in value)) {
      if (id !== null && this.#awaited.delete(id)) this.#abandon(id, "The client's answer is malformed.");
    } else {
      const code = readable ? ProtocolErrorCode.InvalidRequest : ProtocolErrorCode.ParseError;
      this.#reject(id, { code, message: 'The line is not one JSON-RPC 2.0 message in UTF-8.' });
    }
    return undefined;
  }

  #withinLimit(answer: JSONRPCMessage, id: RequestId): string {
    const { maxAnswerBytes, longAnswerAdvice } = this.#limits;
    const json = JSON.stringify(answer);
    const bytes = Buffer.byteLength(json);
    if (bytes <= maxAnswerBytes) return json;

    const message = `The answer takes ${bytes} bytes, and one message may take ${maxAnswerBytes}. ${longAnswerAdvice}`;
    if (this.#owed.get(id) !== 'tools/call' || !('result' in answer)) {
      return JSON.stringify(errorResponse(id, { code: SERVER_ERROR, message }));
    }
    const result = { ...answer.result, content: [text(message)], structuredContent: undefined, isError: true };
    return JSON.stringify({ ...answer, result });
  }

  #reject(id: RequestId | null, error: RpcError): void {
    void this.#write(JSON.stringify(errorResponse(id, error)));
  }

  /** Fails a request of ours that can no longer be answered, so that the call behind it ends. */
  #abandon(id: RequestId, message = 'The client closed its end.'): void {
    this.onmessage?.(errorResponse(id, { code: SERVER_ERROR, message }));
  }

  async #write(json: string): Promise<void> {
    if (this.#state === 'closed') return;
    this.#writing++;
    const failure = await new Promise((written) => this.#lines.write(`${wellFormed(json)}\n`, written));
    this.#writing--;
    if (failure) await this.close();
    else this.#closeIfDrained();
  }

  #closeIfDrained(): void {
    if (this.#state === 'draining' && this.#owed.size === 0 && this.#writing === 0) void this.close();
  }
}

const ID = String.raw`"id"\s*:\s*(-?\d+|"[^"\\]*")`;
const SCALAR_MEMBER = String.raw`"(?:jsonrpc|method)"\s*:\s*"[^"]*"`;
const ID_IN_HEAD = new RegExp(String.raw`^\s*\{\s*(?:${SCALAR_MEMBER}\s*,\s*)*${ID}`);
const ID_IN_TAIL = new RegExp(String.raw`${ID}(?:\s*,\s*${SCALAR_MEMBER})*\s*\}\s*$`);

/** A request's id stands before or after its `params`, which is where the bulk is. */
function idAtEitherEnd({ head, tail }: OverlongLine): RequestId | null {
  const json = (ID_IN_HEAD.exec(head) ?? ID_IN_TAIL.exec(tail))?.[1];
  return json === undefined ? null : idOf({ id: parseJson(json) });
}
