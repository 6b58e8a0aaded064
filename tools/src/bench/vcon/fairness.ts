import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasS3, postgresPrograms, startPostgres, startS3, startStallingProxy } from '@strongroom/vcon-store/testing';
import { temporaryFolder } from '../../support/processes.ts';
import { withConnections } from '../connection.ts';
import { median, milliseconds, percentile, printTable } from '../measure.ts';
import { KIB, sampleVcon, smallVcons, templateOf } from './samples.ts';
import { fill, type Site, startSite } from './site.ts';

type Row = (string | number)[];
type Probe = [method: string, path: string];

const SEARCH: Probe = ['GET', '/search?query=zzzz'];
const times = <T>(count: number, make: (index: number) => T) => Array.from({ length: count }, (_, n) => make(n));

/** How long another tenant's small request takes while one tenant's reads are many, abandoned or stuck. */
export async function benchFairness(): Promise<void> {
  const rows: Row[] = [];
  {
    await using site = await startSite();
    rows.push(...(await readFloods(site, 'SQLite')));
  }
  if (postgresPrograms) rows.push(...(await onPostgres()));
  if (hasS3()) rows.push(await stalledBucket());
  const header = ['During', 'On', 'Idle, ms', 'Median, ms', '× idle', 'p99, ms', 'Peak memory, MiB'];
  printTable("vcon-server: another tenant's small request", header, rows);
}

/** The same server, as a new tenant that has one vCon of this size. */
async function addBystander(site: Site, bytes = 2 * KIB) {
  const operator = { ...site.endpoint, headers: { authorization: `Bearer ${site.operatorToken}` } };
  const token = await withConnections(operator, 1, async (connection) => {
    const post = async (path: string, body: object) =>
      JSON.parse((await connection(0).request('POST', path, [Buffer.from(JSON.stringify(body))])).start);
    const { id } = await post('/admin/tenants', { name: randomUUID() });
    return (await post(`/admin/tenants/${id}/keys`, { scopes: ['read', 'write'] })).token;
  });
  const bystander = { ...site, endpoint: { ...site.endpoint, headers: { authorization: `Bearer ${token}` } } };
  const [uuid] = await fill(bystander, 1, [templateOf(sampleVcon(bytes))], 1);
  return { bystander, read: ['GET', `/vcons/${uuid}`] as Probe };
}

/** Repeats the request before the flood and during it. Any request that fails ends the benchmark. */
function measure(site: Site, probe: Probe, flood: () => Promise<unknown>): Promise<number[]> {
  return withConnections(site.endpoint, 1, async (connection) => {
    async function timesDuring(work: Promise<unknown>) {
      const samples: number[] = [];
      let running = true;
      const repeat = async () => {
        for (; running; await sleep(5)) samples.push(await milliseconds(() => connection(0).request(...probe)));
      };
      const stop = () => {
        running = false;
      };
      await Promise.all([repeat(), work.finally(stop)]);
      return samples;
    }
    const idle = median(await timesDuring(sleep(1000)));
    const busy = await timesDuring(flood());
    const peak = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${site.child.pid}/status`, 'utf8'))?.[1]) / KIB;
    return [idle, median(busy), median(busy) / idle, percentile(busy, 0.99), peak];
  });
}

async function readFloods(site: Site, database: string): Promise<Row[]> {
  await fill(site, 20_000, smallVcons());
  await fill(site, 32, [templateOf(sampleVcon(400 * KIB))], 4);
  const { bystander, read } = await addBystander(site);

  const atOnce = (clients: number, request: Probe) =>
    withConnections(site.endpoint, clients, (connection) =>
      Promise.all(times(clients, (client) => connection(client).request(...request))),
    );
  async function abandonVerifications() {
    await withConnections(site.endpoint, 20, async (connection) => {
      for (const client of times(20, connection)) client.request('GET', '/audit/verify').catch(() => {});
      await sleep(100);
    });
    await sleep(1000);
  }
  const floods = {
    '20 abandoned verifications': abandonVerifications,
    '20 verifications': () => atOnce(20, ['GET', '/audit/verify']),
    '200 searches': () => atOnce(200, SEARCH),
    '200 listings of 1,000': () => atOnce(200, ['GET', '/vcons?limit=1000']),
  };
  const rows: Row[] = [];
  for (const [name, flood] of Object.entries(floods)) {
    rows.push([name, database, ...(await measure(bystander, read, flood))]);
  }
  return rows;
}

async function onPostgres(): Promise<Row[]> {
  const cluster = await startPostgres({ durable: true });
  try {
    await using site = await startSite({ env: { VCON_DATABASE_URL: cluster.url } });
    const { tenant } = await site.api<{ tenant: string }>('GET', '/key');
    const { bystander, read } = await addBystander(site);

    // To the server under test, a session that sleeps with the lock is a frozen server.
    async function freeze() {
      const script = `BEGIN; SELECT FROM tenants WHERE id = '${tenant}' FOR UPDATE; SELECT pg_sleep(3)`;
      const psql = spawn(join(postgresPrograms ?? '', 'psql'), [cluster.url, '-c', script], { stdio: 'ignore' });
      await Promise.all([once(psql, 'exit'), sleep(300).then(() => fill(site, 32, smallVcons()))]);
    }
    const frozen = [
      "A frozen server with one tenant's lock",
      'PostgreSQL',
      ...(await measure(bystander, read, freeze)),
    ];
    return [frozen, ...(await readFloods(site, 'PostgreSQL'))];
  } finally {
    await cluster.remove();
  }
}

/** Here the other tenant's request is a search, of one vCon that is large enough to count against memory. */
async function stalledBucket(): Promise<Row> {
  const s3 = await startS3();
  const { endpoint = '', region, bucket, credentials } = s3.emptyPrefix();
  const proxy = await startStallingProxy(endpoint);
  try {
    await using folder = await temporaryFolder();
    const secret = join(folder.path, 'secret');
    writeFileSync(secret, credentials?.secretAccessKey ?? '', { mode: 0o600 });
    const table = {
      region,
      bucket,
      endpoint: proxy.url,
      allow_http: true,
      path_style: true,
      access_key_id: credentials?.accessKeyId,
      secret_access_key_file: secret,
    };
    const settings = Object.entries(table).map(([key, value]) => `storage.s3.${key} = ${JSON.stringify(value)}`);
    await using site = await startSite({ settings: settings.join('\n') });
    await fill(site, 1, [templateOf(sampleVcon(200 * KIB))], 1);
    const { bystander } = await addBystander(site, 200 * KIB);
    return await withConnections(site.endpoint, 1, async (connection) => {
      const { tenant } = await site.api<{ tenant: string }>('GET', '/key');
      async function stall() {
        const stalling = proxy.stallNextRead(tenant);
        connection(0)
          .request(...SEARCH)
          .catch(() => {});
        await stalling;
        await sleep(2000);
      }
      return ['One stalled read', 'S3', ...(await measure(bystander, SEARCH, stall))];
    });
  } finally {
    proxy.close();
    await s3.remove();
  }
}
