import { randomUUID } from 'node:crypto';
import { LATEST_PROTOCOL_VERSION } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { Server } from '../server.ts';
import { parseJson } from '../values.ts';
import { Channel } from './channel.ts';

const MAX_SESSIONS = 10_000;
const SESSION_ID = /^[\da-f-]{36}\.([\w-]{1,200})$/;

interface Session<Context> {
  opened: Promise<Channel<Context>>;
  /** Set once it has opened. */
  channel?: Channel<Context>;
}

/**
 * Clients older than 2026-07-28 say what they can be asked only once, in `initialize`. The session id encodes those
 * capabilities, so any process can resume the session, also after a restart. The id is not signed, because a client
 * can claim any capabilities in `initialize` anyway.
 */
export class Sessions<Context> {
  readonly #server: Server<Context>;
  /** By caller and id, least recently used first. */
  readonly #channels = new Map<string, Session<Context>>();
  readonly #capabilities = capabilitiesSchema();

  constructor(server: Server<Context>) {
    this.#server = server;
  }

  newId(capabilities: unknown): string {
    const json = JSON.stringify(this.#capabilities.safeParse(capabilities).data ?? {});
    return `${randomUUID()}.${Buffer.from(json).toString('base64url')}`;
  }

  /** Undefined for a malformed id. A caller who presents another caller's id gets a separate session. */
  channelOf(id: string, context: Context): Promise<Channel<Context>> | undefined {
    const key = JSON.stringify([id, this.#server.gate.callerId(context)]);
    const session = this.#channels.get(key) ?? this.#resume(id, context);
    if (!session) return undefined;
    this.#channels.delete(key);
    this.#channels.set(key, session);
    return session.opened;
  }

  #resume(id: string, context: Context) {
    const claimed = parseJson(Buffer.from(SESSION_ID.exec(id)?.[1] ?? '', 'base64url').toString());
    const capabilities = this.#capabilities.safeParse(claimed).data;
    if (!capabilities) return undefined;
    if (this.#channels.size >= MAX_SESSIONS) this.#evictOne();

    // The SDK's server learns the capabilities only from an `initialize`, so it gets one from us.
    const params = { protocolVersion: LATEST_PROTOCOL_VERSION, capabilities, clientInfo: { name: '', version: '' } };
    const session: Session<Context> = {
      opened: Channel.open(this.#server, { era: 'legacy', canPush: true }).then(async (channel) => {
        await channel.request({ jsonrpc: '2.0', id: 0, method: 'initialize', params }, { context, canStream: false });
        session.channel = channel;
        return channel;
      }),
    };
    return session;
  }

  /** Closes the least recently used idle session, which loses its log level and subscriptions. Busy ones are kept. */
  #evictOne(): void {
    for (const [key, { channel }] of this.#channels) {
      if (!channel?.isIdle) continue;
      this.#channels.delete(key);
      void channel.close();
      return;
    }
  }
}

/** Keeps the capabilities that decide which questions a client takes, and drops all else. */
function capabilitiesSchema() {
  const flag = z.object({}).optional();
  return z.object({
    elicitation: z.object({ form: flag, url: flag }).optional(),
    sampling: z.object({ context: flag, tools: flag }).optional(),
    roots: flag,
  });
}
