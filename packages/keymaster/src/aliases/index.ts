import { isValidDid } from '@strongroom/did-cid';
import { setAlias, storedName, unusedName } from '../core/names.ts';
import type { Session } from '../core/session.ts';
import { invalidDid } from '../errors.ts';

/** The syntax of a DID of any method, by DID Core section 3.1. */
const DID = /^did:[a-z0-9]+:[\w.%:-]*[\w.%-]$/;

/** The target need not be known to this node, but it must be a DID. */
export async function addAlias(session: Session, alias: string, ref: string): Promise<void> {
  unusedName(session.wallet, alias, 'alias');
  const did = await session.lookup(ref);
  if (did.startsWith('did:cid:') ? !isValidDid(did) : !DID.test(did)) throw invalidDid('bad format');
  await session.updateWallet((wallet) => setAlias(wallet, alias, did));
}

export function getAlias({ wallet: { aliases } }: Session, alias: string): string | null {
  return aliases?.[storedName(aliases, alias)] ?? null;
}

export async function removeAlias(session: Session, alias: string): Promise<void> {
  if (!session.hasWallet) return;
  await session.updateWallet(({ aliases }) => delete aliases?.[storedName(aliases, alias)]);
}

export function listAliases({ wallet }: Session, includeIds = false): Record<string, string> {
  const ids = includeIds ? Object.entries(wallet.ids).map(([name, { did }]) => [name, did]) : [];
  return { ...wallet.aliases, ...Object.fromEntries(ids) };
}
