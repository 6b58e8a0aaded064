import { getAsset } from '@strongroom/keymaster/assets';
import { fileBytes, fileInfo } from '@strongroom/keymaster/files';
import { getVaultItem } from '@strongroom/keymaster/vaults';
import type { Resource } from '@strongroom/mcp-core';
import type { Host } from './host.ts';
import { itemUri } from './results.ts';

const vaultItem: Resource<Host, 'id' | 'item'> = {
  name: 'archon-vault-item',
  description: 'A vault item or dmail attachment, decrypted. The name is percent-encoded.',
  uri: 'did:cid:{id}#{item}',
  read: ({ id, item }, host, call) =>
    host.withSession(call, async (session) => {
      const found = await getVaultItem(session, `did:cid:${id}`, item);
      if (!found) throw new Error(`Vault item not found: ${itemUri(`did:cid:${id}`, item)}`);
      return { mimeType: found.mimeType, bytes: found.bytes };
    }),
};

const asset: Resource<Host, 'id'> = {
  name: 'archon-asset',
  description: "A file or image asset's bytes, or any other asset's JSON data.",
  uri: 'did:cid:{id}',
  read: ({ id }, host, call) =>
    host.withSession(call, async (session) => {
      const file = await fileInfo(session, `did:cid:${id}`);
      if (file) return { mimeType: file.mimeType, bytes: await fileBytes(session, file) };
      return { mimeType: 'application/json', text: JSON.stringify(await getAsset(session, `did:cid:${id}`)) };
    }),
};

/** Templates only. Listing the wallet's assets would disclose them to any client that connects. */
export const resources = [vaultItem, asset];
