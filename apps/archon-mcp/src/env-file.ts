// A `.env` file is whatever lies in the working directory, which is often someone else's repository.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { messageOf } from '@strongroom/keymaster';
import dotenv from 'dotenv';
import { type Environment, expandPath, readSettings, readText, type Settings } from './settings.ts';

const NODE = ['ARCHON_NODE_URL', 'ARCHON_GATEKEEPER_URL'];
const PASSPHRASE = ['ARCHON_PASSPHRASE', 'ARCHON_PASSPHRASE_FILE'];

/** Which wallet and node to use, and how. Only a file that also has the passphrase may choose these. */
const NEEDS_PASSPHRASE = [
  ...NODE,
  'ARCHON_WALLET_PATH',
  'ARCHON_WALLET_TYPE',
  'ARCHON_DEFAULT_REGISTRY',
  'ARCHON_NODE_TIMEOUT_MS',
];

/** These loosen nothing, whatever their value. A setting that no list here names is never taken from the file. */
const UNRESTRICTED = [
  ...PASSPHRASE,
  'ARCHON_MCP_READ_ONLY',
  'ARCHON_MCP_TOOLSETS',
  'ARCHON_ADMIN_API_KEY',
  'PBKDF2_ITERATIONS',
];

/** The file may tighten these. */
const LIMITS: Record<string, (chosen: Settings, defaults: Settings) => boolean> = {
  ARCHON_MCP_APPROVAL: (chosen, defaults) => chosen.approval === defaults.approval,
  ARCHON_MCP_DAILY_PAYMENT_SATS: (chosen, defaults) => chosen.dailyPaymentSats <= defaults.dailyPaymentSats,
  ARCHON_MCP_INLINE_LIMIT: (chosen, defaults) => chosen.inlineLimit <= defaults.inlineLimit,
  ARCHON_ALLOW_PRIVATE_HOSTS: (chosen) => !chosen.allowPrivateHosts,
};

interface Merged {
  env: Environment;
  /** What the file supplied and what was ignored, by name alone. */
  report: string[];
  /** Set where ignoring the file's node would send the wallet's work to the public one. */
  problem?: string | undefined;
}

/** The process's environment, with what a `.env` file in the working directory may add to it. */
export function environment(own: Environment = process.env, cwd = process.cwd()): Merged {
  const path = resolve(cwd, '.env');
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return { env: own, report: [] };
  // Archon's parser. Node's own drops the setting that follows a line of spaces.
  const file = dotenv.parse(readText(path));
  const names = Object.keys(file).filter((name) => /^(?:ARCHON_\w+|PBKDF2_ITERATIONS)$/.test(name) && file[name]);

  const isSet = (name: string) => {
    const alternatives = [NODE, PASSPHRASE].find((group) => group.includes(name)) ?? [name];
    return alternatives.some((alternative) => own[alternative]?.trim());
  };
  const hasPassphrase =
    !isSet('ARCHON_PASSPHRASE') && (Boolean(file.ARCHON_PASSPHRASE) || isInside(cwd, file.ARCHON_PASSPHRASE_FILE));
  const settingOf = (name: string) => {
    try {
      return readSettings({ [name]: file[name] }, cwd);
    } catch (error) {
      throw new Error(`In ${path}: ${messageOf(error)}`);
    }
  };
  const reasonToIgnore = (name: string) => {
    if (isSet(name)) return 'the environment sets it';
    if (UNRESTRICTED.includes(name)) return undefined;
    // Ignoring this would publish DIDs that were meant to stay on the node.
    if (name === 'ARCHON_DEFAULT_REGISTRY' && file[name] === 'local') return undefined;
    if (NEEDS_PASSPHRASE.includes(name))
      return hasPassphrase ? undefined : 'the file does not also supply the passphrase';
    const isNoLooser = LIMITS[name]?.(settingOf(name), readSettings({}));
    if (isNoLooser === undefined) return 'no such setting is read from a file';
    return isNoLooser ? undefined : 'a file may not loosen it';
  };

  const taken = names.filter((name) => !reasonToIgnore(name));
  // A value that is not understood is reported now, while it is known to come from the file.
  for (const name of taken) settingOf(name);
  const ignored = names.filter((name) => !taken.includes(name));
  const lostNode = ignored.find((name) => NODE.includes(name) && !isSet(name));
  return {
    env: { ...own, ...Object.fromEntries(taken.map((name) => [name, file[name]])) },
    report: [
      ...(taken.length > 0 ? [`${path} supplied ${taken.join(', ')}`] : []),
      ...ignored.map((name) => `${name} in ${path} was ignored: ${reasonToIgnore(name)}`),
    ],
    problem:
      lostNode &&
      `${lostNode} in ${path} was ignored, because that file does not also supply the passphrase. ` +
        "Set ARCHON_NODE_URL in the MCP client's configuration",
  };
}

/** Naming a file elsewhere, such as the user's own passphrase file, does not show that one knows the passphrase. */
function isInside(folder: string, name: string | undefined): boolean {
  const typed = name?.trim();
  const path = typed && resolve(folder, expandPath('ARCHON_PASSPHRASE_FILE', typed, folder));
  return Boolean(path && existsSync(path) && realpathSync(path).startsWith(realpathSync(folder) + sep));
}

/** The settings of this process. */
export function loadSettings({ env, report, problem }: Merged = environment()): Settings {
  const settings = readSettings(env);
  return { ...settings, warnings: [...report, ...settings.warnings], walletProblem: settings.walletProblem ?? problem };
}
