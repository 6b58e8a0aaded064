import { randomUUID } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { ProtocolErrorCode } from '@modelcontextprotocol/server';
import { PublicError } from '../call/errors.ts';
import type { Awaitable } from '../define/tool.ts';
import type { Server } from '../server.ts';
import { isRequest } from '../transport/messages.ts';
import { ACCEPTED, answerOf, failure, type Outgoing, refusal } from './answers.ts';
import type { Exchange } from './channel.ts';
import { headerOf } from './headers.ts';
import { ChannelPool } from './pool.ts';
import { type Post, readPost } from './post.ts';
import { Sessions } from './sessions.ts';

export interface HttpOptions<Context, NativeRequest> {
  /** `oauth(…)`, or a function that gives the context for a request's calls, and anything falsy to answer 401. */
  authenticate: ((request: NativeRequest) => Awaitable<Context | null | undefined>) | Authenticator<Context>;
  /** Origins of the web pages that may call, such as `https://app.example.com`. By default, none. */
  origins?: readonly string[];
  /** 4 MiB by default. */
  maxBodyBytes?: number;
  /** False gives clients older than 2026-07-28 no session, and so no questions, logs or subscriptions. */
  sessions?: boolean;
}

/** What `oauth(…)` makes. */
export interface Authenticator<Context> {
  /** The paths to route to the handler: the endpoint's own, and those of its metadata. */
  readonly paths: string[];
  /** @internal The answer, if the request is for the metadata. */
  metadata(request: Incoming<unknown>): Outgoing | undefined;
  /** @internal */
  admit(headers: IncomingHttpHeaders): Promise<Admission<Context> | Outgoing>;
}

interface Admission<Context> {
  context: Context;
  /** The answer that sends the client to get a further scope. */
  stepUp?(scope: string): Outgoing;
}

/** An HTTP request, from Node or as a `Request`. */
export interface Incoming<NativeRequest> {
  native: NativeRequest;
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
  signal: AbortSignal;
  /** The whole body, or undefined as soon as it is known to be over the limit. */
  readBody(maxBytes: number): Promise<Buffer | undefined>;
}

const MAX_BODY_BYTES = 4 * 1024 * 1024;
const STREAM_HEADERS = {
  'content-type': 'text/event-stream',
  'cache-control': 'no-cache, no-transform',
  'x-accel-buffering': 'no',
};
const UNKNOWN_SESSION = 'There is no such session. Initialize again.';

/** The Streamable HTTP transport behind both handlers. It checks, in order: metadata, origin, method, caller, body. */
export class Endpoint<Context, NativeRequest> {
  readonly #server: Server<Context>;
  readonly #options: HttpOptions<Context, NativeRequest>;
  readonly #origins: readonly string[];
  readonly #pool: ChannelPool<Context>;
  readonly #sessions: Sessions<Context> | undefined;

  constructor(server: Server<Context>, options: HttpOptions<Context, NativeRequest>) {
    if ((typeof options.authenticate === 'object' || options.sessions !== false) && !server.options.caller) {
      throw new Error(
        "The server needs a `caller`, which gives an id and scopes from the context. Sessions use the id to keep one user out of another's, and OAuth uses the scopes.",
      );
    }
    this.#server = server;
    this.#options = options;
    this.#origins = (options.origins ?? []).map(parseOrigin);
    this.#pool = new ChannelPool(server);
    this.#sessions = options.sessions === false ? undefined : new Sessions(server);
  }

  /** Never rejects. */
  async answer(request: Incoming<NativeRequest>): Promise<Outgoing> {
    const { authenticate } = this.#options;
    const metadata = typeof authenticate === 'object' && authenticate.metadata(request);
    if (metadata) return withContentType(metadata);

    const { origin } = request.headers;
    if (origin !== undefined && !this.#origins.includes(origin)) {
      return withContentType(refusal(403, 'Requests from this origin are not served.'));
    }
    const answer = await this.#route(request).catch((error: unknown) =>
      refusal(500, request.signal.aborted ? 'The client hung up.' : this.#conceal(error)),
    );
    if (origin === undefined) return withContentType(answer);
    return withContentType(answer, {
      'access-control-allow-origin': origin,
      'access-control-expose-headers': 'mcp-session-id, www-authenticate',
      vary: 'origin',
    });
  }

  #conceal(error: unknown): string {
    if (error instanceof PublicError) return this.#server.redactor.redact(error.message);
    return this.#server.failures.conceal(error, randomUUID());
  }

  async #route(request: Incoming<NativeRequest>): Promise<Outgoing> {
    const { method, headers, signal } = request;
    if (method === 'OPTIONS') return preflight(headers, 'GET, POST, DELETE');
    const sessionId = this.#sessions && headerOf(headers, 'mcp-session-id');
    if (method !== 'POST' && !(method === 'GET' && sessionId)) {
      return { ...refusal(405, 'Use POST.'), headers: { allow: sessionId ? 'GET, POST' : 'POST' } };
    }

    const admission = await this.#admit(request).catch((error: unknown) =>
      error instanceof PublicError ? refusal(403, this.#conceal(error)) : Promise.reject(error),
    );
    if ('status' in admission) return admission;
    const { context } = admission;
    if (method === 'GET') {
      const channel = await this.#sessions?.channelOf(sessionId ?? '', context);
      return channel ? { status: 200, body: channel.listen().body } : refusal(404, UNKNOWN_SESSION);
    }

    const { maxBodyBytes = MAX_BODY_BYTES } = this.#options;
    const body = await request.readBody(maxBodyBytes);
    if (!body) return refusal(413, `The body is over the limit of ${maxBodyBytes} bytes.`);
    const post = readPost(headers, body);
    if ('status' in post) return post;
    const canStream = /text\/event-stream/i.test(headers.accept ?? '');
    return this.#post(post, sessionId, { context, signal, canStream }, admission);
  }

  async #admit({ native, headers }: Incoming<NativeRequest>): Promise<Admission<Context> | Outgoing> {
    const { authenticate } = this.#options;
    if (typeof authenticate === 'object') return authenticate.admit(headers);
    const context = await authenticate(native);
    if (context) return { context };
    return { ...refusal(401, 'The request has no valid credentials.'), headers: { 'www-authenticate': 'Bearer' } };
  }

  async #post(
    { era, message }: Post,
    sessionId: string | undefined,
    exchange: Exchange<Context>,
    { stepUp }: Admission<Context>,
  ): Promise<Outgoing> {
    const sessions = era === 'legacy' ? this.#sessions : undefined;
    const opensSession = sessions !== undefined && isRequest(message) && message.method === 'initialize';
    const inSession = sessions && sessionId && !opensSession;
    const session = inSession ? await sessions.channelOf(sessionId, exchange.context) : undefined;
    if (inSession && !session) return refusal(404, UNKNOWN_SESSION);

    if (!isRequest(message)) {
      if (session?.deliver(message) ?? 'method' in message) return ACCEPTED;
      return refusal(400, 'No question awaits this answer. The requests of a session must all reach one process.');
    }
    if (session?.isRunning(message.id)) {
      const error = { code: ProtocolErrorCode.InvalidRequest, message: 'A request with this id is still running.' };
      return failure(400, message.id, error);
    }
    const kind = { era, canPush: era === 'modern' ? exchange.canStream : opensSession };
    const reply = await (session?.request(message, exchange) ?? this.#pool.request(kind, message, exchange));
    if ('response' in reply && reply.missingScope && stepUp) return stepUp(reply.missingScope);
    const answer = answerOf(reply, era);
    if (!opensSession) return answer;
    return { ...answer, headers: { 'mcp-session-id': sessions.newId(message.params?.capabilities) } };
  }
}

/** Origins are compared exactly, so a wildcard or a path would never match, and is refused at start-up. */
function parseOrigin(text: string): string {
  const origin = text.replace(/\/$/, '').toLowerCase();
  if (/^[a-z][\w+.-]*:\/\/[^/*?#\s]+$/.test(origin)) return origin;
  throw new Error(`${JSON.stringify(text)} is not an origin. List each one in full, as in https://app.example.com.`);
}

/** The answer to a CORS preflight request. */
export const preflight = (headers: IncomingHttpHeaders, methods: string): Outgoing => ({
  status: 204,
  headers: {
    'access-control-allow-methods': methods,
    'access-control-allow-headers': headers['access-control-request-headers'] ?? '',
    'access-control-max-age': '600',
  },
});

function withContentType({ status, headers, body }: Outgoing, others?: Record<string, string>): Outgoing {
  const type = body && (Buffer.isBuffer(body) ? { 'content-type': 'application/json' } : STREAM_HEADERS);
  return { status, body, headers: { ...type, ...headers, ...others } };
}
