import { NodeError, type Resolution } from '@strongroom/did-cid';
import { versionOf } from '../core/resolver.ts';
import type { Session } from '../core/session.ts';

/**
 * When the node recorded this version of an asset, in Unix milliseconds. The metadata's `created` is whatever the
 * signer wrote, so the time comes from the node's log, unless the node will not show that.
 */
export async function recordedAt(session: Session, asset: Resolution): Promise<number> {
  const { didDocument } = asset;
  const [history] = await session.node.exportDids([didDocument.id ?? '']).catch((error) => {
    // A Drawbridge may charge for histories while single resolutions are free.
    if (!(error instanceof NodeError) || error.code !== 'unauthorized') throw error;
    session.note(`The node would not show when it recorded ${didDocument.id}, so the date that it bears was used.`);
    return [];
  });
  const logged = history?.[versionOf(asset) - 1]?.time;
  return logged ? Date.parse(logged) : datedAt(asset);
}

/** The date that this version of an asset bears, in Unix milliseconds. */
export const datedAt = ({ didDocumentMetadata: { created = '', updated = created } }: Resolution) =>
  Date.parse(updated);
