import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { alternate, milliseconds, printTable } from '../measure.ts';
import { KIB, mix, sampleVcon, templateOf } from './samples.ts';
import { fill, type Site, searchAll, startSite } from './site.ts';

const INDEXED = 100_000;
/** Each ticket word and each caller is in five vCons. */
const DISTINCT = INDEXED / 5;

const ticket = (index: number) => `ticket${index}x`;
const caller = (index: number) => `+1202${5_000_000 + index}`;

export async function benchSearch(): Promise<void> {
  const rows = [['Without the index: a full pass over 3,000 of the mix', await fullPass()], ...(await withIndex())];
  printTable('vcon-server: search over HTTPS on SQLite', ['Search', 'Median, ms'], rows);
}

async function timed(site: Site, rounds: number, hits: number, criteria: (round: number) => Record<string, string>) {
  const [time] = await alternate([site], rounds, (_, round) =>
    milliseconds(async () => assert.equal(await searchAll(site, criteria(round)), hits)),
  );
  return time;
}

async function fullPass() {
  await using site = await startSite();
  await fill(site, 3000, mix().map(templateOf));
  return await timed(site, 3, 0, () => ({ query: 'zzzz' }));
}

async function withIndex() {
  await using site = await startSite();
  const { tenant } = await site.api<{ tenant: string }>('GET', '/key');
  const templates = Array.from({ length: DISTINCT }, (_, index) =>
    templateOf({ ...sampleVcon(2 * KIB, caller(index)), subject: ticket(index) }),
  );
  await fill(site, INDEXED, templates);
  await site.api('PUT', `/admin/tenants/${tenant}/search`, { search: 'index' }, site.operatorToken);
  // Until the index has caught up, a search that finds nothing needs more than one call.
  const caughtUp = async () => (await site.api<{ next: unknown }>('POST', '/search', { query: 'zzzz' })).next === null;
  const building = await milliseconds(async () => {
    do await sleep(3000);
    while (!(await caughtUp()));
  });
  await sleep(3000);

  return [
    ['Building the index of 100,000 of 2 KiB', building],
    ['With it: a rare word', await timed(site, 31, 5, (round) => ({ query: ticket(round * 601) }))],
    ['With it: a party', await timed(site, 31, 5, (round) => ({ party: caller(round * 607) }))],
    ['With it: the first 20 hits of a common word', await timed(site, 31, 20, () => ({ query: 'the' }))],
  ];
}
