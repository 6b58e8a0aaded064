import { execFileSync, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { appendFileSync, chmodSync, chownSync, mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { psql } from '@strongroom/vcon-store/testing';
import { expect, onTestFinished, test } from 'vitest';
import { Operator } from './support/operator.ts';
import { onBothDatabases, temporaryFolder } from './support/site.ts';
import { newVcon } from './support/vcons.ts';

/** A real disk of 32 MiB. The test is skipped where this user may not mount one. */
function smallDisk(skip) {
  const { folder, remove } = temporaryFolder();
  onTestFinished(remove);
  skip(spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=32m', 'tmpfs', folder]).status !== 0, 'cannot mount a tmpfs');
  onTestFinished(() => void execFileSync('umount', ['--lazy', folder]));
  const filler = join(folder, 'filler');
  return {
    folder,
    /** Takes every free byte, as another program's log would. */
    fill: () => expect(() => appendFileSync(filler, Buffer.alloc(32 * 2 ** 20))).toThrow('ENOSPC'),
    enlarge: () => execFileSync('mount', ['-o', 'remount,size=64m', folder]),
  };
}

/** Has PostgreSQL put a database's tables on the disk. */
function useTablespace(url, disk) {
  const [folder, name] = [join(disk.folder, 'tables'), new URL(url).pathname.slice(1)];
  const { uid, gid } = statSync(psql(url, 'SHOW data_directory'));
  chmodSync(disk.folder, 0o755);
  mkdirSync(folder);
  chownSync(folder, uid, gid);
  psql(url, `CREATE TABLESPACE ${name} LOCATION '${folder}'; ALTER DATABASE ${name} SET default_tablespace = ${name}`);
  onTestFinished(
    () => void psql(new URL('postgres', url).href, `DROP DATABASE ${name} WITH (FORCE); DROP TABLESPACE ${name}`),
  );
}

const bulky = () => newVcon({ subject: randomBytes(300_000).toString('base64') });

onBothDatabases((database) => {
  test('on a full disk no vCon is stored, but delete, hold, revoke, backup and restart work', async ({ skip }) => {
    const disk = smallDisk(skip);
    const operator = await Operator.ofNewSite({ database, settings: { data_dir: join(disk.folder, 'data') } });
    const { databaseUrl, folder } = operator.site;
    if (databaseUrl) useTablespace(databaseUrl, disk);
    const key = await operator.newTenant('acme', '--retention 0d');
    const leaked = await operator.newKey(key.tenant);
    const first = await operator.serve();
    const client = first.as(key);
    const status = async (...request) => (await client.request(...request)).status;
    const stored = [];
    for (let vcon = bulky(); (await status('POST', '/vcons', vcon)) === 201; vcon = bulky()) stored.push(vcon);
    expect(stored.length).toBeGreaterThan(10);
    const [erased, held] = stored;

    const remedies = [
      // Reads are recorded, so enough of them need a new page.
      async () =>
        expect(new Set(await Promise.all(Array.from({ length: 100 }, () => status('GET', '/vcons?limit=1'))))).toEqual(
          new Set([200]),
        ),
      async () => expect(await status('DELETE', `/vcons/${erased.uuid}`)).toBe(204),
      async () => expect(await status('PUT', `/legal/vcons/${held.uuid}/hold`)).toBe(204),
      async () => expect(await status('POST', '/vcons', newVcon())).toBe(503),
      () => operator.does(`key revoke ${leaked.id}`),
      async () => expect(await operator.does(`backup ${folder}/backup`)).toMatchObject({ versions: stored.length - 1 }),
      async () =>
        expect(await first.stop()).toMatchObject({ code: 0, stderr: expect.stringContaining('disk is full') }),
    ];
    for (const remedy of remedies) {
      disk.fill();
      await remedy();
    }
    disk.fill();
    const second = await operator.serve();
    expect((await second.as(key).get(`/vcons/${held.uuid}`)).text).toBe(JSON.stringify(held));
    expect((await second.as(key).get(`/legal/vcons/${erased.uuid}`)).outcome).toBe('gone');
    expect((await second.as(leaked).get('/key')).status).toBe(401);

    disk.enlarge();
    await expect.poll(async () => (await second.as(key).request('POST', '/vcons', bulky())).status).toBe(201);
  });
});
