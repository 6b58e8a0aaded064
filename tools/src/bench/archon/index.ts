import { temporaryFolder } from '../../support/processes.ts';
import type { Suite } from '../measure.ts';
import { benchGrowth, benchListings } from './large-wallet.ts';
import { findPeer, ours, startOurNode } from './stage.ts';
import { benchTools } from './tools.ts';

/**
 * With ARCHON_PEER_COMMAND (Archon's MCP server) and ARCHON_PEER_URL (a node on this machine), the two servers take
 * turns on that node. Without them, archon-mcp runs alone on its own.
 */
export async function benchArchon(suite: Suite): Promise<void> {
  const peer = findPeer();
  await using folder = await temporaryFolder();
  await using node = await startOurNode(folder.path);
  const contenders = peer ? [ours, peer.contender] : [ours];
  const stage = { url: peer?.url ?? node.announced, folder: folder.path };

  await benchListings(contenders, stage, suite);
  await benchTools(contenders, stage, suite);
  if (suite.full) await benchGrowth({ ...stage, url: node.announced }, suite);
}
