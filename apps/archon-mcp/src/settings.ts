import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, parse, resolve } from 'node:path';
import { isRegistryName } from '@strongroom/did-cid';
import { messageOf, type WalletType } from '@strongroom/keymaster';

export type Environment = Record<string, string | undefined>;

export interface Settings {
  node: URL | 'local';
  nodeTimeoutMs: number | undefined;
  walletType: WalletType;
  walletPath: string;
  passphrase: string | undefined;
  passphraseFile: string | undefined;
  otherRounds: number | undefined;
  defaultRegistry: string | undefined;
  readOnly: boolean;
  inlineLimit: number;
  toolsets: string[] | undefined;
  approval: 'person' | 'argument';
  dailyPaymentSats: number;
  allowPrivateHosts: boolean;
  /** Why no tool may touch the wallet. The server still starts, so that the reason reaches the user as an answer. */
  walletProblem: string | undefined;
  warnings: string[];
}

const YES = ['true', '1', 'yes', 'on'];
const NO = ['false', '0', 'no', 'off'];

/** Reads the settings as people type them. A value that is not understood throws, naming its variable. */
export function readSettings(env: Environment, cwd = process.cwd()): Settings {
  const text = (name: string) => env[name]?.trim() || undefined;
  const choice = <Word extends string>(name: string, words: readonly Word[]) => {
    const word = words.find((word) => word === text(name)?.toLowerCase());
    if (text(name) && !word) throw badSetting(name, `one of ${words.join(', ')}`, text(name));
    return word;
  };
  const flag = (name: string) => YES.includes(choice(name, [...YES, ...NO]) ?? 'false');
  const count = (name: string) => {
    const digits = text(name)?.replace(/[,_](?=\d{3}(\D|$))/g, '');
    if (digits && !/^\d+$/.test(digits)) throw badSetting(name, 'a whole number', text(name));
    return digits === undefined ? undefined : Number(digits);
  };
  const path = (name: string) => {
    const typed = text(name);
    return typed && expandPath(name, typed, cwd);
  };

  const nodeVariable = text('ARCHON_NODE_URL') ? 'ARCHON_NODE_URL' : 'ARCHON_GATEKEEPER_URL';
  const node = nodeAt(nodeVariable, text(nodeVariable) ?? 'https://archon.technology');
  const walletPath = path('ARCHON_WALLET_PATH') ?? './wallet.json';
  const passphraseFile = path('ARCHON_PASSPHRASE_FILE');
  if (passphraseFile && env.ARCHON_PASSPHRASE)
    throw new Error('Set ARCHON_PASSPHRASE or ARCHON_PASSPHRASE_FILE, not both');
  const passphrase = passphraseFile ? passphraseIn(resolve(cwd, passphraseFile)) : env.ARCHON_PASSPHRASE || undefined;
  const defaultRegistry = text('ARCHON_DEFAULT_REGISTRY');
  if (defaultRegistry && !isRegistryName(defaultRegistry)) {
    throw badSetting('ARCHON_DEFAULT_REGISTRY', 'a registry such as hyperswarm', defaultRegistry);
  }
  const toolsets = text('ARCHON_MCP_TOOLSETS')
    ?.toLowerCase()
    .match(/[^\s,]+/g);
  const warnings = [];
  if (node !== 'local' && node.href !== `${node.origin}/`) {
    warnings.push(`Only the origin of ${nodeVariable} is used, which is ${node.origin}`);
  }
  if (passphrase !== passphrase?.trim())
    warnings.push('The passphrase starts or ends with a space, which is part of it');

  return {
    node,
    nodeTimeoutMs: count('ARCHON_NODE_TIMEOUT_MS') || undefined,
    walletType: choice('ARCHON_WALLET_TYPE', ['json', 'sqlite']) ?? 'json',
    walletPath: resolve(cwd, walletPath),
    passphrase,
    passphraseFile: passphraseFile && resolve(cwd, passphraseFile),
    // Not ours alone, so a value that Archon would ignore is ignored.
    otherRounds: Math.max(0, Number.parseInt(env.PBKDF2_ITERATIONS ?? '', 10)) || undefined,
    defaultRegistry,
    readOnly: flag('ARCHON_MCP_READ_ONLY'),
    inlineLimit: count('ARCHON_MCP_INLINE_LIMIT') ?? 16_384,
    toolsets: !toolsets || toolsets.includes('all') ? undefined : toolsets,
    approval: choice('ARCHON_MCP_APPROVAL', ['person', 'argument']) ?? 'person',
    dailyPaymentSats: count('ARCHON_MCP_DAILY_PAYMENT_SATS') ?? 100_000,
    allowPrivateHosts: flag('ARCHON_ALLOW_PRIVATE_HOSTS'),
    walletProblem: walletProblem(passphrase, walletPath, cwd),
    warnings,
  };
}

function walletProblem(passphrase: string | undefined, walletPath: string, cwd: string): string | undefined {
  if (!passphrase) return 'ARCHON_PASSPHRASE is required for wallet-backed MCP tools';
  // Desktop clients often start servers in the root directory, where nobody means to keep a wallet.
  if (isAbsolute(walletPath) || cwd !== parse(cwd).root) return undefined;
  return `The server was started in ${cwd}, so set ARCHON_WALLET_PATH to an absolute path such as ~/.archon/wallet.json`;
}

function nodeAt(name: string, text: string): URL | 'local' {
  if (text.toLowerCase() === 'local') return 'local';
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text);
  // The value is not repeated, because it may hold a password.
  throw new Error(`${name} must be "local" or a URL that starts with https:// or http://`);
}

function passphraseIn(path: string): string {
  let content: string;
  try {
    content = readText(path);
  } catch (error) {
    throw new Error(`ARCHON_PASSPHRASE_FILE cannot be read (${messageOf(error)})`);
  }
  const passphrase = content.replace(/[\r\n]\s*$/, '');
  if (!passphrase || /[\r\n\0\uFFFD]/.test(passphrase)) {
    throw new Error('ARCHON_PASSPHRASE_FILE must hold one line of UTF-8 text');
  }
  return passphrase;
}

/** The decoder drops a byte order mark. */
export const readText = (path: string) => new TextDecoder().decode(readFileSync(path));

const badSetting = (name: string, expected: string, value?: string) =>
  new Error(`${name} must be ${expected}, not ${JSON.stringify(value)}`);

const HOME = /^(?:~|\$HOME|\$\{HOME\}|%USERPROFILE%|\$env:USERPROFILE)(?=$|[/\\])/i;
const UNEXPANDED = /^["'~]|\$\{|(?:^|[/\\])(?:\$[\w:]+|%\w+%)(?=$|[/\\])/;

/**
 * No shell stands between a client's configuration and us, so the home folder is expanded here, and any other
 * placeholder is refused. A file that exists under the very name that was typed is still that file.
 */
export function expandPath(name: string, typed: string, cwd = process.cwd()): string {
  if (!typed.startsWith('~/') && existsSync(resolve(cwd, typed))) return typed;
  if (UNEXPANDED.test(typed.replace(HOME, '.'))) {
    throw badSetting(name, 'a path without quotes or placeholders, though it may start with ~/', typed);
  }
  return typed.replace(HOME, () => homedir());
}
