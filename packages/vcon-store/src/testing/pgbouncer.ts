import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { account } from './postgres.ts';
import { findProgram, freePort, isAvailable } from './programs.ts';

const pgbouncer = findProgram('pgbouncer') ?? ['/usr/sbin/pgbouncer'].find(existsSync);

/** For `describe.skipIf(!hasPgBouncer())`. Throws instead of answering false when `CI=true`. */
export const hasPgBouncer = () => isAvailable(pgbouncer, 'Install PgBouncer: apt-get install pgbouncer.');

/** A throwaway PgBouncer on loopback in front of a cluster, with stock settings but for its mode and its pool's size. */
export async function startPgBouncer(clusterUrl: string, mode: 'session' | 'transaction', poolSize = 20) {
  const folder = mkdtempSync(join(tmpdir(), 'strongroom-pgbouncer-'));
  chmodSync(folder, 0o755);
  const url = new URL(clusterUrl);
  const port = await freePort();
  const settings = [
    '[databases]',
    `* = host=${url.hostname} port=${url.port}`,
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${port}`,
    'unix_socket_dir =',
    'auth_type = trust',
    'auth_file = users.txt',
    `pool_mode = ${mode}`,
    `default_pool_size = ${poolSize}`,
  ];
  writeFileSync(join(folder, 'pgbouncer.ini'), `${settings.join('\n')}\n`);
  writeFileSync(join(folder, 'users.txt'), `"${url.username}" ""\n`);
  const child = spawn(pgbouncer ?? 'pgbouncer', ['pgbouncer.ini'], { ...account(), cwd: folder });
  const exited = once(child, 'exit');
  await new Promise((resolve, reject) => {
    let log = '';
    child.stderr.on('data', (text) => {
      log += text;
      if (log.includes('process up')) resolve(undefined);
    });
    exited.then(() => reject(new Error(`PgBouncer did not start: ${log}`)), reject);
  });
  url.port = String(port);
  return {
    url: url.href,
    async remove() {
      child.kill('SIGKILL');
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
