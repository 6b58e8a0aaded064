import type { JSONRPCRequest } from '@modelcontextprotocol/server';
import type { Server } from '../server.ts';
import { Channel, type ChannelKind, type Exchange, type Reply } from './channel.ts';

const MAX_IDLE = 64;

/** Lends each request without a session a channel of its own. Building one every time makes a small call 40% slower. */
export class ChannelPool<Context> {
  readonly #server: Server<Context>;
  readonly #idle: Record<string, Channel<Context>[]> = {};

  constructor(server: Server<Context>) {
    this.#server = server;
  }

  async request(kind: ChannelKind, request: JSONRPCRequest, exchange: Exchange<Context>): Promise<Reply> {
    const key = `${kind.era} ${kind.canPush}`;
    this.#idle[key] ??= [];
    const idle = this.#idle[key];
    const channel = idle.pop() ?? (await Channel.open(this.#server, kind));
    const reply = await channel.request(request, exchange);
    // The SDK remembers an `initialize`, and a streamed or cancelled call may still be running.
    const isReusable = request.method !== 'initialize' && 'response' in reply && !exchange.signal?.aborted;
    if (isReusable && idle.length < MAX_IDLE) idle.push(channel);
    return reply;
  }
}
