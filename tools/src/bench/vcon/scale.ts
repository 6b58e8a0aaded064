import { readFileSync } from 'node:fs';
import { type Connection, withConnections } from '../connection.ts';
import { alternate, median, milliseconds, percentile, printTable, throughput } from '../measure.ts';
import { KIB, MIB, pick, sampleVcon, smallVcons, templateOf } from './samples.ts';
import { CLIENTS, fill, type Site, startSite, toolCall } from './site.ts';

/** A store of a million vCons beside one of ten thousand. */
export async function benchScale(): Promise<void> {
  const templates = smallVcons();
  await using small = await startSite();
  await using large = await startSite();
  const sides = [
    { site: small, uuids: await fill(small, 10_000, templates) },
    { site: large, uuids: await fill(large, 1_000_000, templates) },
  ];

  const p99 = (path: (uuids: string[]) => string) =>
    alternate(sides, 5, async ({ site, uuids }) => {
      const times: number[] = [];
      const timed = async (connection: Connection) =>
        times.push(await milliseconds(() => connection.request('GET', path(uuids))));
      await withConnections(site.endpoint, CLIENTS, (connection) =>
        throughput(CLIENTS, 1, (client) => timed(connection(client))),
      );
      return percentile(times, 0.99);
    });
  const reads = await p99((uuids) => `/vcons/${pick(uuids)}`);
  const lists = await p99(() => '/vcons');
  // Last, and briefly, since this grows the small store.
  const stores = await alternate(
    sides,
    5,
    async ({ site }) => 2e6 / (await milliseconds(() => fill(site, 2000, templates, CLIENTS))),
  );

  const row = (name: string, [few = 0, many = 0]: number[]) => [name, few, many, many / few];
  printTable(
    'vcon-server: vCons of 2 KiB on SQLite',
    ['Measure', '10,000', '1,000,000', 'Ratio'],
    [
      row('Read p99, ms', reads),
      row('List p99, ms', lists),
      row('Stores/s', stores),
      row('Peak resident memory, MiB', [small, large].map(peakMebibytes)),
    ],
  );
}

function peakMebibytes({ child }: Site): number {
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))?.[1]) / KIB;
}

/** Reading one large vCon through `vcon_get`, page by page. */
export async function benchPaging(): Promise<void> {
  await using site = await startSite();
  const rows = [];
  for (const mebibytes of [1, 4, 15.9]) {
    const [uuid] = await fill(site, 1, [templateOf(sampleVcon(mebibytes * MIB))]);
    const readAll = async () => {
      type Paged = { result: { structuredContent: { next_cursor: string | null } } };
      for (let cursor: string | null = '0'; cursor !== null; ) {
        const page: Paged = await site.api('POST', '/mcp', toolCall('vcon_get', { uuid, cursor, max_bytes: 24 * KIB }));
        cursor = page.result.structuredContent.next_cursor;
      }
    };
    const time = median([await milliseconds(readAll), await milliseconds(readAll), await milliseconds(readAll)]);
    rows.push([mebibytes, time, time / mebibytes]);
  }
  printTable('vcon-server: one vCon read in pages of 24 KiB', ['MiB', 'ms', 'ms per MiB'], rows);
}
