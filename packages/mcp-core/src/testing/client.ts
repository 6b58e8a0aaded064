import { PassThrough } from 'node:stream';
import { type CallToolResult, Client } from '@modelcontextprotocol/client';
import type { Awaitable } from '../define/tool.ts';
import type { Server } from '../server.ts';
import { type LineLimits, LineTransport } from '../transport/line-transport.ts';
import { MODERN_VERSION } from '../transport/protocol-server.ts';
import { serveLines } from '../transport/stdio.ts';

export interface TestClientOptions {
  /** `legacy`, the default, opens with `initialize`; `modern` speaks 2026-07-28. */
  era?: 'legacy' | 'modern';
  /** Plays the person whom guards ask. Without it, the client says that it cannot ask anyone. */
  approve?(question: string): Awaitable<boolean>;
  limits?: LineLimits;
}

export interface TestClient {
  /** The official SDK's client, for everything else. */
  readonly sdk: Client;
  /** The JSON value that a tool returned. Rejects with the text of an error result. */
  call(name: string, args?: Record<string, unknown>): Promise<unknown>;
  /** The whole result, error or not. */
  result(name: string, args?: Record<string, unknown>): Promise<CallToolResult>;
  close(): Promise<void>;
}

/**
 * Connects the official client to a server in this process, through the code that serves stdio.
 *
 * @example
 * const client = await connect(server, { notes });
 * expect(await client.call('note_read', { title: 'groceries' })).toBe('milk');
 */
export async function connect<Context>(
  server: Server<Context>,
  context: Context,
  { era = 'legacy', approve, limits }: TestClientOptions = {},
): Promise<TestClient> {
  const [requests, answers] = [new PassThrough(), new PassThrough()];
  const between = (input: PassThrough, output: PassThrough) => ({ input, write: output.write.bind(output) });
  const served = serveLines(server, context, new LineTransport(between(requests, answers), limits));

  const sdk = new Client(
    { name: 'mcp-core-test-client', version: '1.0.0' },
    {
      capabilities: approve ? { elicitation: { form: {} } } : {},
      versionNegotiation: { mode: era === 'modern' ? { pin: MODERN_VERSION } : 'legacy' },
    },
  );
  if (approve) {
    sdk.setRequestHandler('elicitation/create', async ({ params }) =>
      (await approve(params.message)) ? { action: 'accept', content: { approve: true } } : { action: 'decline' },
    );
  }
  await sdk.connect(new LineTransport(between(answers, requests)));

  const result = (name: string, args = {}) => sdk.callTool({ name, arguments: args });
  return {
    sdk,
    result,
    async call(name, args) {
      const { content, structuredContent, isError } = await result(name, args);
      const json = content.find((block) => block.type === 'text')?.text;
      if (isError) throw new Error(json);
      return structuredContent ?? (json ? JSON.parse(json) : undefined);
    },
    async close() {
      requests.end();
      await served;
      await sdk.close();
    },
  };
}
