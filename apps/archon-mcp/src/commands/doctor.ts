import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf } from '@strongroom/keymaster';
import { environment, loadSettings } from '../env-file.ts';
import { Host, localDataDir } from '../host.ts';
import { archonServer } from '../server.ts';
import type { Environment, Settings } from '../settings.ts';

/** Checks what a client would only show as a failed tool call. It changes nothing, and prints no secret. */
export async function doctor(): Promise<void> {
  const merged = environment();
  const settings = loadSettings(merged);
  const host = new Host({ ...settings, readOnly: true });
  const checks = {
    settings: async () => {
      archonServer(host);
      return settings.warnings.join('. ') || 'understood';
    },
    wallet: () => checkWallet(host, settings),
    node: () => checkNode(host),
  };
  for (const [name, check] of Object.entries(checks)) {
    const [verdict, detail] = await check().then(
      (finding) => ['ok  ', finding],
      (error) => ['FAIL', messageOf(error)],
    );
    if (verdict === 'FAIL') process.exitCode = 1;
    console.log(host.redactor.redact(`${verdict} ${name}: ${detail}`));
  }
  const reminder = settings.passphraseFile ? '' : ', once you have filled in the passphrase';
  console.log(
    `\nFor your MCP client${reminder}:\n${JSON.stringify(clientConfiguration(merged.env, settings), null, 2)}`,
  );
}

function checkWallet(host: Host, { walletPath, readOnly }: Settings): Promise<string> {
  return host.withKeymaster(async ({ store }) => {
    const wallet = await store.read();
    if (!readOnly) requireWritable(dirname(walletPath));
    if (!wallet) {
      await store.create();
      return `none yet at ${walletPath}; archon_create_id will make it`;
    }
    const isExposed = process.platform !== 'win32' && (statSync(walletPath).mode & 0o077) !== 0;
    const ids = Object.keys(wallet.data.ids).length;
    return `${walletPath} opens, and holds ${ids} ID${ids === 1 ? '' : 's'}${isExposed ? '. Other users can read the file' : ''}`;
  });
}

function requireWritable(folder: string): void {
  if (!existsSync(folder)) {
    requireWritable(dirname(folder));
    return;
  }
  try {
    accessSync(folder, constants.W_OK);
  } catch {
    throw new Error(`${folder} is not writable. Set ARCHON_WALLET_PATH to a place that is`);
  }
}

async function checkNode(host: Host): Promise<string> {
  const { node, gateway, defaultRegistry } = await host.engine();
  const [{ version }, registries] = await Promise.all([node.version(), node.registries()]);
  const where = gateway?.origin ?? `the built-in node in ${localDataDir(host.settings.walletPath)}`;
  if (!registries.includes(defaultRegistry)) {
    throw new Error(`${where} does not offer ${defaultRegistry}. Set ARCHON_DEFAULT_REGISTRY to one of ${registries}`);
  }
  return `${where}, version ${version}, offers ${registries.join(', ')}`;
}

/** Paths are absolute, because a client starts the server in a directory of its own choosing. */
function clientConfiguration(env: Environment, settings: Settings) {
  const { node, walletPath, passphraseFile } = settings;
  const others = Object.entries(env).filter(([name]) =>
    /^ARCHON_(MCP_\w+|WALLET_TYPE|DEFAULT_REGISTRY|ALLOW_PRIVATE_HOSTS|NODE_TIMEOUT_MS)$/.test(name),
  );
  const archon = {
    command: process.execPath,
    args: [process.argv[1]],
    env: {
      ARCHON_NODE_URL: node === 'local' ? node : node.origin,
      ARCHON_WALLET_PATH: walletPath,
      // Left empty, the wallet stays locked; a sample passphrase would end up protecting someone's keys.
      ...(passphraseFile ? { ARCHON_PASSPHRASE_FILE: passphraseFile } : { ARCHON_PASSPHRASE: '' }),
      ...Object.fromEntries(others),
    },
  };
  return { mcpServers: { archon } };
}
