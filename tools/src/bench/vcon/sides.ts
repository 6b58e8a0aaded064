import { randomUUID } from 'node:crypto';
import type { Connection, Endpoint, Reply } from '../connection.ts';
import { inTurn, type SampleVcon, templateOf } from './samples.ts';
import { toolCall } from './site.ts';

/** One way of storing and reading vCons, on one server. */
export interface Side {
  name: string;
  endpoint: Endpoint;
  /** Stores the sample with this index under a new uuid, and gives the uuid. */
  store(connection: Connection, sample: number): Promise<string>;
  read(connection: Connection, uuid: string): Promise<Reply>;
}

const jsonBody = (value: unknown) => [Buffer.from(JSON.stringify(value))];

export function restSide(name: string, endpoint: Endpoint, samples: SampleVcon[], path: string, method = 'POST'): Side {
  const templates = samples.map(templateOf);
  return {
    name,
    endpoint,
    async store(connection, sample) {
      const uuid = randomUUID();
      await connection.request(
        method,
        method === 'PUT' ? `${path}/${uuid}` : path,
        inTurn(templates, sample).fill(uuid),
      );
      return uuid;
    },
    read: (connection, uuid) => connection.request('GET', `${path}/${uuid}`),
  };
}

export function mcpSide(name: string, endpoint: Endpoint, samples: SampleVcon[]): Side {
  const templates = samples.map((vcon) => templateOf(toolCall('vcon_store', { vcon: JSON.stringify(vcon) })));
  return {
    name,
    endpoint,
    async store(connection, sample) {
      const uuid = randomUUID();
      const { start } = await connection.request('POST', '/mcp', inTurn(templates, sample).fill(uuid));
      if (!start.includes(uuid)) throw new Error(`vcon_store answered ${start}`);
      return uuid;
    },
    read: (connection, uuid) => connection.request('POST', '/mcp', jsonBody(toolCall('vcon_get', { uuid }))),
  };
}

/** vcon-dev/vcon-mcp over REST and MCP. It keeps one MCP session for its lifetime, so it must be freshly started. */
export async function peerSides(url: URL, key: string, samples: SampleVcon[]): Promise<Side[]> {
  const headers = { authorization: `Bearer ${key}`, accept: 'application/json, text/event-stream' };
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'bench', version: '1' } };
  const greeting = await fetch(new URL('/mcp', url), {
    method: 'POST',
    headers: { ...headers, 'content-type': 'application/json' },
    body: JSON.stringify({ jsonrpc: '2.0', id: 0, method: 'initialize', params }),
  });
  const session = greeting.headers.get('mcp-session-id');
  if (!session) throw new Error(`The peer gave no MCP session: ${await greeting.text()}`);

  // The peer makes its own uuids, and needs each request id to be unique: the template's slot holds the id.
  const templates = samples.map(({ uuid, parties, dialog }) =>
    templateOf(toolCall('create_vcon', { parties, dialog }, uuid)),
  );
  const overMcp: Side = {
    name: 'vcon-mcp, MCP',
    endpoint: { url, headers: { ...headers, 'mcp-session-id': session } },
    async store(connection, sample) {
      const { start } = await connection.request('POST', '/mcp', inTurn(templates, sample).fill());
      const uuid = /uuid\W+([\da-f-]{36})/.exec(start)?.[1];
      if (!uuid) throw new Error(`create_vcon answered ${start}`);
      return uuid;
    },
    read: (connection, uuid) =>
      connection.request('POST', '/mcp', jsonBody(toolCall('get_vcon', { uuid }, randomUUID()))),
  };
  return [restSide('vcon-mcp, REST', { url, headers }, samples, '/api/v1/vcons'), overMcp];
}
