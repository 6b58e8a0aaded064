import { scriptCommand, start } from '../../support/processes.ts';
import { withConnections } from '../connection.ts';
import { alternate, median, printTable, type Suite, throughput } from '../measure.ts';

type Call = (client: number) => Promise<void>;

const CLIENTS = 8;
const WARM_UP_CPU_SECONDS = 5;
const addition = { name: 'add_7', arguments: { a: 1, b: 2 } };

const ERAS = [
  { version: '2025-11-25', params: addition, headers: {} },
  {
    version: '2026-07-28',
    params: {
      ...addition,
      _meta: {
        'io.modelcontextprotocol/protocolVersion': '2026-07-28',
        'io.modelcontextprotocol/clientCapabilities': {},
      },
    },
    headers: { 'mcp-method': 'tools/call', 'mcp-name': addition.name },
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
    type Side = typeof core;
    const withCalls = <Value>(side: Side, work: (call: Call, cpuSeconds: () => Promise<number>) => Promise<Value>) =>
      withConnections({ url: new URL(`http://127.0.0.1:${side.announced}`), headers }, CLIENTS, (connection) =>
        work(
          async (client) => {
            const { start } = await connection(client).request('POST', '/mcp', [body]);
            if (!start.includes('"sum":3')) throw new Error(`Unexpected answer: ${start}`);
          },
          async () => Number((await connection(0).request('GET', '/cpu')).start) / 1e6,
        ),
      );

    const sides = [core, documented, hoisted];
    for (const side of sides) await withCalls(side, warmUp);
    const cpuRates = new Map(sides.map((side): [Side, number[]] => [side, []]));
    const rates = await alternate(sides, full ? 5 : 3, (side) =>
      withCalls(side, async (call, cpuSeconds) => {
        const before = await cpuSeconds();
        let calls = 0;
        const rate = await throughput(CLIENTS, full ? 2 : 1, (client) => call(client).then(() => calls++));
        cpuRates.get(side)?.push(calls / ((await cpuSeconds()) - before));
        return rate;
      }),
    );
    rows.push(rowOf(version, 'second', rates), rowOf(version, 'CPU second', [...cpuRates.values()].map(median)));
  }
  const header = ['Protocol', 'Calls per', 'mcp-core', 'SDK as documented', 'Ratio', 'SDK, schemas hoisted', 'Ratio'];
  printTable(`mcp-core: calls of a trivial tool among 20, ${CLIENTS} HTTP clients`, header, rows);
}

/**
 * Gives each side the same CPU time for V8 to optimise it. On a busy machine that takes mcp-core some 15,000 calls,
 * of which the first cost three or four times as much as the rest.
 */
async function warmUp(call: Call, cpuSeconds: () => Promise<number>): Promise<void> {
  const end = (await cpuSeconds()) + WARM_UP_CPU_SECONDS;
  while ((await cpuSeconds()) < end) await throughput(CLIENTS, 0.25, call);
}

function rowOf(version: string, unit: string, [ours = 0, asDocumented = 0, withHoisted = 0]: number[]) {
  return [version, unit, ours, asDocumented, ours / asDocumented, withHoisted, ours / withHoisted];
}
