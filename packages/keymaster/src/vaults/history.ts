import { type DidEvent, isJsonObject, NodeError, type Resolution } from '@strongroom/did-cid';
import { versionOf } from '../core/resolver.ts';
import type { Session } from '../core/session.ts';
import { conformsTo } from '../core/shape.ts';
import { dataOf } from '../core/update.ts';
import { itemsOf, SealedVault, type Vault } from './vault.ts';

/** A clone starts with its source's key, which would let the members of either vault read the other. */
export async function sharesKeyWithSource(session: Session, vault: Vault, latest: Resolution): Promise<boolean> {
  if (!dataOf(latest).cloned) return false;
  const first = dataOf(await session.resolve(vault.did, { versionSequence: 1 })).vault;
  return conformsTo(SealedVault, first) && first.publicJwk.x === vault.key.publicJwk.x;
}

/**
 * Whether the vault's key opens anything in its public history that the vault no longer holds: an item that was
 * removed or replaced, or the name of a former member. If the history cannot be read, this assumes that it does.
 */
export async function keyOpensRemovedData(session: Session, vault: Vault, latest: Resolution): Promise<boolean> {
  const versions = versionOf(latest);
  if (versions === 1) return false;
  const [history = []] = await session.node.exportDids([vault.did]).catch((error) => {
    // A Drawbridge may charge for histories.
    if (error instanceof NodeError) return [];
    throw error;
  });
  if (history.length < versions) return true;

  const held = new Set(Object.entries(vault.items).map(([name, { cid }]) => JSON.stringify([name, cid])));
  return history.flatMap(vaultIn).some((past) => {
    if (!conformsTo(SealedVault, past)) return true;
    if (past.publicJwk.x !== vault.key.publicJwk.x) return false;
    const items = itemsOf(vault.key, past);
    return (
      !items ||
      Object.entries(items).some(([name, { cid }]) => !held.has(JSON.stringify([name, cid]))) ||
      Object.keys(past.keys).some((member) => !(member in vault.sealed.keys))
    );
  });
}

function vaultIn({ operation }: DidEvent): unknown[] {
  const data = operation.type === 'update' ? operation.doc?.didDocumentData : 'data' in operation && operation.data;
  return isJsonObject(data) && data.vault ? [data.vault] : [];
}
