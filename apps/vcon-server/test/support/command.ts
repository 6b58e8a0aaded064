import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { onTestFinished, vi } from 'vitest';
import { runProgram } from '../../src/commands/program.ts';

/** Made by `npm run build`, which `npm test` runs first. */
const BUILT = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

export const linesOf = (stdout) =>
  stdout
    .split('\n')
    .filter((line) => /^\{.*\}$/.test(line))
    .map((line) => JSON.parse(line));

/** Runs a command line in this process, one at a time. Gives `{code, stdout, stderr, lines}`, with `lines` parsed. */
export async function runCommand(...args) {
  const output = { stdout: '', stderr: '' };
  const capture = (name, ending = '') => {
    return (text) => {
      output[name] += text + ending;
      return true;
    };
  };
  const spies = [
    vi.spyOn(process.stdout, 'write').mockImplementation(capture('stdout')),
    vi.spyOn(process.stderr, 'write').mockImplementation(capture('stderr')),
    vi.spyOn(console, 'error').mockImplementation(capture('stderr', '\n')),
  ];
  try {
    const code = await runProgram(args);
    return { code, ...output, lines: linesOf(output.stdout) };
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}

/** Starts the built command with no environment but `env`. It is killed when the test ends, or when `atEnd` says. */
export function spawnBuilt(args, env = {}, atEnd = onTestFinished) {
  const child = spawn(process.execPath, [BUILT, ...args], { env });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  const exited = once(child, 'close').then(([code]) => ({ code, ...output }));
  const stop = (signal = 'SIGTERM') => {
    child.kill(signal);
    return exited;
  };
  atEnd(() => stop('SIGKILL'));
  return { child, output, exited, stop };
}

/** Starts the built `serve`, and waits as a script would for the line that names its port. */
export async function serveBuilt(args, env = {}, atEnd = onTestFinished) {
  const served = spawnBuilt(['serve', ...args], env, atEnd);
  const port = await new Promise((resolve, reject) => {
    served.exited.then(({ code, stderr }) => reject(new Error(`serve exited with ${code}: ${stderr}`)));
    served.child.stderr.on('data', function look() {
      const found = /serving listen=\S+:(\d+)\s/.exec(served.output.stderr);
      if (found) served.child.stderr.off('data', look);
      if (found) resolve(Number(found[1]));
    });
  });
  return { ...served, port };
}
