import { getAsset } from '@strongroom/keymaster/assets';
import { fileBytes, fileInfo } from '@strongroom/keymaster/files';
import type { Resource } from '@strongroom/mcp-core';
import type { Host } from './host.ts';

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
export const resources = [asset];
