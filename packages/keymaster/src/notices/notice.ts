import type { Resolution } from '@strongroom/did-cid';
import { z } from 'zod';
import { createEphemeralAsset } from '../core/create.ts';
import { assetDataOf } from '../core/documents.ts';
import type { Session } from '../core/session.ts';
import { Did, fits } from '../core/shape.ts';

const LIFETIME_MS = 7 * 24 * 60 * 60 * 1000;

const Notice = z.object({ to: z.array(z.string()), dids: z.array(Did) });

/** Tells agents of an asset. A notice is public: anyone can see who is told, by whom, and of which DID. */
export function sendNotice(session: Session, to: readonly string[], did: string): Promise<string> {
  return createEphemeralAsset(session, { notice: { to: [...new Set(to)], dids: [did] } }, LIFETIME_MS);
}

export function noticeOf(asset: Resolution): z.infer<typeof Notice> | undefined {
  const { notice } = assetDataOf(asset);
  return fits(Notice, notice) ? notice : undefined;
}
