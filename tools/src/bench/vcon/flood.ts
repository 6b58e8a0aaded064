import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Connection, type Endpoint, withConnections } from '../connection.ts';
import { median, milliseconds, percentile } from '../measure.ts';
import type { Backend, BackendName } from './backends.ts';
import { KIB, sampleVcon, templateOf } from './samples.ts';
import { type Site, startSite } from './site.ts';

const PROBE_EVERY_MS = 20;
const IDLE_MS = 1500;

type SiteOptions = Awaited<ReturnType<Backend['emptyStore']>>;

/** Something that one tenant does to a server. */
export interface Flood {
  name: string;
  /** By default it runs on all. */
  only?: BackendName[];
  /** Changes how the server starts, such as to put a proxy before its bucket. `cleanUp` runs once it has stopped. */
  configure?(options: SiteOptions): Promise<{ options: SiteOptions; cleanUp(): unknown }>;
  /**
   * Prepares the site's own tenant, and gives the function that floods the server and resolves when that is over.
   * `options` would start a second server on the same store.
   */
  prepare(site: Site, options: SiteOptions): Promise<() => Promise<unknown>>;
  /** The other tenant's request, if not a small store. */
  probe?(connection: Connection): Promise<unknown>;
}

const small = templateOf(sampleVcon(2 * KIB));
const storeSmall = (connection: Connection) => connection.request('POST', '/vcons', small.fill(randomUUID()));

export const FLOOD_COLUMNS = [
  'Idle, ms',
  'Median, ms',
  '× idle',
  'p99, ms',
  '/ready median, ms',
  '/ready slowest, ms',
  'Peak, MiB',
];

/** Times another tenant's request on a new server, idle and then during the flood. Any refusal of it is an error. */
export async function measureFlood(flood: Flood, backend: Backend): Promise<(number | undefined)[]> {
  const empty = await backend.emptyStore();
  const { options = empty, cleanUp = () => {} } = (await flood.configure?.(empty)) ?? {};
  try {
    await using site = await startSite(options);
    const victim = await anotherTenant(site);
    const run = await flood.prepare(site, options);
    const probe = flood.probe ?? storeSmall;
    return await withConnections(victim, 1, async (connection) => {
      await storeSmall(connection(0));
      const idle = median(await timesDuring(sleep(IDLE_MS), () => probe(connection(0))));
      const flooding = run();
      // A load balancer's probe opens a new connection each time.
      const ready = () => withConnections(victim, 1, (fresh) => fresh(0).request('GET', '/ready'));
      const [times, readyTimes] = await Promise.all([
        timesDuring(flooding, () => probe(connection(0))),
        timesDuring(flooding, ready, 10 * PROBE_EVERY_MS),
      ]);
      const during = median(times);
      return [
        idle,
        during,
        during / idle,
        percentile(times, 0.99),
        median(readyTimes),
        percentile(readyTimes, 1),
        peakMiB(site),
      ];
    });
  } finally {
    await cleanUp();
  }
}

async function timesDuring(work: Promise<unknown>, request: () => Promise<unknown>, pauseMs = PROBE_EVERY_MS) {
  let isOver = false;
  const times: number[] = [];
  async function repeat() {
    for (; !isOver; await sleep(pauseMs)) times.push(await milliseconds(request));
  }
  const ended = work.finally(() => {
    isOver = true;
  });
  await Promise.all([ended, repeat()]);
  return times;
}

async function anotherTenant({ api, endpoint, operatorToken }: Site): Promise<Endpoint> {
  const { id } = await api<{ id: string }>('POST', '/admin/tenants', { name: 'another' }, operatorToken);
  const key = { label: 'bench', scopes: ['write', 'read'] };
  const { token } = await api<{ token: string }>('POST', `/admin/tenants/${id}/keys`, key, operatorToken);
  return { ...endpoint, headers: { authorization: `Bearer ${token}` } };
}

/** The most memory that the server has had resident. Only Linux tells. */
export function peakMiB({ child }: Site): number | undefined {
  if (process.platform !== 'linux') return undefined;
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))?.[1]) / KIB;
}
