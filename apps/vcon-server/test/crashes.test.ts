import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasPostgres, startPostgres } from '@strongroom/vcon-store/testing';
import { expect, onTestFinished, test } from 'vitest';
import { onBothDatabases } from './support/site.ts';
import { LONG, Load, prepareSite, scale } from './support/trial.ts';

const KILLS = scale('TRIAL_KILLS', 3);
const RESTARTS = scale('TRIAL_RESTARTS', 1);

const readiness = (client) =>
  expect.poll(async () => (await client.with({ token: null }).get('/ready')).status, { timeout: 30_000 });

onBothDatabases((database) => {
  test(`${KILLS} kills under 16 writers lose nothing that was acknowledged`, LONG, async ({ annotate }) => {
    const site = await prepareSite({ database });
    const load = new Load();
    for (let kill = 0; kill < KILLS; kill++) {
      const server = await site.serve();
      load.start([server.client]);
      await load.advance();
      await sleep((kill * 37) % 100);
      await server.stop('SIGKILL');
      await load.stop();
    }
    expect(load.failures.filter((failure) => !/^(ECONNRESET|ECONNREFUSED|EPIPE|download-cut)$/.test(failure))).toEqual(
      [],
    );
    await load.expectNothingLost(site, (await site.serve()).client);
    await annotate(`${load.versions.size} versions and ${load.records.length} records acknowledged`);
  });
});

test.skipIf(!hasPostgres())(
  'a PostgreSQL that crashes under load loses nothing, and is found again',
  LONG,
  async () => {
    const cluster = await startPostgres();
    onTestFinished(cluster.remove);
    const site = await prepareSite({ database: 'postgres', cluster: cluster.url });
    const { client } = await site.serve();
    const load = new Load();
    load.start([client]);
    for (let restart = 0; restart < RESTARTS; restart++) {
      await load.advance(50);
      await cluster.crash();
      await readiness(client).toBe(503);
      await cluster.start();
    }
    await load.advance(50);
    await load.stop();
    await readiness(client).toBe(200);
    // A streamed download that has sent its headers can report the crash only by ending early.
    const mayOccur = ['audit-failed', 'download-cut'];
    expect(new Set([...load.failures, ...mayOccur])).toEqual(new Set(['unavailable', ...mayOccur]));
    await load.expectNothingLost(site, client);
  },
);

test.runIf(process.platform === 'linux')(
  'a disk that fills loses nothing, and serves again once it has room',
  async () => {
    const site = await prepareSite();
    const { client, child } = await site.serve();
    // A limit on the size of files stands in for the disk, since mounting a small one takes privileges.
    const limitFiles = (bytes) => execFileSync('prlimit', [`--pid=${child.pid}`, `--fsize=${bytes}:`]);
    const load = new Load();
    limitFiles(3e6);
    load.start([client]);
    await expect.poll(() => load.failures.length, { timeout: 30_000 }).toBeGreaterThan(100);
    limitFiles(0);
    await readiness(client).toBe(503);

    limitFiles('unlimited');
    await load.advance(50);
    await load.stop();
    await readiness(client).toBe(200);
    expect(load.failures.filter((failure) => !['unavailable', 'audit-failed'].includes(failure))).toEqual([]);
    await load.expectNothingLost(site, client);
  },
);
