import { isForeignDid } from '@strongroom/did-cid';
import type { Session } from '../core/session.ts';
import { keymasterError } from '../errors.ts';
import { dropId } from '../ids/index.ts';
import type { WalletData } from '../store/forms.ts';

type DidStatus = 'active' | 'deactivated' | 'notFound' | 'invalidDid';

/** Every mention of a DID in the wallet, repeats included. */
function mentions({ ids, aliases = {} }: Readonly<WalletData>): string[] {
  const perId = Object.values(ids).flatMap(({ did, owned = [], held = [] }) => [did, ...owned, ...held]);
  return [...perId, ...Object.values(aliases)];
}

/** What the node says of each DID. If it cannot say, this throws: an outage is no verdict. */
async function statusesOf(session: Session): Promise<Map<string, DidStatus>> {
  const dids = mentions(session.wallet);
  const resolutions = await session.resolver.resolveMany(dids);
  const verdicts = resolutions.map(
    ({ didResolutionMetadata: { error }, didDocumentMetadata: { deactivated } }): DidStatus =>
      error ?? (deactivated ? 'deactivated' : 'active'),
  );
  return new Map(dids.map((did, index) => [did, verdicts[index] ?? 'active']));
}

export async function checkWallet(session: Session) {
  const statuses = await statusesOf(session);
  const verdicts = mentions(session.wallet).map((did) => statuses.get(did));
  const count = (...wanted: (DidStatus | undefined)[]) => verdicts.filter((verdict) => wanted.includes(verdict)).length;
  const unknown = unknownIds(session, statuses);
  if (unknown.length > 0) session.note(wrongNode(unknown));
  return { checked: verdicts.length, invalid: count('notFound', 'invalidDid'), deleted: count('deactivated') };
}

/** Drops what is certainly dead. "Not found" is only certain from a node that knows every one of the wallet's IDs. */
export async function fixWallet(session: Session) {
  const statuses = await statusesOf(session);
  const ids = Object.keys(session.wallet.ids);
  const unknown = unknownIds(session, statuses);
  if (unknown.length > 0) {
    if (unknown.length === ids.length) throw keymasterError(`${wrongNode(unknown)} Nothing was removed.`);
    session.note(`${wrongNode(unknown)} DIDs that it does not know were kept.`);
  }
  const isRightNode = ids.length > 0 && unknown.length === 0;

  const isDead = (did: string) => {
    const verdict = statuses.get(did);
    if (verdict === 'deactivated') return true;
    // A node is no authority on other methods, such as did:web.
    if (isForeignDid(did)) return false;
    return verdict === 'invalidDid' || (verdict === 'notFound' && isRightNode);
  };
  const isDeadId = (did: string) => statuses.get(did) === 'deactivated';

  const dryRun = prune(structuredClone(session.wallet), isDeadId, isDead);
  if (Object.values(dryRun).every((removed) => removed === 0)) return dryRun;
  return session.updateWallet((wallet) => prune(wallet, isDeadId, isDead), { copyAs: 'fix-wallet' });
}

function prune(wallet: WalletData, isDeadId: (did: string) => boolean, isDead: (did: string) => boolean) {
  const counts = { idsRemoved: 0, ownedRemoved: 0, heldRemoved: 0, aliasesRemoved: 0 };
  for (const [name, id] of Object.entries(wallet.ids)) {
    if (isDeadId(id.did)) {
      dropId(wallet, name);
      counts.idsRemoved++;
      continue;
    }
    for (const list of ['owned', 'held'] as const) {
      const before = id[list];
      if (!before) continue;
      id[list] = before.filter((did) => !isDead(did));
      counts[`${list}Removed`] += before.length - id[list].length;
    }
  }
  for (const [alias, did] of Object.entries(wallet.aliases ?? {})) {
    if (!isDead(did)) continue;
    delete wallet.aliases?.[alias];
    counts.aliasesRemoved++;
  }
  return counts;
}

function unknownIds({ wallet }: Session, statuses: Map<string, DidStatus>): string[] {
  const isKnown = (did: string) => statuses.get(did) === 'active' || statuses.get(did) === 'deactivated';
  return Object.entries(wallet.ids).flatMap(([name, { did }]) => (isKnown(did) ? [] : [name]));
}

const wrongNode = (names: string[]) =>
  `The node does not know ${names.join(', ')}, so it may be the wrong node: check ARCHON_NODE_URL.`;
