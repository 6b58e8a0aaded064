import { existsSync } from 'node:fs';
import { createLogger, serveStdio } from '@strongroom/mcp-core';
import { Host } from '../host.ts';
import { archonServer, LIMITS } from '../server.ts';
import { environment, readSettings } from '../settings.ts';

export async function serve(): Promise<void> {
  const host = new Host(readSettings(environment()));
  const server = archonServer(host);
  const { warnings, walletProblem, walletPath } = host.settings;
  const log = createLogger('archon-mcp', { redactor: host.redactor });
  for (const warning of warnings) log.warn(warning);
  if (walletProblem) log.warn(walletProblem);
  else if (!existsSync(walletPath)) log.info('there is no wallet yet', { path: walletPath });
  await serveStdio(server, host, LIMITS);
}
