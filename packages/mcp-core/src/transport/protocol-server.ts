import { once } from 'node:events';
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type InputRequiredResult,
  inputRequired,
  ProtocolError,
  ProtocolErrorCode,
  type Request,
  type RequestId,
  type RequestMethod,
  type RequestOptions,
  ResourceNotFoundError,
  type ResultTypeMap,
  Server as SdkServer,
  type ServerCapabilities,
  type ServerContext,
  type StandardSchemaV1,
  SUBSCRIPTION_ID_META_KEY,
  SUPPORTED_PROTOCOL_VERSIONS,
} from '@modelcontextprotocol/server';
import { Refusal } from '../call/errors.ts';
import { complete, getPrompt, listPrompts } from '../call/prompts.ts';
import { AnswersNeeded, type RequestCall, withCall } from '../call/request-call.ts';
import { Subscriber } from '../call/subscriber.ts';
import type { ServerOptions } from '../define/options.ts';
import { isTemplate } from '../define/uri-template.ts';
import { listingOf, promptListing, resourceListing } from '../schema/listing.ts';
import type { Server } from '../server.ts';
import { ignore } from '../values.ts';

/** The version that `server/discover` serves. Older ones shake hands through `initialize`. */
export const MODERN_VERSION = '2026-07-28';

/** Some clients ask for these lists whatever the server's capabilities, and take an error for a broken server. */
const EMPTY_LISTS = new Map([
  ['resources/list', 'resources'],
  ['resources/templates/list', 'resourceTemplates'],
  ['prompts/list', 'prompts'],
]);

export interface Connection<Context> {
  era: 'legacy' | 'modern';
  /** Whether the client is another party, who may not learn the cause of every failure. */
  isRemote: boolean;
  /** Whether logs and resource updates can reach the client. */
  canPush: boolean;
  contextOf(id: RequestId): Context;
  onMissingScope?(id: RequestId, scope: string): void;
}

/** The SDK's server, which owns the protocol, with our definitions behind its methods. It serves one client. */
export class ProtocolServer<Context> extends SdkServer {
  readonly #server: Server<Context>;
  readonly #connection: Connection<Context>;

  constructor(server: Server<Context>, connection: Connection<Context>) {
    const { name, title, version, icons, instructions } = server.options;
    const isModern = connection.era === 'modern';
    const capabilities = capabilitiesOf(server.options, connection.canPush);
    super(
      { name, version, ...(title && { title }), ...(icons && { icons }) },
      {
        instructions,
        capabilities,
        supportedProtocolVersions: isModern ? [MODERN_VERSION] : SUPPORTED_PROTOCOL_VERSIONS,
        requestState: { verify: server.state.verify },
      },
    );
    // The SDK sets this for its own transports only. It is the one protected member we use, hence the pinned version.
    if (isModern) this._negotiatedProtocolVersion = MODERN_VERSION;
    this.#server = server;
    this.#connection = connection;

    this.fallbackRequestHandler = emptyList;
    this.#serveTools();
    if (capabilities.resources) this.#serveResources();
    if (capabilities.prompts) this.#servePrompts();
    if (capabilities.completions) this.#serveCompletions();
    if (capabilities.resources?.subscribe) isModern ? this.#serveListen() : this.#serveSubscribe();
  }

  /** Treats a failed elicitation as a dismissed one, so that the caller gets our refusal and not the SDK's error. */
  override request<Method extends RequestMethod>(
    request: { method: Method; params?: Record<string, unknown> },
    options?: RequestOptions,
  ): Promise<ResultTypeMap[Method]>;
  override request<Schema extends StandardSchemaV1>(
    request: Request,
    resultSchema: Schema,
    options?: RequestOptions,
  ): Promise<StandardSchemaV1.InferOutput<Schema>>;
  override request(request: Request, ...rest: unknown[]): Promise<unknown> {
    const answer: Promise<unknown> = Reflect.apply(super.request, this, [request, ...rest]);
    return request.method === 'elicitation/create' ? answer.catch(() => ({ action: 'cancel' })) : answer;
  }

  #serveTools(): void {
    const { catalogue, tools, failures } = this.#server;
    this.setRequestHandler('tools/list', (_, request) => ({
      tools: catalogue.list(this.#contextOf(request)).map(listingOf),
    }));
    this.setRequestHandler('tools/call', ({ params: { name, arguments: args = {} } }, request) =>
      this.#answerOrAsk(
        request,
        (context, call) => tools.call(name, args, context, call),
        (error, context, call) => failures.toResult(error, context, call),
      ),
    );
  }

  #serveResources(): void {
    const { resources } = this.#server;
    this.setRequestHandler('resources/list', (_, request) => ({
      resources: resources
        .list(this.#contextOf(request))
        .flatMap((resource) => (isTemplate(resource) ? [] : { ...resourceListing(resource), uri: resource.uri })),
    }));
    this.setRequestHandler('resources/templates/list', (_, request) => ({
      resourceTemplates: resources
        .list(this.#contextOf(request))
        .flatMap((resource) =>
          isTemplate(resource) ? { ...resourceListing(resource), uriTemplate: resource.uri } : [],
        ),
    }));
    this.setRequestHandler('resources/read', ({ params: { uri } }, request) =>
      this.#answerOrAsk(request, (context, call) => resources.read(uri, context, call)),
    );
  }

  #servePrompts(): void {
    this.setRequestHandler('prompts/list', (_, request) => ({
      prompts: listPrompts(this.#server, this.#contextOf(request)).map(promptListing),
    }));
    this.setRequestHandler('prompts/get', ({ params }, request) =>
      this.#answerOrAsk(request, (context, call) => getPrompt(this.#server, params, context, call)),
    );
  }

  #serveCompletions(): void {
    this.setRequestHandler('completion/complete', ({ params }, request) =>
      this.#answer(request, (context, call) => complete(this.#server, params, context, call)),
    );
  }

  /** Before 2026-07-28, a subscription lasts as long as the connection. */
  #serveSubscribe(): void {
    const { resources, updateListeners } = this.#server;
    const subscriber = new Subscriber(updateListeners, (uri) => this.sendResourceUpdated({ uri }).catch(ignore));
    this.onclose = () => subscriber.close();
    this.setRequestHandler('resources/subscribe', ({ params: { uri } }, request) =>
      this.#answer(request, async (context, call) => {
        const readable = await resources.subscribable([uri], context, call);
        if (readable.length === 0) throw new ResourceNotFoundError(uri);
        call.signal.throwIfAborted();
        subscriber.add(readable);
        return {};
      }),
    );
    this.setRequestHandler('resources/unsubscribe', ({ params: { uri } }) => {
      subscriber.delete(uri);
      return {};
    });
  }

  /** From 2026-07-28 on, it lasts as long as the request. Over stdio the SDK serves this method by itself. */
  #serveListen(): void {
    const { resources, updateListeners } = this.#server;
    this.setRequestHandler('subscriptions/listen', async ({ params }, request) => {
      const { id, signal, notify } = request.mcpReq;
      const _meta = { [SUBSCRIPTION_ID_META_KEY]: id };
      const send = (method: string, params: object) => notify({ method, params: { ...params, _meta } }).catch(ignore);
      const subscriber = new Subscriber(updateListeners, (uri) => send('notifications/resources/updated', { uri }));
      const uris = await this.#answer(request, async (context, call) => {
        const wanted = params.notifications.resourceSubscriptions ?? [];
        subscriber.checkLimit(wanted);
        return resources.subscribable(wanted, context, call);
      });
      const isHonoured = uris.length > 0 && !signal.aborted;
      void send('notifications/subscriptions/acknowledged', {
        notifications: isHonoured ? { resourceSubscriptions: uris } : {},
      });
      if (isHonoured) {
        subscriber.add(uris);
        await once(signal, 'abort');
        subscriber.close();
      }
      return { _meta };
    });
  }

  #contextOf({ mcpReq }: ServerContext): Context {
    return this.#connection.contextOf(mcpReq.id);
  }

  /** For the three methods whose handlers may stop to put questions to the client. */
  #answerOrAsk<Result>(
    request: ServerContext,
    work: Work<Context, Result>,
    recover: Recover<Context, Result> = this.#rethrow,
  ): Promise<Result | InputRequiredResult> {
    return this.#answer<Result | InputRequiredResult>(request, work, async (error, context, call) => {
      if (!(error instanceof AnswersNeeded)) return recover(error, context, call);
      const requestState = await this.#server.state.mint(error.answers);
      return inputRequired({ inputRequests: error.questions, requestState });
    });
  }

  #answer<Result>(
    request: ServerContext,
    work: Work<Context, Result>,
    recover: Recover<Context, Result> = this.#rethrow,
  ): Promise<Result> {
    const { isRemote, onMissingScope } = this.#connection;
    const context = this.#contextOf(request);
    const envelope: { [CLIENT_CAPABILITIES_META_KEY]?: ClientCapabilities } = request.mcpReq.envelope ?? {};
    const client =
      this.#connection.era === 'modern' ? envelope[CLIENT_CAPABILITIES_META_KEY] : this.getClientCapabilities();
    return withCall(request, { client, isRemote, redactor: this.#server.redactor }, async (call) => {
      try {
        return await work(context, call);
      } catch (error) {
        if (error instanceof Refusal && error.scope) onMissingScope?.(request.mcpReq.id, error.scope);
        return recover(error, context, call);
      }
    });
  }

  readonly #rethrow: Recover<Context, never> = (error, context, call) => {
    throw this.#server.failures.toProtocolError(error, context, call);
  };
}

type Work<Context, Result> = (context: Context, call: RequestCall) => Promise<Result>;
type Recover<Context, Result> = (error: unknown, context: Context, call: RequestCall) => Result | Promise<Result>;

function capabilitiesOf({ resources, prompts }: ServerOptions<never>, canPush: boolean): ServerCapabilities {
  const subscribe = canPush && resources?.some(({ subscribable }) => subscribable);
  return {
    tools: {},
    ...(resources && { resources: subscribe ? { subscribe } : {} }),
    ...(prompts && { prompts: {} }),
    ...((prompts || resources?.some(({ complete }) => complete)) && { completions: {} }),
    ...(canPush && { logging: {} }),
  };
}

async function emptyList({ method }: Request) {
  const list = EMPTY_LISTS.get(method);
  if (!list) throw new ProtocolError(ProtocolErrorCode.MethodNotFound, 'Method not found');
  return { [list]: [] };
}
