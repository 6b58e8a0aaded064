#!/usr/bin/env node
import { messageOf } from '@strongroom/keymaster';
import { Command } from 'commander';
import { serve } from './commands/serve.ts';
import { walletRedactor } from './redactor.ts';
import { VERSION } from './version.ts';

const program = new Command('archon-mcp')
  .description('An MCP server over an Archon wallet. Its settings are ARCHON_* environment variables.')
  .version(VERSION);

program.command('serve', { isDefault: true }).description('serve MCP on standard input and output').action(serve);

program
  .command('node')
  .description('run the built-in Archon node on 127.0.0.1, for several wallets')
  .option('--port <number>', 'the port; 0 takes any free one', '4224')
  .option('--data <folder>', 'where the node keeps its data', './archon-node')
  .action(async (options) => (await import('./commands/node.ts')).runNode(options));

program
  .command('doctor')
  .description('check the settings, the wallet and the node, and print a client configuration')
  .action(async () => (await import('./commands/doctor.ts')).doctor());

try {
  await program.parseAsync();
} catch (error) {
  console.error(`archon-mcp: ${walletRedactor().redact(messageOf(error))}`);
  process.exitCode = 1;
}
