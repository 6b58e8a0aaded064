// Installs and builds the workspace with nothing but Node and npm. Both steps are cached, so it is quick to repeat.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = new URL('..', import.meta.url);
const { packageManager } = JSON.parse(readFileSync(new URL('package.json', root), 'utf8'));

// npm runs `prepare` to install from a git URL. pnpm runs it after every install, ours below included.
const isPrepare = process.env.npm_lifecycle_event === 'prepare';
if (isPrepare && process.env.npm_config_user_agent?.startsWith('pnpm/')) process.exit(0);

// An outer npx leaves its own arguments in the environment, where an inner one would take them for its own.
const { npm_config_package, npm_config_call, ...inherited } = process.env;
const env = { ...inherited, TURBO_TELEMETRY_DISABLED: '1' };

/** Runs in a shell whose PATH, as in any package script, starts with node_modules/.bin. */
function run(command) {
  // Everything goes to stderr: stdout belongs to the command that runs next.
  const { status } = spawnSync(command, { cwd: fileURLToPath(root), env, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

const installedBefore = existsSync(new URL('node_modules/.modules.yaml', root));
const pnpm = installedBefore ? 'pnpm' : `npx --yes --package=${packageManager} -- pnpm`;
run(`${pnpm} install --frozen-lockfile --prod=false --config.confirm-modules-purge=false --loglevel=warn`);
run('turbo run build --output-logs=errors-only --no-update-notifier');
