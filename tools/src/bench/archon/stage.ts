import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { connectStdio } from '../../support/mcp.ts';
import { builtCommand, type Command, start } from '../../support/processes.ts';
import { peerUrl } from '../peer.ts';

export interface Contender {
  name: string;
  command: Command;
}

/** Where a measurement takes place: a node, and a folder for wallets. */
export interface Stage {
  url: string;
  folder: string;
}

export interface Wallet extends AsyncDisposable {
  /** Calls `archon_<tool>`. Most tools answer with a DID. */
  call<Value = string>(tool: string, args?: Record<string, unknown>): Promise<Value>;
}

export const ours: Contender = { name: 'archon-mcp', command: builtCommand('archon-mcp') };

/** Archon's own MCP server and node, where the environment names them. */
export function findPeer(): { contender: Contender; url: string } | undefined {
  const [program, ...args] = process.env.ARCHON_PEER_COMMAND?.trim().split(/\s+/) ?? [];
  const url = peerUrl('ARCHON_PEER_URL');
  if (!program && !url) return undefined;
  if (!program || !url) throw new Error('Set both ARCHON_PEER_COMMAND and ARCHON_PEER_URL, or neither.');
  return { contender: { name: 'Archon', command: [program, ...args] }, url };
}

export const startOurNode = (folder: string) =>
  start([...ours.command, 'node', '--port', '0', '--data', join(folder, 'node')], /(http:\S+)\n/);

export const newWalletPath = ({ folder }: Stage) => join(folder, `${randomUUID()}.json`);

export async function openWallet({ command }: Contender, { url, folder }: Stage, path: string): Promise<Wallet> {
  const env = { ARCHON_NODE_URL: url, ARCHON_WALLET_PATH: path, ARCHON_PASSPHRASE: 'benchmark passphrase' };
  const session = await connectStdio(command, env, folder);
  return {
    call: (tool, args) => session.call(`archon_${tool}`, args),
    [Symbol.asyncDispose]: () => session[Symbol.asyncDispose](),
  };
}
