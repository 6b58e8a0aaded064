import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { Agent, request } from 'node:https';
import { json } from 'node:stream/consumers';
import { temporaryFolder } from '../../support/processes.ts';
import { startVconServer, type VconServer, type VconServerOptions } from '../../support/vcon-server.ts';
import { type Endpoint, withConnections } from '../connection.ts';
import { inTurn, type Template } from './samples.ts';

export const CLIENTS = 8;

export interface Site extends VconServer {
  endpoint: Endpoint;
  /** Makes a request whose answer matters, where `Connection` would only count it. */
  api<Answer>(method: string, path: string, body?: unknown, token?: string): Promise<Answer>;
}

/** A server on its defaults, but for the MCP rate limit and any top-level `settings`. */
export async function startSite({
  settings = '',
  ...options
}: VconServerOptions & { settings?: string } = {}): Promise<Site> {
  const home = await temporaryFolder();
  {
    await using first = await startVconServer(home.path, options);
    const config = first.setupFile('config.toml');
    writeFileSync(config, `${settings}\n${readFileSync(config)}\n[mcp]\ncalls_per_second = 1000000\n`);
  }
  const server = await startVconServer(home.path, options);
  const ca = readFileSync(server.setupFile('localhost.pem'));
  const agent = new Agent({ ca, keepAlive: true });
  return {
    ...server,
    endpoint: { url: server.url, ca, headers: { authorization: `Bearer ${server.tenantToken}` } },
    api: <Answer>(method: string, path: string, body?: unknown, token = server.tenantToken) =>
      new Promise<Answer>((resolve, reject) => {
        const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
        request(new URL(path, server.url), { method, headers, agent }, (response) => {
          if (response.statusCode === 200 || response.statusCode === 201) resolve(json(response) as Promise<Answer>);
          else reject(new Error(`${method} ${path} answered ${response.resume().statusCode}`));
        })
          .on('error', reject)
          .end(JSON.stringify(body));
      }),
    async [Symbol.asyncDispose]() {
      agent.destroy();
      await server.stop();
      await home[Symbol.asyncDispose]();
    },
  };
}

/** Stores `count` vCons made from the templates, and gives their uuids. */
export async function fill({ endpoint }: Site, count: number, templates: readonly Template[], clients = 32) {
  const uuids: string[] = Array.from({ length: count }, () => randomUUID());
  const waiting = uuids.entries();
  await withConnections(endpoint, clients, (connection) =>
    Promise.all(
      Array.from({ length: clients }, async (_, client) => {
        for (const [index, uuid] of waiting)
          await connection(client).request('POST', '/vcons', inTurn(templates, index).fill(uuid));
      }),
    ),
  );
  return uuids;
}

export const toolCall = (name: string, args: unknown, id: string | number = 1) => ({
  jsonrpc: '2.0',
  id,
  method: 'tools/call',
  params: { name, arguments: args },
});

/** Follows a search's cursor until it has a page of hits or has seen every vCon. Gives the number of hits. */
export async function searchAll(site: Site, criteria: Record<string, string>): Promise<number> {
  type Found = { next: string | null; vcons: unknown[] };
  let hits = 0;
  let cursor: string | undefined;
  do {
    const found: Found = await site.api('POST', '/search', { ...criteria, cursor });
    hits += found.vcons.length;
    cursor = found.next ?? undefined;
  } while (cursor && hits < 20);
  return hits;
}
