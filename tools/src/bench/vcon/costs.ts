import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { builtCommand, temporaryFolder } from '../../support/processes.ts';
import { printTable } from '../measure.ts';
import { mix, templateOf } from './samples.ts';
import { CLIENTS, fill, startSite } from './site.ts';

/** What a store costs in syncs and in disk. */
export async function benchCosts(): Promise<void> {
  const hasStrace = spawnSync('strace', ['-V']).status === 0;
  const syncs = hasStrace ? await syncsPerStore() : ['needs strace', 'needs strace'];
  printTable(
    'vcon-server: the cost of a store on SQLite, same mix',
    ['Measure', 'Value'],
    [
      ['Syncs per store, 1 client', syncs[0]],
      [`Syncs per store, ${CLIENTS} clients`, syncs[1]],
      ['Bytes on disk per byte received', await diskShare()],
    ],
  );
}

/** Counted at the system call, so that checkpoints are included. */
async function syncsPerStore(): Promise<number[]> {
  await using folder = await temporaryFolder();
  const trace = join(folder.path, 'trace');
  const strace = ['-Df', '--seccomp-bpf', '-e', 'trace=fsync,fdatasync', '-o', trace];
  await using site = await startSite({ command: ['strace', ...strace, ...builtCommand('vcon-server')] });
  const syncsSoFar = () => readFileSync(trace, 'utf8').split('sync(').length;
  const templates = mix().map(templateOf);

  const shares = [];
  for (const clients of [1, CLIENTS]) {
    const before = syncsSoFar();
    const { length } = await fill(site, 3000, templates, clients);
    shares.push((syncsSoFar() - before) / length);
  }
  return shares;
}

/** The whole data directory, audit log and indexes included but not the fixed reserve, once the server has stopped. */
async function diskShare(): Promise<number> {
  const templates = mix().map(templateOf);
  const rounds = 100;
  await using site = await startSite();
  await fill(site, rounds * templates.length, templates);
  await site.stop();
  const onDisk = readdirSync(site.dataFolder)
    .filter((file) => file !== 'disk-reserve')
    .reduce((sum, file) => sum + statSync(join(site.dataFolder, file)).size, 0);
  return onDisk / (rounds * templates.reduce((sum, { bytes }) => sum + bytes, 0));
}
