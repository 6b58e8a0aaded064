import { type ReadResourceResult, ResourceNotFoundError } from '@modelcontextprotocol/server';
import type { CallInfo } from '../define/options.ts';
import type { Resource } from '../define/resource.ts';
import { type UriMatcher, uriMatcher } from '../define/uri-template.ts';
import { type ResourceBody, resourceContents } from '../results/content.ts';
import type { Catalogue } from './catalogue.ts';
import type { Gate } from './gate.ts';
import type { RequestCall } from './request-call.ts';

/** Reads resources, through the same gate as tool calls. */
export class Resources<Context> {
  readonly #all: (Resource<Context> & { match: UriMatcher })[];
  readonly #catalogue: Catalogue<Context>;
  readonly #gate: Gate<Context>;

  constructor(resources: readonly Resource<Context>[], catalogue: Catalogue<Context>, gate: Gate<Context>) {
    this.#all = resources.map((resource) => ({ ...resource, match: uriMatcher(resource.uri) }));
    this.#catalogue = catalogue;
    this.#gate = gate;
  }

  list(context: Context) {
    return this.#all.filter((resource) => this.#catalogue.shows(resource, context));
  }

  read(uri: string, context: Context, call: RequestCall): Promise<ReadResourceResult> {
    const info: CallInfo = { method: 'resources/read', requestId: call.requestId, arguments: { uri } };
    return this.#gate.run(info, context, call, async () => {
      const body = await this.#readFrom(this.list(context), uri, context, call);
      if (!body) throw new ResourceNotFoundError(uri);
      return { contents: [resourceContents(uri, body)] };
    });
  }

  /** The URIs that the caller may subscribe to. Each is read once, to check that the caller has access to it. */
  subscribable(uris: readonly string[], context: Context, call: RequestCall): Promise<string[]> {
    const info: CallInfo = { method: 'resources/subscribe', requestId: call.requestId, arguments: { uris } };
    return this.#gate.run(info, context, call, async () => {
      const resources = this.list(context).filter(({ subscribable }) => subscribable);
      const readable: string[] = [];
      for (const uri of uris) if (await this.#readFrom(resources, uri, context, call)) readable.push(uri);
      return readable;
    });
  }

  offersUpdates(uri: string, context: Context): boolean {
    return this.#all.some(
      (resource) => resource.subscribable && this.#catalogue.permits(resource, context) && resource.match(uri),
    );
  }

  async #readFrom(
    resources: ReturnType<typeof this.list>,
    uri: string,
    context: Context,
    call: RequestCall,
  ): Promise<ResourceBody | undefined> {
    for (const resource of resources) {
      const variables = resource.match(uri);
      if (!variables) continue;
      this.#catalogue.requireScope(resource, context);
      const body = await resource.read(variables, context, call);
      if (body) return { mimeType: resource.mimeType, ...body };
    }
    return undefined;
  }
}
