// Serves the same 20 trivial tools in one of three ways, named by the first argument, and prints its port.
// GET /cpu gives the microseconds of CPU time that the process has used.
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { defineServer, httpListener, toolsFor } from '@strongroom/mcp-core';
import { z } from 'zod';

const info = { name: 'bench', version: '1.0.0' };
const description = 'Adds two numbers.';
const names = Array.from({ length: 20 }, (_, index) => `add_${index}`);
const operands = () => z.object({ a: z.number().describe('One number.'), b: z.number().describe('Another.') });

/** The SDK's stateless pattern: a new McpServer for each request. */
function sdk(inputSchema: () => ReturnType<typeof operands>): RequestListener {
  const handler = createMcpHandler(() => {
    const server = new McpServer(info);
    for (const name of names) {
      server.registerTool(name, { description, inputSchema: inputSchema() }, ({ a, b }) => {
        const result = { sum: a + b };
        return { content: [{ type: 'text', text: JSON.stringify(result) }], structuredContent: result };
      });
    }
    return server;
  });
  return toNodeHandler(handler);
}

function core(): RequestListener {
  const tool = toolsFor<string>();
  const server = defineServer({
    ...info,
    tools: names.map((name) =>
      tool({
        name,
        description,
        effect: 'read',
        scope: 'read',
        input: operands(),
        run: ({ a, b }) => ({ sum: a + b }),
      }),
    ),
    caller: (id) => ({ id, scopes: ['read'] }),
    limits: { callsPerSecond: 1_000_000, concurrent: 100 },
    audit() {},
  });
  return httpListener(server, { authenticate: ({ headers }) => headers.authorization ?? null });
}

const hoisted = operands();
const listeners: Record<string, () => RequestListener> = {
  core,
  documented: () => sdk(operands),
  hoisted: () => sdk(() => hoisted),
};

const listener = listeners[process.argv[2] ?? '']?.();
const http = createServer((request, response) => {
  if (request.url !== '/cpu') return listener?.(request, response);
  const { user, system } = process.cpuUsage();
  response.end(String(user + system));
}).listen(0, '127.0.0.1', () => {
  console.log(`port=${(http.address() as AddressInfo).port}`);
});
