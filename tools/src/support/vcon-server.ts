import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { builtCommand, type Command, start } from './processes.ts';

export interface VconServerOptions {
  command?: Command;
  env?: Record<string, string>;
}

/** Starts vcon-server as a new user would, with `home` in place of their home folder and on a free port. */
export async function startVconServer(
  home: string,
  { command = builtCommand('vcon-server'), env }: VconServerOptions = {},
) {
  const { PATH } = process.env;
  const environment = { PATH, XDG_CONFIG_HOME: join(home, 'config'), XDG_DATA_HOME: join(home, 'data'), ...env };
  const running = await start([...command, 'serve', '--listen', '127.0.0.1:0'], /serving listen=(\S+)\s/, environment);
  const setupFile = (name: string) => join(home, 'config/vcon-server', name);
  const token = (name: string) => readFileSync(setupFile(name), 'utf8').trim();

  const printed = JSON.parse(running.stdout.slice(running.stdout.indexOf('{'), running.stdout.lastIndexOf('}') + 1));
  const pasted: { command: string; args: string[] } = printed.mcpServers['vcon-server'];
  return {
    ...running,
    url: new URL(`https://${running.announced}`),
    /** The command of the `mcpServers` block that it printed. */
    bridge: [pasted.command, ...pasted.args] as Command,
    tenantToken: token('tenant.key'),
    operatorToken: token('operator.key'),
    dataFolder: join(home, 'data/vcon-server'),
    environment,
    setupFile,
  };
}

export type VconServer = Awaited<ReturnType<typeof startVconServer>>;
