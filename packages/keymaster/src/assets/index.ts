import { isJsonObject, isSameDid, type Resolution, type ResolveOptions } from '@strongroom/did-cid';
import { type AssetOptions, createAsset } from '../core/create.ts';
import { describeDid } from '../core/describe.ts';
import { isAgent, resolveVersion } from '../core/documents.ts';
import { agentDocument } from '../core/keys.ts';
import { prefetch } from '../core/listing.ts';
import { idByDid, withDid } from '../core/names.ts';
import type { Session } from '../core/session.ts';
import { conformsTo } from '../core/shape.ts';
import { dataOf, mergeData, updateDid } from '../core/update.ts';
import { invalidParameter, unlessRefused } from '../errors.ts';
import type { JsonObject } from '../json.ts';
import { listed, quoted } from '../text.ts';
import { kindOf } from '../vaults/kind.ts';
import { isVault, memberId, openVault, SealedVault } from '../vaults/vault.ts';
import { checkRawEdit, structuresIn } from './structures.ts';

export const listAssets = (session: Session) => session.actor.owned ?? [];

/** An asset's data. As in Archon, an agent or a revoked asset reads as `{}`; a note says which it was. */
export async function getAsset(session: Session, ref: string, options?: ResolveOptions): Promise<unknown> {
  const { didDocument, didDocumentData, didDocumentMetadata } = await resolveVersion(session, ref, options);
  if (didDocument.controller) return didDocumentData ?? {};
  session.note(`${didDocument.id} ${didDocumentMetadata.deactivated ? 'has been revoked' : 'is not an asset'}.`);
  return {};
}

/** One top-level member of the data of any DID. */
export async function getProperty(session: Session, ref: string, key: string): Promise<unknown> {
  const data = dataOf(await session.resolve(ref));
  return Object.hasOwn(data, key) ? data[key] : undefined;
}

/** Overlays a user's members on the data of an asset or ID. A `null` removes its member. */
export function editData(session: Session, ref: string, patch: JsonObject): Promise<void> {
  return mergeData(session, ref, (data, { didDocument }) => {
    checkRawEdit(data, didDocument.controller !== undefined, patch);
    return patch;
  });
}

export async function cloneAsset(session: Session, ref: string, options: AssetOptions): Promise<string> {
  const source = await session.resolve(ref);
  if (!source.didDocument.controller) throw invalidParameter('id is not an active asset');
  return createAsset(session, { ...dataOf(source), cloned: source.didDocument.id }, options);
}

/** What a vault that this wallet controls is used for, and the names of its items. */
export async function vaultContents(session: Session, asset: Resolution) {
  const open = async () => {
    const vault = openVault(session.asControllerOf(asset), asset);
    return { kind: await kindOf(session, vault), items: Object.keys(vault.items) };
  };
  return isVault(asset) ? unlessRefused(open()) : undefined;
}

/** What a transfer would give away, in words for a person. Throws if the transfer would be refused. */
export async function describeTransfer(session: Session, ref: string, newOwner: string): Promise<string> {
  const asset = await session.resolve(ref);
  checkTransferable(session, asset, newOwner);
  const data = dataOf(asset);
  const vault = await vaultContents(session, asset);
  const kind = vault ? `a ${vault.kind}` : (structuresIn(data, true)[0]?.kind ?? 'JSON data');
  const title = [isJsonObject(data.file) && data.file.filename, data.name, data.title].find(
    (text) => typeof text === 'string',
  );
  const holding =
    vault?.kind === 'vault' && vault.items.length > 0 ? ` holding ${listed(vault.items.map(quoted))}` : '';
  return `the asset ${await describeDid(session, ref)}, which is ${kind}${title ? ` called ${quoted(title)}` : ''}${holding},`;
}

function checkTransferable(session: Session, asset: Resolution, newOwner: string): void {
  if (!asset.didDocument.controller) throw invalidParameter('id is not an asset');
  session.asControllerOf(asset);
  const { vault } = dataOf(asset);
  if (conformsTo(SealedVault, vault) && !vault.keys[memberId(vault, newOwner)]) {
    throw invalidParameter(
      'controller is not a member of this vault, so nobody could change it afterwards. Call archon_add_vault_member first',
    );
  }
}

export async function transferAsset(session: Session, ref: string, controllerRef: string): Promise<void> {
  const [did, controller] = await Promise.all([session.lookup(ref), session.lookup(controllerRef)]);
  prefetch(session, controller);
  await updateDid(session, did, async (latest) => {
    const { didDocument } = latest;
    if (!didDocument.controller) throw invalidParameter('id is not an asset');
    const newOwner = await session.resolve(controller);
    if (!isAgent(newOwner) || !(await agentDocument(session, controller)).verificationMethod)
      throw invalidParameter('controller is not an active agent');
    if (isSameDid(didDocument.controller, controller)) return undefined;
    checkTransferable(session, latest, controller);
    if (isVault(latest)) session.note('The former owner can read the vault until the new owner first changes it.');
    return { didDocument: { ...didDocument, controller } };
  });
  if (!session.hasWallet) return;
  await session.updateWallet((wallet) => {
    const newOwner = idByDid(wallet, controller);
    for (const id of Object.values(wallet.ids)) {
      if (id === newOwner) id.owned = withDid(id.owned, did);
      else if (id.owned) id.owned = id.owned.filter((owned) => !isSameDid(owned, did));
    }
  });
}
