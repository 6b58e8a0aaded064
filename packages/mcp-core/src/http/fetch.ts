import type { Server } from '../server.ts';
import { Endpoint, type HttpOptions } from './endpoint.ts';

export type FetchOptions<Context> = HttpOptions<Context, Request>;

/**
 * A complete endpoint as a function from `Request` to `Response`. It answers in JSON, or with an event stream once a
 * call sends progress, a log line or a question. The server needs a `caller`, unless `sessions` is false.
 *
 * @example
 * const handle = fetchHandler(server, { authenticate: (request) => users.find(request.headers.get('authorization')) });
 * app.all('/mcp', (c) => handle(c.req.raw));
 */
export function fetchHandler<Context>(
  server: Server<Context>,
  options: FetchOptions<Context>,
): (request: Request) => Promise<Response> {
  const endpoint = new Endpoint(server, options);
  return async (request) => {
    const { status, headers, body } = await endpoint.answer({
      native: request,
      method: request.method,
      path: new URL(request.url).pathname,
      headers: Object.fromEntries(request.headers),
      signal: request.signal,
      readBody: (maxBytes) => readBody(request, maxBytes),
    });
    return new Response(body, { status, headers });
  };
}

async function readBody({ body }: Request, maxBytes: number): Promise<Buffer | undefined> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  // Cancelling the body would close the connection before the refusal is sent.
  for await (const chunk of body?.values({ preventCancel: true }) ?? []) {
    length += chunk.length;
    if (length > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
