import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { builtCommand } from '../../support/processes.ts';
import { withConnections } from '../connection.ts';
import { milliseconds, percentile, printTable } from '../measure.ts';
import { MIB, pick, sampleVcon, smallVcons, templateOf } from './samples.ts';
import { fill, type Site, searchAll, startSite } from './site.ts';

const READ_EVERY_MS = 2;
const VCONS = 20_000;

/** How long a small read takes while the server does something heavy. */
export async function benchInterference(): Promise<void> {
  await using site = await startSite();
  const uuids = await fill(site, VCONS, smallVcons());
  const [kept, doomed] = [uuids.slice(0, VCONS / 2), uuids.slice(VCONS / 2)];
  const { tenant } = await site.api<{ tenant: string }>('GET', '/key');
  const large = [templateOf(sampleVcon(15.9 * MIB))];
  const [node, cli = ''] = builtCommand('vcon-server');
  const command = (...args: string[]) => promisify(execFile)(node, [cli, ...args], { env: site.environment });
  let largeUuids: string[] = [];

  async function storeLarge() {
    largeUuids = await fill(site, 10, large, 1);
  }

  const transcribeLarge = () =>
    withConnections(site.endpoint, 1, async (connection) => {
      for (const uuid of largeUuids) await connection(0).request('GET', `/vcons/${uuid}/transcript`);
    });

  async function purge() {
    await site.api('PATCH', `/admin/tenants/${tenant}`, { retention: '0d' }, site.operatorToken);
    await command('purge', 'now', '--tenant', tenant);
  }

  const rows = [
    ['Nothing', ...(await readsDuring(site, kept, () => sleep(2000)))],
    [
      `A search through ${VCONS.toLocaleString('en-US')} vCons`,
      ...(await readsDuring(site, kept, () => searchAll(site, { query: 'zzzz' }))),
    ],
    ['Ten stores of 16 MiB', ...(await readsDuring(site, kept, storeLarge))],
    ['Their ten transcripts', ...(await readsDuring(site, kept, transcribeLarge))],
    ['A tenant key rotation', ...(await readsDuring(site, kept, () => command('rekey', 'tenant', tenant)))],
  ];
  await withConnections(site.endpoint, 1, async (connection) => {
    for (const uuid of doomed) await connection(0).request('DELETE', `/vcons/${uuid}`);
  });
  rows.push([`A purge of ${doomed.length.toLocaleString('en-US')}`, ...(await readsDuring(site, kept, purge))]);
  printTable('vcon-server: small reads during other work', ['During', 'Seconds', 'p99, ms', 'Slowest, ms'], rows);
}

/** Reads are due on a fixed schedule, and each is timed from when it was due, so a stall counts for all that it delays. */
function readsDuring(site: Site, uuids: string[], work: () => Promise<unknown>): Promise<number[]> {
  return withConnections(site.endpoint, 64, async (connection) => {
    const times: number[] = [];
    let ended = Number.POSITIVE_INFINITY;
    const started = performance.now();
    const reader = async (_: unknown, client: number) => {
      for (let due = started + client * READ_EVERY_MS; due < ended; due += 64 * READ_EVERY_MS) {
        await sleep(Math.max(0, due - performance.now()));
        await connection(client).request('GET', `/vcons/${pick(uuids)}`);
        times.push(performance.now() - due);
      }
    };
    const timedWork = milliseconds(work).finally(() => {
      ended = performance.now();
    });
    const [elapsed] = await Promise.all([timedWork, ...Array.from({ length: 64 }, reader)]);
    return [elapsed / 1000, percentile(times, 0.99), percentile(times, 1)];
  });
}
