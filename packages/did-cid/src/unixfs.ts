// Kept apart so that the importer, which is slow to load, is only loaded for a large file.
import { importBytes } from 'ipfs-unixfs-importer';
import { fixedSize } from 'ipfs-unixfs-importer/chunker';
import { balanced } from 'ipfs-unixfs-importer/layout';

const LINKS_PER_NODE = 174;

export async function unixFsCid(bytes: Uint8Array, chunkSize: number): Promise<string> {
  const discardBlocks = { put: async <Key>(cid: Key) => cid };
  const { cid } = await importBytes(bytes, discardBlocks, {
    cidVersion: 1,
    rawLeaves: true,
    chunker: fixedSize({ chunkSize }),
    layout: balanced({ maxChildrenPerNode: LINKS_PER_NODE }),
  });
  return cid.toString();
}
