import { type DidEvent, isJsonObject, NodeError } from '@strongroom/did-cid';
import type { Session } from '../core/session.ts';
import { fits } from '../core/shape.ts';
import { itemsOf, SealedVault, type Vault } from './vault.ts';

/**
 * Whether the vault's key opens anything in its public history that the vault no longer holds: an item that was
 * removed or replaced, or the name of a former member. Where the history cannot be read, it may.
 */
export async function keyOpensThePast(session: Session, vault: Vault, versions: number): Promise<boolean> {
  if (versions === 1) return false;
  const [history = []] = await session.node.exportDids([vault.did]).catch((error) => {
    // A Drawbridge may charge for histories.
    if (error instanceof NodeError) return [];
    throw error;
  });
  if (history.length < versions) return true;

  const held = new Set(Object.entries(vault.items).map(([name, { cid }]) => JSON.stringify([name, cid])));
  return history.flatMap(vaultIn).some((past) => {
    if (!fits(SealedVault, past)) return true;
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
