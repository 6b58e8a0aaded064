// A revoked DID still resolves, but with no data. These helpers report that, instead of "not a poll" or the like.
import type { Resolution } from '@strongroom/did-cid';
import type { Session } from './session.ts';

export function revocationOf({ didDocumentMetadata: { deactivated, deleted } }: Resolution): string | undefined {
  return deactivated ? `it was revoked${deleted ? ` at ${deleted}` : ''}` : undefined;
}

/** Why an asset is not of the kind expected. @example whyNot('a poll', asset) */
export const whyNot = (kind: string, asset: Resolution) => revocationOf(asset) ?? `not ${kind}`;

/** For tools that give `null` or `false` for an asset of another kind. */
export function noteIfRevoked(session: Session, asset: Resolution): void {
  const revocation = revocationOf(asset);
  if (revocation) session.note(`${asset.didDocument.id} can no longer be read: ${revocation}.`);
}
