import type { Resolution } from '@strongroom/did-cid';
import type { Session } from './session.ts';

const SHOWN = 10;
const REASON_LENGTH = 200;

export interface Skipped {
  did: string;
  reason: string;
}

/** Says which entries a result leaves out and why. A reason may quote a stranger, so it is kept short. */
export function noteSkipped(session: Session, heading: string, skipped: readonly Skipped[]): void {
  if (skipped.length === 0) return;
  const lines = skipped.slice(0, SHOWN).map(({ did, reason }) => `${did}: ${reason.slice(0, REASON_LENGTH)}`);
  if (skipped.length > SHOWN) lines.push(`and ${skipped.length - SHOWN} more`);
  session.note([`${heading} (${skipped.length}):`, ...lines].join('\n'));
}

/** The acting ID's assets that pass a test, in wallet order. They are all fetched in one batch. */
export async function ownedWhere(
  session: Session,
  test: (asset: Resolution) => boolean | Promise<boolean>,
): Promise<string[]> {
  const { owned = [] } = session.actor;
  const assets = await session.resolver.resolveMany(owned);
  const passed = await Promise.all(assets.map(test));
  const unknown = owned.filter((_, index) => assets[index]?.didResolutionMetadata.error);
  const skipped = unknown.map((did) => ({ did, reason: 'the node does not know it' }));
  noteSkipped(session, 'Assets that could not be examined', skipped);
  return owned.filter((_, index) => passed[index]);
}

/** Starts a resolution that will be wanted in a moment. Whoever then asks for it gets the failure too. */
export function prefetch(session: Session, did: string, options?: { confirm: true }): void {
  session.resolver.resolve(did, options).catch(() => undefined);
}
