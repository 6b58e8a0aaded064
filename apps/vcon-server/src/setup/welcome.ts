import { existsSync, realpathSync } from 'node:fs';
import { writeFileDurably } from '@strongroom/vcon-store';
import { stringify } from 'smol-toml';
import { type Address, formatAddress } from '../config/address.ts';
import { describeDatabase, locateDatabase } from '../config/database.ts';
import type { Config } from '../config/server.ts';
import type { RunningServer } from '../server.ts';
import type { Locations } from './locations.ts';

const LOOPBACK: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '::1' };

const originOf = ({ host, port }: Address) => `https://${formatAddress({ host: LOOPBACK[host] ?? host, port })}`;

/** Points the two client files at the addresses that are now being served. */
export async function writeClientFiles(at: Locations, { tls, operator }: Config, server: RunningServer): Promise<void> {
  const write = (path: string, address: Address, key_file: string, ca: string) => {
    const settings = stringify({ url: `${originOf(address)}/mcp`, key_file, ca });
    return writeFileDurably(
      path,
      `# Each start of vcon-server rewrites this file. To change it, make a copy.\n${settings}`,
      {
        replace: true,
      },
    );
  };
  await write(at.tenantClient, server.address, at.tenantKey, tls.cert);
  await write(at.operatorClient, server.operatorAddress ?? server.address, at.operatorKey, (operator?.tls ?? tls).cert);
}

/** Where everything is, and how to connect an agent. */
export function welcome(at: Locations, config: Config, server: RunningServer): string {
  const places = [
    ['API', originOf(server.address)],
    ['Console', `${originOf(server.address)}/console/  (paste a key from a file below)`],
    ['Configuration', at.config],
    ['Data', describeDatabase(locateDatabase(config))],
    ['Certificate', config.tls.cert],
    ...[
      ['Tenant key', at.tenantKey],
      ['Operator key', at.operatorKey],
    ].filter(([, path = '']) => existsSync(path)),
  ];
  // An MCP client starts its servers with a PATH and a working directory of its own.
  const script = realpathSync(process.argv[1] ?? '');
  const bridge = { command: process.execPath, args: [script, 'mcp', '--config', at.tenantClient] };
  return `${places.map(([name = '', place]) => `${name.padEnd(15)}${place}`).join('\n')}

To connect an agent, paste this into its MCP configuration:

${JSON.stringify({ mcpServers: { 'vcon-server': bridge } }, null, 2)}

For an agent that manages tenants and keys, name ${at.operatorClient} instead.`;
}
