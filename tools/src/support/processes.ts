import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A program and its arguments. */
export type Command = readonly [string, ...string[]];

export const repository = fileURLToPath(new URL('../../..', import.meta.url));

export const builtCommand = (app: 'archon-mcp' | 'vcon-server'): Command => [
  process.execPath,
  join(repository, 'apps', app, 'dist/cli.js'),
];

/** Runs a TypeScript file in a process of its own, with this process's loader but the packages as built. */
export const scriptCommand = (script: URL, ...args: string[]): Command => [
  process.execPath,
  ...process.execArgv.filter((flag) => !flag.startsWith('--conditions')),
  fileURLToPath(script),
  ...args,
];

export async function temporaryFolder(): Promise<{ path: string } & AsyncDisposable> {
  const path = await mkdtemp(join(tmpdir(), 'strongroom-'));
  return { path, [Symbol.asyncDispose]: () => rm(path, { recursive: true, force: true }) };
}

export interface Running extends AsyncDisposable {
  child: ChildProcess;
  /** The first group of the pattern that was waited for. */
  announced: string;
  /** What it printed on standard output until then. */
  stdout: string;
  stop(): Promise<void>;
}

/** Starts a server and waits until either of its outputs matches `ready`. Disposing of it stops it. */
export async function start([program, ...args]: Command, ready: RegExp, env?: NodeJS.ProcessEnv): Promise<Running> {
  const child = spawn(program, args, { env, stdio: ['ignore', 'pipe', 'pipe'] });
  const exited = once(child, 'exit');
  const printed = { stdout: '', stderr: '' };
  const announced = await new Promise<string>((resolve, reject) => {
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (text: string) => {
        printed[name] += text;
        const match = ready.exec(printed[name]);
        // The other output may hold what was printed just before.
        if (match) setImmediate(resolve, match[1] ?? '');
      });
    }
    exited.then(() => reject(new Error(`${args.join(' ')} ended before it was ready:\n${printed.stderr}`)), reject);
  });
  for (const output of [child.stdout, child.stderr]) output.removeAllListeners('data').resume();

  async function stop() {
    child.kill('SIGTERM');
    await exited;
  }
  return { child, announced, stdout: printed.stdout, stop, [Symbol.asyncDispose]: stop };
}
