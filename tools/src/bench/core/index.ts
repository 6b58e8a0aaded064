import { scriptCommand, start } from '../../support/processes.ts';
import { withConnections } from '../connection.ts';
import { alternate, printTable, type Suite, throughput } from '../measure.ts';

const CLIENTS = 8;
const call = { name: 'add_7', arguments: { a: 1, b: 2 } };

const ERAS = [
  { version: '2025-11-25', params: call, headers: {} },
  {
    version: '2026-07-28',
    params: {
      ...call,
      _meta: {
        'io.modelcontextprotocol/protocolVersion': '2026-07-28',
        'io.modelcontextprotocol/clientCapabilities': {},
      },
    },
    headers: { 'mcp-method': 'tools/call', 'mcp-name': call.name },
  },
] as const;

export async function benchCore({ full }: Suite): Promise<void> {
  const serve = (way: string) => start(scriptCommand(new URL('servers.ts', import.meta.url), way), /port=(\d+)\n/);
  await using core = await serve('core');
  await using documented = await serve('documented');
  await using hoisted = await serve('hoisted');

  const rows = [];
  for (const { version, params, headers: mirrored } of ERAS) {
    const body = Buffer.from(JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }));
    const headers = {
      authorization: 'Bearer bench',
      accept: 'application/json, text/event-stream',
      'mcp-protocol-version': version,
      ...mirrored,
    };
    const [ours = 0, asDocumented = 0, withHoisted = 0] = await alternate(
      [core, documented, hoisted],
      full ? 5 : 3,
      (side) =>
        withConnections({ url: new URL(`http://127.0.0.1:${side.announced}`), headers }, CLIENTS, (connection) =>
          throughput(CLIENTS, full ? 2 : 0.5, async (client) => {
            const { start } = await connection(client).request('POST', '/mcp', [body]);
            if (!start.includes('"sum":3')) throw new Error(`Unexpected answer: ${start}`);
          }),
        ),
    );
    rows.push([version, ours, asDocumented, ours / asDocumented, withHoisted, ours / withHoisted]);
  }
  const header = ['Protocol', 'mcp-core', 'SDK as documented', 'Ratio', 'SDK, schemas hoisted', 'Ratio'];
  printTable(`mcp-core: calls/s of a trivial tool among 20, ${CLIENTS} HTTP clients`, header, rows);
}
