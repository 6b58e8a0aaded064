import { execSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packExtension } from '@anthropic-ai/mcpb';
import { repository, temporaryFolder } from '../support/processes.ts';

export type App = 'archon-mcp' | 'vcon-server';

const readJson = (path: string) => JSON.parse(readFileSync(path, 'utf8'));
const run = (command: string, cwd: string) => execSync(command, { cwd, stdio: ['ignore', 'ignore', 'inherit'] });

/** Puts an app's program into `stage`, and gives the dependencies that could not be built into it. */
const PROGRAMS: Record<App, (source: string, stage: string) => Record<string, string>> = {
  'archon-mcp'(source, stage) {
    cpSync(join(source, 'dist'), join(stage, 'dist'), { recursive: true });
    return readJson(join(source, 'package.json')).dependencies;
  },
  'vcon-server'(source, stage) {
    run(`tsup --config mcpb/tsup.config.ts --out-dir "${join(stage, 'dist')}"`, source);
    return {};
  },
};

/** Packs an app as an MCP bundle, one file for every platform, and gives its path. */
export async function packBundle(app: App, folder: string): Promise<string> {
  await using stage = await temporaryFolder();
  const source = join(repository, 'apps', app);
  const write = (name: string, value: object) => writeFileSync(join(stage.path, name), JSON.stringify(value, null, 2));
  const { version } = readJson(join(source, 'package.json'));

  write('manifest.json', { ...readJson(join(source, 'mcpb/manifest.json')), version });
  write('package.json', { private: true, type: 'module', dependencies: PROGRAMS[app](source, stage.path) });
  cpSync(join(source, 'LICENSE'), join(stage.path, 'LICENSE'));
  run('npm install --ignore-scripts --no-audit --no-fund --no-package-lock --no-bin-links', stage.path);
  // SQLite comes prebuilt, and its C source is larger than all the rest.
  writeFileSync(join(stage.path, '.mcpbignore'), 'node_modules/@photostructure/sqlite/src\n');

  const outputPath = join(folder, `${app}.mcpb`);
  const isPacked = await packExtension({ extensionPath: stage.path, outputPath, silent: true });
  if (!isPacked) throw new Error(`${app} could not be packed.`);
  return outputPath;
}
