import type {
  JSONRPCMessage,
  JSONRPCRequest,
  JSONRPCResponse,
  RequestId,
  Transport,
} from '@modelcontextprotocol/server';
import type { Server } from '../server.ts';
import { errorResponse, SERVER_ERROR } from './messages.ts';
import { ProtocolServer } from './protocol-server.ts';

/**
 * Carries the requests of any number of stateless clients to one long-lived SDK server, each under an id of our own.
 * Building a server for each request, as the SDK documents, costs several times the request itself.
 */
export class SharedChannel<Context> implements Transport {
  onmessage?: Transport['onmessage'];

  readonly #open = new Map<RequestId, { context: Context; answer(response: JSONRPCResponse): void }>();
  readonly #connected: Promise<void>;
  #lastId = 0;

  constructor(server: Server<Context>, era: 'legacy' | 'modern') {
    const protocol = new ProtocolServer(server, {
      sharedEra: era,
      contextOf: ({ mcpReq }) => {
        const exchange = this.#open.get(mcpReq.id);
        if (!exchange) throw new Error('The request was cancelled.');
        return exchange.context;
      },
    });
    this.#connected = protocol.connect(this);
  }

  async exchange(request: JSONRPCRequest, context: Context, signal?: AbortSignal): Promise<JSONRPCResponse> {
    await this.#connected;
    const id = ++this.#lastId;
    const cancel = () => {
      this.onmessage?.({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: id } });
      void this.send(errorResponse(id, { code: SERVER_ERROR, message: 'The request was cancelled.' }));
    };
    signal?.addEventListener('abort', cancel);
    const response = await new Promise<JSONRPCResponse>((answer) => {
      this.#open.set(id, { context, answer });
      if (signal?.aborted) cancel();
      else this.onmessage?.({ ...request, id });
    });
    signal?.removeEventListener('abort', cancel);
    return { ...response, id: request.id };
  }

  /** Notifications, such as progress, have no place in a single JSON answer. */
  async send(message: JSONRPCMessage): Promise<void> {
    if ('method' in message || message.id === undefined) return;
    this.#open.get(message.id)?.answer(message);
    this.#open.delete(message.id);
  }

  async start(): Promise<void> {}

  async close(): Promise<void> {}
}
