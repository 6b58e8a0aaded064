import type { Tool } from '@strongroom/mcp-core';
import type { Host } from './host.ts';
import { titleOf } from './titles.ts';
import { addressTools } from './tools/addresses.ts';
import { aliasTools } from './tools/aliases.ts';
import { assetTools } from './tools/assets.ts';
import { backupTools } from './tools/backups.ts';
import { challengeTools } from './tools/challenges.ts';
import { credentialTools } from './tools/credentials.ts';
import { didcommTools } from './tools/didcomm.ts';
import { didTools } from './tools/dids.ts';
import { dmailTools } from './tools/dmail.ts';
import { fileTools } from './tools/files.ts';
import { groupTools } from './tools/groups.ts';
import { idTools } from './tools/ids.ts';
import { lightningTools } from './tools/lightning.ts';
import { messageTools } from './tools/messages.ts';
import { nodeTools } from './tools/node.ts';
import { nostrTools } from './tools/nostr.ts';
import { pollTools } from './tools/polls.ts';
import { schemaTools } from './tools/schemas.ts';
import { signingTools } from './tools/signing.ts';
import { vaultTools } from './tools/vaults.ts';
import { walletTools } from './tools/wallet.ts';

/** The groups that `ARCHON_MCP_TOOLSETS` picks from. */
const toolsets: Record<string, Tool<Host>[]> = {
  wallet: [...nodeTools, ...walletTools, ...backupTools],
  identity: [...idTools, ...didTools, ...signingTools, ...aliasTools],
  assets: [...assetTools, ...fileTools],
  messages: messageTools,
  credentials: [...schemaTools, ...credentialTools, ...challengeTools],
  groups: groupTools,
  vaults: vaultTools,
  polls: pollTools,
  dmail: dmailTools,
  didcomm: didcommTools,
  addresses: addressTools,
  nostr: nostrTools,
  lightning: lightningTools,
};

export const tools = Object.entries(toolsets).flatMap(([toolset, members]) =>
  members.map((tool): Tool<Host> => ({ title: titleOf(tool.name), ...tool, toolset })),
);
