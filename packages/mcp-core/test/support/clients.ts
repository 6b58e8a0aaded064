import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Client as OldClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as OldTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { onTestFinished } from 'vitest';

export const CLIENTS = ['1.x', '2.x', '2.x on 2026-07-28'];
export const info = { name: 'test', version: '1' };

/** One of the official HTTP clients, behind one interface. With `approve`, it can ask its user. */
export function httpClient(kind, url, { approve = undefined, ...options } = {}) {
  const isOld = kind === '1.x';
  const capabilities = approve ? { elicitation: { form: {} } } : {};
  const mode = kind.includes('2026') ? { pin: '2026-07-28' } : 'legacy';
  const sdk = new (isOld ? OldClient : Client)(info, { capabilities, versionNegotiation: { mode } });
  if (approve) {
    sdk.setRequestHandler(isOld ? ElicitRequestSchema : 'elicitation/create', async ({ params }) =>
      (await approve(params.message)) ? { action: 'accept', content: { approve: true } } : { action: 'decline' },
    );
  }
  onTestFinished(() => sdk.close());
  const client = {
    sdk,
    transport: undefined,
    async connect() {
      client.transport = new (isOld ? OldTransport : StreamableHTTPClientTransport)(url, options);
      await sdk.connect(client.transport);
      return client;
    },
    call: (name, args = {}, how = {}) => sdk.callTool({ name, arguments: args }, ...(isOld ? [undefined, how] : [how])),
  };
  return client;
}

export const request = (method, params = {}, id = 1) => ({ jsonrpc: '2.0', id, method, params });

export const post = (url, message, headers = {}, signal = undefined) =>
  fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: typeof message === 'string' ? message : JSON.stringify(message),
    signal,
  });
