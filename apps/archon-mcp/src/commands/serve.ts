import { existsSync } from 'node:fs';
import { createLogger, serveStdio } from '@strongroom/mcp-core';
import { loadSettings } from '../env-file.ts';
import { Host } from '../host.ts';
import { archonServer, LIMITS } from '../server.ts';

export async function serve(): Promise<void> {
  const host = new Host(loadSettings());
  const { warnings, walletProblem, walletPath } = host.settings;
  const log = createLogger('archon-mcp', { redactor: host.redactor });
  for (const warning of warnings) log.warn(warning);
  if (walletProblem) log.warn(walletProblem);
  else if (!existsSync(walletPath)) log.info('there is no wallet yet', { path: walletPath });
  await serveStdio(archonServer(host), host, LIMITS);
}
