import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { postgresPrograms, startStallingProxy } from '@strongroom/vcon-store/testing';
import { withConnections } from '../connection.ts';
import type { Flood } from './flood.ts';
import { KIB, sampleVcon, smallVcons, templateOf } from './samples.ts';
import { fill, type Site } from './site.ts';

const SEARCH = '/search?query=zzzz';

const tenantOf = async (site: Site) => (await site.api<{ tenant: string }>('GET', '/key')).tenant;

/** Sends `count` requests at once. With `leave`, their clients hang up when it resolves, without waiting for answers. */
function getAtOnce({ endpoint }: Site, count: number, path: string, leave?: () => Promise<unknown>) {
  return withConnections(endpoint, count, (connection) => {
    const answers = Promise.all(Array.from({ length: count }, (_, client) => connection(client).request('GET', path)));
    return leave ? Promise.race([answers, leave()]) : answers;
  });
}

/** A flood of a tenant that has 20,000 small vCons, and as many audit records. */
const ofLargeTenant = (name: string, flood: (site: Site) => Promise<unknown>): Flood => ({
  name,
  only: ['SQLite', 'PostgreSQL'],
  async prepare(site) {
    await fill(site, 20_000, smallVcons());
    return () => flood(site);
  },
});

const largeSearches: Flood = {
  name: '200 searches through vCons of 400 KiB',
  async prepare(site) {
    await fill(site, 32, [templateOf(sampleVcon(400 * KIB))], 4);
    return () => getAtOnce(site, 200, SEARCH);
  },
};

/** To the server under test, a session that sleeps while it holds the lock is a frozen server. */
const frozenLock: Flood = {
  name: "A frozen server that holds one tenant's lock",
  only: ['PostgreSQL'],
  async prepare(site, { env }) {
    const script = `BEGIN; SELECT FROM tenants WHERE id = '${await tenantOf(site)}' FOR UPDATE; SELECT pg_sleep(3)`;
    const freeze = () =>
      promisify(execFile)(join(postgresPrograms ?? '', 'psql'), [env?.VCON_DATABASE_URL ?? '', '-c', script]);
    return () => Promise.all([freeze(), sleep(300).then(() => fill(site, 32, smallVcons()))]);
  },
};

function stalledRead(): Flood {
  let proxy: Awaited<ReturnType<typeof startStallingProxy>>;
  return {
    name: "One stalled S3 read, beside the other tenant's search",
    only: ['S3'],
    async configure({ settings = '', ...options }) {
      const [endpoint = ''] = /http:[^"]+/.exec(settings) ?? [];
      proxy = await startStallingProxy(endpoint);
      return { options: { ...options, settings: settings.replace(endpoint, proxy.url) }, cleanUp: proxy.close };
    },
    async prepare(site) {
      await fill(site, 1, [templateOf(sampleVcon(200 * KIB))], 1);
      const stalled = proxy.stallNextRead(await tenantOf(site));
      return () => getAtOnce(site, 1, SEARCH, () => stalled.then(() => sleep(3000)));
    },
    probe: (connection) => connection.request('GET', SEARCH),
  };
}

/** Reads that are many, abandoned or stuck. */
export const STORE_FLOODS = [
  ofLargeTenant('Twenty abandoned verifications', (site) =>
    getAtOnce(site, 20, '/audit/verify', () => sleep(100)).then(() => sleep(2000)),
  ),
  ofLargeTenant('Twenty verifications', (site) => getAtOnce(site, 20, '/audit/verify')),
  ofLargeTenant('200 listings of 1,000 vCons', (site) => getAtOnce(site, 200, '/vcons?limit=1000')),
  largeSearches,
  frozenLock,
  stalledRead(),
];
