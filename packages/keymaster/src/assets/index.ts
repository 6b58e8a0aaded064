import { isJsonObject, isSameDid, type ResolveOptions } from '@strongroom/did-cid';
import { type AssetOptions, createAsset } from '../core/create.ts';
import { describeDid, quoted } from '../core/describe.ts';
import { isAgent, resolveVersion } from '../core/documents.ts';
import { partyDocument } from '../core/keys.ts';
import { prefetch } from '../core/listing.ts';
import { idByDid, withDid } from '../core/names.ts';
import type { Session } from '../core/session.ts';
import { dataOf, mergeData, updateDid } from '../core/update.ts';
import { invalidParameter } from '../errors.ts';
import type { JsonObject } from '../json.ts';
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

/** One of the wallet's assets, in words for a person. Throws for anyone else's. */
export async function describeAsset(session: Session, ref: string): Promise<string> {
  const asset = await session.resolve(ref);
  if (!asset.didDocument.controller) throw invalidParameter('id is not an asset');
  session.asControllerOf(asset);
  const data = dataOf(asset);
  const [{ kind } = { kind: 'JSON data' }] = structuresIn(data, true);
  const title = [isJsonObject(data.file) && data.file.filename, data.name, data.title].find(
    (text) => typeof text === 'string',
  );
  return `the asset ${await describeDid(session, ref)}, which is ${kind}${title ? ` called ${quoted(title)}` : ''},`;
}

export async function transferAsset(session: Session, ref: string, controllerRef: string): Promise<void> {
  const [did, controller] = await Promise.all([session.lookup(ref), session.lookup(controllerRef)]);
  prefetch(session, controller);
  await updateDid(session, did, async (latest) => {
    const { didDocument } = latest;
    if (!didDocument.controller) throw invalidParameter('id is not an asset');
    const heir = await session.resolve(controller);
    if (!isAgent(heir) || !(await partyDocument(session, controller)).verificationMethod)
      throw invalidParameter('controller is not an active agent');
    if (isSameDid(didDocument.controller, controller)) return undefined;
    if (dataOf(latest).vault) session.note("A vault's keys stay as they were: only its members can open it.");
    return { didDocument: { ...didDocument, controller } };
  });
  if (!session.hasWallet) return;
  await session.updateWallet((wallet) => {
    const heir = idByDid(wallet, controller);
    for (const id of Object.values(wallet.ids)) {
      if (id === heir) id.owned = withDid(id.owned, did);
      else if (id.owned) id.owned = id.owned.filter((owned) => !isSameDid(owned, did));
    }
  });
}
