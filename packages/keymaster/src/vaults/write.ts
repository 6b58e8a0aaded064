import { isSameDid, type PublicJwk, type Resolution } from '@strongroom/did-cid';
import { type AssetOptions, checkAssetOptions, createAsset } from '../core/create.ts';
import { isAgent } from '../core/documents.ts';
import { encryptionKeyOf } from '../core/keys.ts';
import { noteSkipped } from '../core/listing.ts';
import type { Session } from '../core/session.ts';
import { dataOf, mergeData } from '../core/update.ts';
import { type KeyPair, randomKeyPair, randomSalt, seal } from '../crypto/cipher.ts';
import { keymasterError, unlessRefused } from '../errors.ts';
import { dictionary } from '../json.ts';
import { keyOpensRemovedData, sharesKeyWithSource } from './history.ts';
import { type NewItem, resealItems, sealItems, storeItem, type Uploads, withUploads } from './items.ts';
import {
  configOf,
  hasUnlistedReader,
  isVault,
  memberId,
  openVault,
  type Roster,
  rosterOf,
  type SealedVault,
  type Vault,
} from './vault.ts';

export interface VaultOptions extends Pick<AssetOptions, 'alias' | 'registry'> {
  secretMembers?: boolean | undefined;
}

/** All that one operation does to a vault. Members are given by DID. */
export interface VaultChange {
  put?: NewItem;
  drop?: string;
  addMembers?: readonly string[];
  removeMembers?: readonly string[];
}

/** Makes a vault, with its first item and members, in one operation. */
export async function createVault(
  session: Session,
  options: VaultOptions = {},
  { put, addMembers = [], dated }: Pick<VaultChange, 'put' | 'addMembers'> & Pick<AssetOptions, 'dated'> = {},
): Promise<string> {
  checkAssetOptions(session, options);
  const key = randomKeyPair();
  const frame = { version: 1, publicJwk: key.publicJwk, salt: randomSalt() };
  const { did: owner } = session.actor;
  const roster = addToRoster(session, { members: {}, secret: options.secretMembers === true }, addMembers);
  return withUploads(session, async (uploads) => {
    const [keys, items = {}] = await Promise.all([
      grant(session, frame, key, [owner, ...addMembers]),
      put && storeItem(session, key, put, uploads),
    ]);
    const config = await sealToOwner(session, options);
    const members = await sealRoster(session, key, roster);
    const vault = await sealItems(session, { ...frame, config, members, keys }, items);
    return createAsset(session, { vault }, { ...options, dated });
  });
}

export function openOwnVault(
  session: Session,
  asset: Resolution,
  notOwner: () => Error = () => keymasterError('Only vault owner can modify the vault'),
): Vault {
  if (isVault(asset) && !isSameDid(asset.didDocument.controller ?? '', session.actor.did)) throw notOwner();
  return openVault(session, asset);
}

/** Changes a vault as its owner, in one operation. `plan` sees the latest version, and gives `undefined` to leave it. */
export async function changeVault(
  session: Session,
  ref: string,
  plan: (vault: Vault) => VaultChange | undefined | Promise<VaultChange | undefined>,
  notOwner?: () => Error,
): Promise<void> {
  let revokedAccess = false;
  await withUploads(session, (uploads) =>
    mergeData(session, ref, async (_, latest) => {
      const vault = openOwnVault(session, latest, notOwner);
      const change = await plan(vault);
      const sealed = change && (await apply(session, vault, change, latest, uploads));
      revokedAccess = sealed !== undefined && Object.keys(vault.sealed.keys).some((member) => !(member in sealed.keys));
      return sealed && { vault: sealed };
    }),
  );
  if (revokedAccess)
    session.note(
      'The vault has a new key. Whoever was removed, or owned it before, can still read its earlier versions.',
    );
}

async function apply(session: Session, vault: Vault, change: VaultChange, latest: Resolution, uploads: Uploads) {
  const hasKey = (did: string) => memberId(vault.sealed, did) in vault.sealed.keys;
  const addMembers = change.addMembers?.filter((did) => !hasKey(did)) ?? [];
  const removeMembers = change.removeMembers?.filter((did) => !isSameDid(did, vault.owner)) ?? [];
  const { put, drop } = change;
  if (!put && drop === undefined && addMembers.length + removeMembers.length === 0) return undefined;

  // A vault's history is public. A former member can fetch the old key from it, and a new one the old items.
  const discards = drop !== undefined || (put !== undefined && put.name in vault.items);
  const needsNewKey =
    removeMembers.some(hasKey) ||
    hasFormerOwner(session, vault) ||
    (await sharesKeyWithSource(session, vault, latest)) ||
    (addMembers.length > 0 && (discards || (await keyOpensRemovedData(session, vault, latest))));
  const key = needsNewKey ? randomKeyPair() : vault.key;
  const [access, kept, added] = await Promise.all([
    needsNewKey || addMembers.length + removeMembers.length > 0
      ? changeAccess(session, vault, key, addMembers, removeMembers)
      : undefined,
    key === vault.key ? vault.items : resealItems(session, vault, key, put?.name),
    put && storeItem(session, key, put, uploads),
  ]);
  const items = dictionary({ ...kept, ...added });
  if (drop !== undefined) delete items[drop];
  return sealItems(session, { ...vault.sealed, ...access }, items, dataOf(latest));
}

/** Gives `false` if only the vault's maker can read the member list, because the members could not get a new key. */
function hasFormerOwner(session: Session, vault: Vault): boolean {
  if (Object.keys(vault.sealed.keys).length === 1) return false;
  const roster = rosterOf(session, vault);
  if (!roster) session.note('The ID that made this vault, and the secret members that it chose, can read this change.');
  return roster !== undefined && hasUnlistedReader(vault, roster);
}

async function changeAccess(
  session: Session,
  vault: Vault,
  key: KeyPair,
  addMembers: string[],
  removeMembers: string[],
) {
  const before = rosterOf(session, vault);
  if (!before) throw keymasterError("this vault's list of members is secret, and only the ID that made it can read it");
  const staying = Object.entries(before.members).filter(([did]) => !removeMembers.some((gone) => isSameDid(did, gone)));
  const roster = addToRoster(session, { ...before, members: Object.fromEntries(staying) }, addMembers);
  const { sealed } = vault;
  if (key === vault.key) {
    const [keys, members] = await Promise.all([
      grant(session, sealed, key, addMembers),
      sealRoster(session, key, roster),
    ]);
    return { members, keys: { ...sealed.keys, ...keys } };
  }
  await session.resolver.resolveMany([vault.owner, ...Object.keys(roster.members)], { confirm: true });
  const reachable = await withKeys(
    session,
    staying.map(([did]) => did),
  );
  return {
    publicJwk: key.publicJwk,
    config: await sealToOwner(session, configOf(session, vault) ?? {}),
    members: await sealRoster(session, key, roster),
    keys: await grant(session, sealed, key, [vault.owner, ...reachable, ...addMembers]),
  };
}

/** A member who has been revoked has no key to seal to, and must not stand in the way of removing another. */
async function withKeys(session: Session, dids: string[]): Promise<string[]> {
  const keys = await Promise.all(dids.map((did) => unlessRefused(encryptionKeyOf(session, did))));
  const lost = dids
    .filter((_, index) => !keys[index])
    .map((did) => ({ did, reason: 'revoked, or unknown to the node' }));
  noteSkipped(session, 'Members who could not be given the new key', lost);
  return dids.filter((_, index) => keys[index]);
}

function addToRoster(session: Session, { members, secret }: Roster, dids: readonly string[]): Roster {
  const added = session.now().toISOString();
  const newcomers = dids.filter((did) => !isSameDid(did, session.actor.did)).map((did) => [did, { added }]);
  return { members: { ...members, ...Object.fromEntries(newcomers) }, secret };
}

/** The vault's private key, sealed to each of these agents. */
async function grant(session: Session, frame: Pick<SealedVault, 'version' | 'salt'>, key: KeyPair, dids: string[]) {
  await session.resolver.resolveMany(dids, { confirm: true });
  const jwk = JSON.stringify({ ...key.publicJwk, d: Buffer.from(key.privateKey).toString('base64url') });
  const grants = dids.map(async (did) => [memberId(frame, did), seal(await agentKey(session, did), jwk)] as const);
  return Object.fromEntries(await Promise.all(grants));
}

async function agentKey(session: Session, did: string): Promise<PublicJwk> {
  const member = await session.resolve(did, { confirm: true });
  if (!isAgent(member)) throw keymasterError('Document is not an agent');
  return encryptionKeyOf(session, did);
}

const sealToOwner = async (session: Session, value: object) =>
  seal(await encryptionKeyOf(session, session.actor.did), JSON.stringify(value));

const sealRoster = async (session: Session, key: KeyPair, { members, secret }: Roster) =>
  secret ? sealToOwner(session, members) : seal(key.publicJwk, JSON.stringify(members));
