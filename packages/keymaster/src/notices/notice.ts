import { NodeError, type Resolution } from '@strongroom/did-cid';
import { z } from 'zod';
import { createEphemeralAsset } from '../core/create.ts';
import { assetDataOf } from '../core/documents.ts';
import type { Session } from '../core/session.ts';
import { conformsTo, Did } from '../core/shape.ts';

const LIFETIME_MS = 7 * 24 * 60 * 60 * 1000;

const Notice = z.object({ to: z.array(z.string()), dids: z.array(Did) });

/**
 * Tells agents of an asset, for a week or until `wantedUntil`, whichever is later. A notice is public: anyone can see
 * who is told, by whom, and of which DID.
 */
export function sendNotice(session: Session, to: readonly string[], did: string, wantedUntil = 0): Promise<string> {
  const lifetime = Math.max(LIFETIME_MS, wantedUntil - session.now().getTime());
  return createEphemeralAsset(session, { notice: { to: [...new Set(to)], dids: [did] } }, lifetime);
}

export function noticeOf(asset: Resolution): z.infer<typeof Notice> | undefined {
  const { notice } = assetDataOf(asset);
  return conformsTo(Notice, notice) ? notice : undefined;
}

/** The DIDs of the notices addressed to an agent, oldest first. */
export async function noticesTo(session: Session, reader: string): Promise<string[]> {
  try {
    return await session.node.query({ 'notice.to[*]': { $in: [reader] } });
  } catch (cause) {
    if (!(cause instanceof NodeError)) throw cause;
    throw new NodeError(cause.code, `Keymaster: Failed to search for notices. ${cause.message}`, { cause });
  }
}
