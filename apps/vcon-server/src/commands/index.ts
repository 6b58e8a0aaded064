import { operations } from '../operations/index.ts';
import { adminCommands } from './admin.ts';
import { backupCommands } from './backup.ts';
import { type Command, commandOf } from './command.ts';
import { exportFiles } from './export-files.ts';
import { exportParquet } from './export-parquet.ts';
import { importFiles } from './import.ts';
import { integrityCommands } from './integrity.ts';
import { mcp } from './mcp.ts';
import { rekeyCommands } from './rekey.ts';
import { retentionCommands } from './retention.ts';
import { serve } from './serve.ts';

export const commands: readonly Command[] = [
  serve,
  mcp,
  ...operations.flatMap(commandOf),
  ...adminCommands,
  ...retentionCommands,
  importFiles,
  exportFiles,
  exportParquet,
  ...integrityCommands,
  ...rekeyCommands,
  ...backupCommands,
];

/** What `--help` says of the first word of a two-word command. */
export const groups: Record<string, string> = {
  tenant: 'Makes, lists, changes and removes tenants.',
  key: 'Makes, lists and revokes keys.',
  retention: 'Shows and sets the default retention period.',
  purge: 'Shows the purges that wait, and skips the wait.',
  hold: 'Places, lists and releases legal holds.',
  export: "Writes out a tenant's vCons.",
  audit: 'Reads and verifies the audit logs.',
  rekey: 'Rotates encryption keys.',
  storage: 'Moves sealed bodies, and says who owns their bucket.',
};
