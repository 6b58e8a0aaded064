// Installs the packages outside the checkout, from tarballs and from git, and runs each one's main job.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { archonTour } from '../demo/archon-tour.ts';
import { heading } from '../demo/narrate.ts';
import { vconTour } from '../demo/vcon-tour.ts';
import { connectStdio } from '../support/mcp.ts';
import { repository, temporaryFolder } from '../support/processes.ts';
import { checkBundles } from './bundles.ts';

const PUBLISHED = ['packages/mcp-core', 'apps/archon-mcp', 'apps/vcon-server'];

await using scratch = await temporaryFolder();

function run(cwd: string, program: string, ...args: string[]): void {
  // Nothing here may need a compiler, so any attempt to use one fails.
  execFileSync(program, args, { cwd, stdio: 'inherit', env: { ...process.env, CC: 'false', CXX: 'false' } });
}

function install(name: string, ...packages: string[]): string {
  heading(`Installing from ${name}`);
  const project = join(scratch.path, name);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
  run(project, 'npm', 'install', '--no-audit', '--no-fund', ...packages);
  return project;
}

async function tourBothApps(project: string): Promise<void> {
  await vconTour(project, [join(project, 'node_modules/.bin/vcon-server')]);
  await archonTour(project, [join(project, 'node_modules/.bin/archon-mcp')]);
}

async function buildThirdServer(project: string): Promise<void> {
  heading('A third server, compiled against the packed mcp-core');
  copyFileSync(new URL('third-server.ts', import.meta.url), join(project, 'server.ts'));
  const tsc = join(repository, 'node_modules/.bin/tsc');
  run(project, tsc, 'server.ts', '--strict', '--module', 'nodenext', '--types', 'node');
  await using session = await connectStdio([process.execPath, join(project, 'server.js')]);
  assert.deepEqual(await session.call('count', { to: '3' }), {
    numbers: [1, 2, 3],
    truncated: false,
    next_cursor: null,
  });
}

for (const folder of PUBLISHED)
  run(join(repository, folder), 'npm', '--silent', 'pack', '--pack-destination', scratch.path);
const tarballs = readdirSync(scratch.path).map((file) => join(scratch.path, file));
for (const tarball of tarballs) run(repository, 'publint', '--strict', tarball);

const packed = install('tarballs', ...tarballs, 'zod@4', '@types/node@20');
for (const name of readdirSync(join(packed, 'node_modules/@strongroom'))) {
  for (const file of ['README.md', 'LICENSE']) {
    assert(existsSync(join(packed, 'node_modules/@strongroom', name, file)), `${name} has no ${file}`);
  }
}
await tourBothApps(packed);
await buildThirdServer(packed);
await checkBundles(scratch.path);

const commit = execFileSync('git', ['rev-parse', 'HEAD'], { cwd: repository, encoding: 'utf8' }).trim();
await tourBothApps(install('git', `git+${pathToFileURL(repository)}#${commit}`));
