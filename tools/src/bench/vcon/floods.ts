import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:https';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { withConnections } from '../connection.ts';
import { printTable } from '../measure.ts';
import { backends } from './backends.ts';
import { FLOOD_COLUMNS, type Flood, measureFlood } from './flood.ts';
import { KIB, MIB, smallVcons } from './samples.ts';
import { fill, type Site } from './site.ts';
import { STORE_FLOODS } from './store-floods.ts';

const SLOW_SECONDS = 8;

/** Sends the same kind of request on `count` connections at once. Only `at-capacity` may refuse one. */
function atOnce({ endpoint }: Site, count: number, method: string, path: string, body?: () => Buffer[]) {
  const tolerate = (error: Error) => (error.message.includes('answered 503') ? undefined : Promise.reject(error));
  return withConnections(endpoint, count, (connection) =>
    Promise.all(
      Array.from({ length: count }, (_, client) => connection(client).request(method, path, body?.()).catch(tolerate)),
    ),
  );
}

const gzipBodies: Flood = {
  name: 'Sixty 17 kB gzip bodies',
  async prepare(site) {
    const filler = gzipSync(Buffer.alloc(16 * MIB, 'a '));
    const body = () => [gzipSync(`{"uuid":"${randomUUID()}","subject":"`), filler, gzipSync('"}')];
    return () => atOnce(site, 60, 'POST', '/vcons', body);
  },
};

/** Each sends more than a small body, and then 2 kB a second, which is too fast to be cut off. */
const slowUploads = (name: string, count: number): Flood => ({
  name,
  async prepare({ endpoint: { url, ca, headers } }) {
    async function upload() {
      const outgoing = request(new URL('/vcons', url), { method: 'POST', ca, headers, agent: false });
      outgoing.on('error', () => {}).write('{"subject":"'.padEnd(200 * KIB, 'a'));
      await once(outgoing, 'socket');
      for (let second = 0; second < SLOW_SECONDS; second++) await sleep(1000, outgoing.write('a'.repeat(2 * KIB)));
      outgoing.destroy();
    }
    return () => Promise.all(Array.from({ length: count }, upload));
  },
});

const manySearches: Flood = {
  name: '200 searches at once',
  async prepare(site) {
    await fill(site, 1000, smallVcons());
    return () => atOnce(site, 200, 'GET', '/search?query=zzzz');
  },
};

const hugeChat: Flood = {
  name: 'Searching the gzip of a 50 MiB chat',
  async prepare(site) {
    const message = '{"type":"text","parties":[0],"body":"hello there, again"},';
    const chat = gzipSync(`{"uuid":"${randomUUID()}","dialog":[${message.repeat((50 * MIB) / message.length)}{}]}`);
    await withConnections(site.endpoint, 1, (connection) => connection(0).request('POST', '/vcons', [chat]));
    return () => atOnce(site, 2, 'GET', '/search?query=zzzz');
  },
};

const FLOODS = [
  gzipBodies,
  slowUploads('Eight slow chunked uploads', 8),
  slowUploads('512 slow uploads', 512),
  manySearches,
  hugeChat,
  ...STORE_FLOODS,
];

/** What one tenant's flood costs another. `FLOOD` and `BACKEND` in the environment pick some by part of their name. */
export async function benchFloods(): Promise<void> {
  const { FLOOD = '', BACKEND = '' } = process.env;
  for await (const backend of backends()) {
    if (!backend.name.includes(BACKEND)) continue;
    const rows = [];
    for (const flood of FLOODS) {
      if (!flood.name.includes(FLOOD) || flood.only?.includes(backend.name) === false) continue;
      rows.push([flood.name, ...(await measureFlood(flood, backend))]);
    }
    printTable(`vcon-server on ${backend.name}: another tenant's small request`, ['During', ...FLOOD_COLUMNS], rows);
  }
}
