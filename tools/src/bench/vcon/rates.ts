import { join } from 'node:path';
import { postgresPrograms, startPostgres } from '@strongroom/vcon-store/testing';
import { scriptCommand, start } from '../../support/processes.ts';
import { type Connection, withConnections } from '../connection.ts';
import { alternate, printTable, type Suite, throughput } from '../measure.ts';
import { peerUrl } from '../peer.ts';
import { KIB, mix, pick } from './samples.ts';
import { mcpSide, peerSides, restSide } from './sides.ts';
import { CLIENTS, type Site, startSite } from './site.ts';

/**
 * Stores and reads a second: ours beside the floor and, when the environment names them, beside the peer and beside
 * another build of ours, whose `dist/cli.js` is `VCON_BASELINE_CLI`.
 */
export async function benchRates({ full }: Suite): Promise<void> {
  const peer = peerUrl('VCON_PEER_URL');
  const samples = mix();
  await using sqlite = await startSite();
  const baselineCli = process.env.VCON_BASELINE_CLI;
  await using baseline = baselineCli ? await startSite({ command: [process.execPath, baselineCli] }) : undefined;
  await using floor = await startFloor(sqlite);
  await using postgres = full && postgresPrograms ? await startOnPostgres() : undefined;

  const sides = [
    restSide(
      'Floor',
      { ...sqlite.endpoint, url: new URL(`https://127.0.0.1:${floor.announced}`) },
      samples,
      '/vcons',
      'PUT',
    ),
    restSide('SQLite, HTTP', sqlite.endpoint, samples, '/vcons'),
    mcpSide('SQLite, MCP', sqlite.endpoint, samples),
    ...(baseline
      ? [
          restSide('Baseline, HTTP', baseline.endpoint, samples, '/vcons'),
          mcpSide('Baseline, MCP', baseline.endpoint, samples),
        ]
      : []),
    ...(postgres ? [restSide('PostgreSQL, HTTP', postgres.endpoint, samples, '/vcons')] : []),
    ...(peer ? await peerSides(new URL(peer), process.env.VCON_PEER_KEY ?? '', samples) : []),
  ].map((side) => ({ ...side, stored: [] as string[], sent: 0 }));

  const measure = (request: (side: (typeof sides)[number], connection: Connection) => Promise<unknown>) =>
    alternate(sides, full ? 7 : 3, (side) =>
      withConnections(side.endpoint, CLIENTS, (connection) =>
        throughput(CLIENTS, full ? 2 : 1, (client) => request(side, connection(client))),
      ),
    );
  const stores = await measure(async (side, connection) => side.stored.push(await side.store(connection, side.sent++)));
  const reads = await measure(async (side, connection) => {
    const { bytes, start } = await side.read(connection, pick(side.stored));
    if (bytes < 1.5 * KIB) throw new Error(`${side.name} answered a read with ${start}`);
  });

  const withShare = (rates: number[], side: number) => [rates[side], (rates[side] ?? 0) / (rates[0] ?? 0)];
  printTable(
    `vcon-server: ${CLIENTS} HTTPS clients; 70% 2 KiB, 25% 16 KiB, 5% 256 KiB`,
    ['Server', 'Stores/s', 'Of the floor', 'Reads/s', 'Of the floor'],
    sides.map(({ name }, index) => [name, ...withShare(stores, index), ...withShare(reads, index)]),
  );
}

function startFloor({ dataFolder, setupFile }: Site) {
  const args = [join(dataFolder, '../floor.log'), setupFile('localhost.pem'), setupFile('localhost.key')];
  return start(scriptCommand(new URL('floor.ts', import.meta.url), ...args), /port=(\d+)\n/);
}

async function startOnPostgres(): Promise<Site> {
  const cluster = await startPostgres({ durable: true });
  const site = await startSite({ env: { VCON_DATABASE_URL: cluster.url } });
  return { ...site, [Symbol.asyncDispose]: () => Promise.resolve(site[Symbol.asyncDispose]()).finally(cluster.remove) };
}
