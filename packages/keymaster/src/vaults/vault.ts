import { didSuffix, hashText, isJsonObject, isSameDid, type Resolution } from '@strongroom/did-cid';
import { isPrivate } from 'tiny-secp256k1';
import { z } from 'zod';
import { assetDataOf } from '../core/documents.ts';
import { decryptionKeys } from '../core/keys.ts';
import { whyNot } from '../core/revoked.ts';
import type { Session } from '../core/session.ts';
import { conformsTo } from '../core/shape.ts';
import { type KeyPair, unseal } from '../crypto/cipher.ts';
import { invalidParameter, keymasterError } from '../errors.ts';
import { dictionary, parseJson } from '../json.ts';

/** A vault as the node holds it. Its own key pair seals the items; each member gets that key sealed to theirs. */
export const SealedVault = z.object({
  /** Absent from the oldest vaults. */
  version: z.number().optional(),
  publicJwk: z.object({ kty: z.literal('EC'), crv: z.literal('secp256k1'), x: z.string(), y: z.string() }),
  salt: z.string(),
  config: z.string().optional(),
  members: z.string().optional(),
  keys: z.record(z.string(), z.string()),
  items: z.string(),
  sha256: z.string().optional(),
});
export type SealedVault = z.infer<typeof SealedVault>;

const Item = z.object({
  cid: z.string(),
  sha256: z.string().optional(),
  bytes: z.number().optional(),
  type: z.string().optional(),
  added: z.string().optional(),
  /** The sealed body again, where it is small enough to save a download. */
  data: z.string().optional(),
});
export type Item = z.infer<typeof Item>;
export type Items = Record<string, Item>;

/** One version of a vault, opened by the acting ID. */
export interface Vault {
  did: string;
  owner: string;
  isOwner: boolean;
  sealed: SealedVault;
  key: KeyPair;
  items: Items;
}

/** Who can read a vault besides its owner. A `secret` list is sealed to the owner instead of the vault's key. */
export interface Roster {
  members: Record<string, unknown>;
  secret: boolean;
}

export const isVault = (asset: Resolution) => Boolean(assetDataOf(asset).vault);

export const damaged = (part: string) => keymasterError(`the vault is damaged: ${part} cannot be read`);

/** What a member's key is filed under, so that the document does not list the members. */
export const memberId = ({ version, salt }: Pick<SealedVault, 'version' | 'salt'>, did: string) =>
  hashText(salt + (version ? didSuffix(did) : did));

export function openVault(session: Session, asset: Resolution): Vault {
  const { vault: sealed } = assetDataOf(asset);
  if (!isJsonObject(sealed)) throw invalidParameter(`vaultId (${whyNot('a vault', asset)})`);
  if (sealed.version && sealed.version !== 1) throw keymasterError('Unsupported vault version');
  if (!conformsTo(SealedVault, sealed)) throw damaged('its layout');

  const { did: reader } = session.actor;
  const grant = sealed.keys[memberId(sealed, reader)];
  if (!grant) throw keymasterError('No access to vault');
  const jwk = unsealJson(decryptionKeys(session), grant, sealed);
  if (!jwk) throw keymasterError("ID can't decrypt ciphertext");
  const key = { privateKey: Buffer.from(String(jwk.d), 'base64url'), publicJwk: sealed.publicJwk };
  if (!isPrivate(key.privateKey)) throw damaged('its key');

  const items = itemsOf(key, sealed);
  if (!items) throw damaged('its list of items');
  const { id: did = '', controller: owner = '' } = asset.didDocument;
  return { did, owner, isOwner: isSameDid(owner, reader), sealed, key, items: dictionary(items) };
}

export function itemsOf(key: KeyPair, sealed: SealedVault): Items | undefined {
  const items = unsealJson([key], sealed.items, sealed);
  return isItems(items) ? items : undefined;
}

/** Gives `undefined` where the list is secret and someone else's. */
export function rosterOf(session: Session, { sealed, key }: Vault): Roster | undefined {
  if (!sealed.members) return { members: {}, secret: false };
  const open = unsealJson([key], sealed.members, sealed);
  const members = open ?? unsealJson(decryptionKeys(session), sealed.members, sealed);
  return members && { members, secret: !open };
}

/** An owner is not listed as a member, so a former owner keeps a key that the list does not show. */
export function hasUnlistedReader({ sealed, owner }: Vault, { members }: Roster): boolean {
  const listed = new Set([owner, ...Object.keys(members)].map((did) => memberId(sealed, did)));
  return Object.keys(sealed.keys).some((reader) => !listed.has(reader));
}

/** The options that the vault was made with, which only its maker can read. */
export const configOf = (session: Session, { sealed }: Vault) =>
  sealed.config ? unsealJson(decryptionKeys(session), sealed.config, sealed) : undefined;

function unsealJson(keys: Iterable<KeyPair>, ciphertext: string, { publicJwk }: SealedVault) {
  const value = parseJson(unseal(keys, ciphertext, publicJwk)?.toString() ?? '');
  return isJsonObject(value) ? value : undefined;
}

const isItems = (value: object | undefined): value is Items =>
  value !== undefined && Object.values(value).every((item) => conformsTo(Item, item));
