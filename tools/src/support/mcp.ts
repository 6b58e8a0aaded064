import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import type { Command } from './processes.ts';

export interface McpSession extends AsyncDisposable {
  sdk: Client;
  /** The JSON value that a tool returned, taken to be a `Value`. Rejects with the text of an error result. */
  call<Value = unknown>(name: string, args?: Record<string, unknown>): Promise<Value>;
}

/** Starts a stdio server and connects the official client to it. Disposing of the session stops the server. */
export async function connectStdio([command, ...args]: Command, env: Record<string, string> = {}, cwd?: string) {
  const sdk = new Client({ name: 'strongroom-tools', version: '1.0.0' });
  await sdk.connect(new StdioClientTransport({ command, args, env, cwd, stderr: 'ignore' }));
  const session: McpSession = {
    sdk,
    async call(name, args = {}) {
      const { content, isError } = await sdk.callTool({ name, arguments: args });
      const json = content.find((block) => block.type === 'text')?.text;
      if (isError) throw new Error(`${name}: ${json}`);
      return json ? JSON.parse(json) : undefined;
    },
    [Symbol.asyncDispose]: () => sdk.close(),
  };
  return session;
}
