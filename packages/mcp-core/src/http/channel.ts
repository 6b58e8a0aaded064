import { randomUUID } from 'node:crypto';
import type {
  JSONRPCMessage,
  JSONRPCNotification,
  JSONRPCRequest,
  JSONRPCResponse,
  RequestId,
  Transport,
  TransportSendOptions,
} from '@modelcontextprotocol/server';
import type { Server } from '../server.ts';
import { cancelledBy, errorResponse, SERVER_ERROR } from '../transport/messages.ts';
import { type Connection, ProtocolServer } from '../transport/protocol-server.ts';
import { encodeMessage, encodeResponse } from './encode.ts';
import { EventStream } from './event-stream.ts';

export type ChannelKind = Pick<Connection<unknown>, 'era' | 'canPush'>;

/** One HTTP request's part in a channel. */
export interface Exchange<Context> {
  context: Context;
  signal?: AbortSignal | undefined;
  /** Whether the answer may be an event stream. */
  canStream: boolean;
}

/** The JSON response, or an event stream if a notification or question came before it. */
export type Reply = { response: JSONRPCResponse; missingScope?: string | undefined } | { stream: EventStream };

interface OpenExchange<Context> extends Exchange<Context> {
  reply(reply: Reply): void;
  cancel(): void;
  stream?: EventStream;
  missingScope?: string;
}

/**
 * Carries one client's messages between HTTP and an SDK server of its own: a single request, or a whole session.
 * The SDK's transports work in `Request` and `Response` objects, which cost more than all the rest of a small call.
 */
export class Channel<Context> implements Transport {
  onmessage?: Transport['onmessage'];
  onclose?: () => void;

  readonly #open = new Map<RequestId, OpenExchange<Context>>();
  /** The GET stream, for notifications that belong to no request. */
  #standalone: EventStream | undefined;
  /**
   * A random prefix for the ids of our requests, which the SDK counts from 0. Without it, an answer meant for another
   * process, or for this one before a restart, would match whichever question has the same number here.
   */
  #questionPrefix: string | undefined;

  static async open<Context>(server: Server<Context>, { era, canPush }: ChannelKind) {
    const channel = new Channel<Context>();
    const protocol = new ProtocolServer(server, {
      era,
      canPush,
      isRemote: true,
      contextOf: (id) => channel.#require(id).context,
      onMissingScope(id, scope) {
        channel.#require(id).missingScope = scope;
      },
    });
    await protocol.connect(channel);
    return channel;
  }

  get isIdle(): boolean {
    return this.#open.size === 0 && !this.#standalone;
  }

  isRunning(id: RequestId): boolean {
    return this.#open.has(id);
  }

  request(request: JSONRPCRequest, { context, signal, canStream }: Exchange<Context>): Promise<Reply> {
    return new Promise((reply) => {
      const cancel = () => this.#cancel(request.id);
      this.#open.set(request.id, { context, signal, canStream, reply, cancel });
      if (signal?.aborted) return cancel();
      signal?.addEventListener('abort', cancel);
      this.onmessage?.(request);
    });
  }

  /** Takes the client's cancellation of a request, or its answer to a question. Says whether anything awaited it. */
  deliver(message: JSONRPCNotification | JSONRPCResponse): boolean {
    if ('method' in message) {
      const cancelled = cancelledBy(message);
      if (cancelled !== null) this.#cancel(cancelled);
      return true;
    }
    const prefix = this.#questionPrefix;
    if (!prefix || typeof message.id !== 'string' || !message.id.startsWith(prefix)) return false;
    this.onmessage?.({ ...message, id: Number(message.id.slice(prefix.length)) });
    return true;
  }

  /** A client that reconnects takes over from its earlier stream, whose end we may not have noticed. */
  listen(): EventStream {
    this.#standalone?.end();
    this.#standalone = new EventStream(() => {
      this.#standalone = undefined;
    });
    return this.#standalone;
  }

  async send(message: JSONRPCMessage, { relatedRequestId }: TransportSendOptions = {}): Promise<void> {
    if (!('method' in message)) return this.#finish(message);
    const stream = relatedRequestId === undefined ? this.#standalone : this.#streamOf(relatedRequestId);
    if ('id' in message) {
      if (!stream) throw new Error('The client takes no event stream.');
      stream.write(encodeMessage({ ...message, id: this.#questionId(message.id) }));
    } else if (stream && !stream.isBackedUp) {
      const withdrawn = cancelledBy(message);
      const params =
        withdrawn === null ? message.params : { ...message.params, requestId: this.#questionId(withdrawn) };
      stream.write(encodeMessage({ ...message, params }));
    }
  }

  async start(): Promise<void> {}

  async close(): Promise<void> {
    this.onclose?.();
  }

  #questionId(id: RequestId): string {
    this.#questionPrefix ??= `${randomUUID()}:`;
    return this.#questionPrefix + id;
  }

  #require(id: RequestId): OpenExchange<Context> {
    const exchange = this.#open.get(id);
    if (!exchange) throw new Error('The request was cancelled.');
    return exchange;
  }

  /** The first message to come before a request's answer turns that answer into a stream. */
  #streamOf(id: RequestId): EventStream | undefined {
    const exchange = this.#open.get(id);
    if (exchange?.canStream && !exchange.stream) {
      exchange.stream = new EventStream(exchange.cancel);
      exchange.reply({ stream: exchange.stream });
    }
    return exchange?.stream;
  }

  #cancel(id: RequestId): void {
    if (!this.#open.has(id)) return;
    this.onmessage?.({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: id } });
    // The SDK sends nothing for a cancelled request, but its HTTP request must end. Its open questions are withdrawn first.
    setImmediate(() => this.#finish(errorResponse(id, { code: SERVER_ERROR, message: 'The request was cancelled.' })));
  }

  #finish(response: JSONRPCResponse): void {
    const { id = '' } = response;
    const exchange = this.#open.get(id);
    if (!exchange) return;
    const { signal, cancel, stream, reply, missingScope } = exchange;
    this.#open.delete(id);
    signal?.removeEventListener('abort', cancel);
    stream?.write(encodeResponse(response));
    stream?.end();
    reply({ response, missingScope });
  }
}
