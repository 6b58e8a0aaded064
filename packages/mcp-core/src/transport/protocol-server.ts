import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type InputRequiredResult,
  inputRequired,
  ProtocolError,
  ProtocolErrorCode,
  type Request,
  type RequestMethod,
  type RequestOptions,
  ResourceNotFoundError,
  type ResultTypeMap,
  Server as SdkServer,
  type ServerContext,
  type StandardSchemaV1,
  SUPPORTED_PROTOCOL_VERSIONS,
} from '@modelcontextprotocol/server';
import { quoteName } from '../call/nearest.ts';
import { AnswersNeeded, type RequestCall, withCall } from '../call/request-call.ts';
import { isTemplate, matchUri } from '../define/resource.ts';
import { resourceContents } from '../results/content.ts';
import { listingOf } from '../schema/listing.ts';
import type { Server } from '../server.ts';

/** The version that `server/discover` serves. Older ones shake hands through `initialize`. */
export const MODERN_VERSION = '2026-07-28';

/** The protocol's cap on the values of one completion. */
const COMPLETIONS = 100;

export interface Connection<Context> {
  contextOf(request: ServerContext): Context;
  /** Set when one instance answers many clients of one era, and so may remember nothing about any of them. */
  sharedEra?: 'legacy' | 'modern';
}

/** The SDK's server, which owns the protocol, with our definitions behind its methods. */
export class ProtocolServer<Context> extends SdkServer {
  readonly #server: Server<Context>;
  readonly #connection: Connection<Context>;

  constructor(server: Server<Context>, connection: Connection<Context>) {
    const { name, version, instructions, resources, prompts } = server.options;
    const { sharedEra } = connection;
    super(
      { name, version },
      {
        instructions,
        capabilities: {
          tools: {},
          ...(resources && { resources: {} }),
          ...(prompts && { prompts: {}, completions: {} }),
        },
        supportedProtocolVersions: sharedEra === 'modern' ? [MODERN_VERSION] : SUPPORTED_PROTOCOL_VERSIONS,
        requestState: { verify: server.state.verify },
        inputRequired: { legacyShim: !sharedEra },
      },
    );
    // The SDK sets this for its own transports only. It is the one protected member we use, hence the pinned version.
    if (sharedEra === 'modern') this._negotiatedProtocolVersion = MODERN_VERSION;
    this.#server = server;
    this.#connection = connection;

    this.#serveTools();
    if (resources) this.#serveResources();
    if (prompts) this.#servePrompts();
  }

  /** The SDK would end the call with its own words for a question that fails. We take it as one that was dismissed. */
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
    const { path } = this.#server;
    this.setRequestHandler('tools/list', (_, request) => ({
      tools: path.catalogue.list(this.#connection.contextOf(request)).map(listingOf),
    }));
    this.setRequestHandler('tools/call', ({ params }, request) =>
      this.#answer(request, (context, call) => path.call(params.name, params.arguments ?? {}, context, call)),
    );
  }

  #serveResources(): void {
    const visible = (request: ServerContext) => this.#visible(this.#server.options.resources, request);
    this.setRequestHandler('resources/list', (_, request) => ({
      resources: visible(request)
        .filter((resource) => !isTemplate(resource))
        .map(({ name, description, uri, mimeType }) => ({ name, description, uri, mimeType })),
    }));
    this.setRequestHandler('resources/templates/list', (_, request) => ({
      resourceTemplates: visible(request)
        .filter(isTemplate)
        .map(({ name, description, uri, mimeType }) => ({ name, description, uriTemplate: uri, mimeType })),
    }));
    this.setRequestHandler('resources/read', ({ params: { uri } }, request) =>
      this.#answer(request, async (context, call) => {
        for (const resource of visible(request)) {
          const variables = matchUri(resource.uri, uri);
          const body = variables && (await resource.read(variables, context, call));
          if (body) return { contents: [resourceContents(uri, { mimeType: resource.mimeType, ...body })] };
        }
        throw new ResourceNotFoundError(uri);
      }),
    );
  }

  #servePrompts(): void {
    const visible = (request: ServerContext) => this.#visible(this.#server.options.prompts, request);
    this.setRequestHandler('prompts/list', (_, request) => ({
      prompts: visible(request).map(({ name, description, arguments: taken }) => ({
        name,
        description,
        arguments: taken?.map(({ complete, ...argument }) => argument),
      })),
    }));
    this.setRequestHandler('prompts/get', ({ params: { name, arguments: args = {} } }, request) =>
      this.#answer(request, async (context, call) => {
        const prompt = visible(request).find((candidate) => candidate.name === name);
        if (!prompt) throw invalidParams(`Unknown prompt ${quoteName(name)}.`);
        const missing = prompt.arguments?.find((argument) => argument.required && args[argument.name] === undefined);
        if (missing) throw invalidParams(`Argument "${missing.name}" is required.`);
        const blocks = await prompt.get(args, context, call);
        return { messages: blocks.map((content) => ({ role: 'user' as const, content })) };
      }),
    );
    this.setRequestHandler('completion/complete', async ({ params: { ref, argument } }, request) => {
      const context = this.#connection.contextOf(request);
      const prompt = visible(request).find(({ name }) => ref.type === 'ref/prompt' && name === ref.name);
      const completed = prompt?.arguments?.find(({ name }) => name === argument.name);
      try {
        const values = (await completed?.complete?.(argument.value, context)) ?? [];
        return { completion: { values: values.slice(0, COMPLETIONS), hasMore: values.length > COMPLETIONS } };
      } catch (error) {
        throw this.#server.path.onTheWire(error, context);
      }
    });
  }

  #visible<Item extends { scope?: string }>(items: readonly Item[] = [], request: ServerContext): Item[] {
    const context = this.#connection.contextOf(request);
    return items.filter((item) => this.#server.path.catalogue.permits(item, context));
  }

  async #answer<Result>(
    request: ServerContext,
    work: (context: Context, call: RequestCall) => Promise<Result>,
  ): Promise<Result | InputRequiredResult> {
    const context = this.#connection.contextOf(request);
    try {
      return await withCall(request, this.#clientOf(request), (call) => work(context, call));
    } catch (error) {
      if (!(error instanceof AnswersNeeded)) throw this.#server.path.onTheWire(error, context);
      const requestState = await this.#server.state.mint(error.answers);
      return inputRequired({ inputRequests: error.questions, requestState });
    }
  }

  #clientOf({ mcpReq }: ServerContext): ClientCapabilities {
    const envelope: { [CLIENT_CAPABILITIES_META_KEY]?: ClientCapabilities } = mcpReq.envelope ?? {};
    const remembered = this.#connection.sharedEra ? undefined : this.getClientCapabilities();
    return envelope[CLIENT_CAPABILITIES_META_KEY] ?? remembered ?? {};
  }
}

const invalidParams = (message: string) => new ProtocolError(ProtocolErrorCode.InvalidParams, message);
