import { isSameDid, type ResolveOptions } from '@strongroom/did-cid';
import { resolveVersion } from '../core/documents.ts';
import { prefetch } from '../core/listing.ts';
import { storedName } from '../core/names.ts';
import type { Session } from '../core/session.ts';
import { fileItem, type ItemFile, readItem } from './items.ts';
import { checkItemEdit } from './kind.ts';
import { hasUnlistedReader, type Items, memberId, openVault, rosterOf, type Vault } from './vault.ts';
import { changeVault, openOwnVault } from './write.ts';

export type { Items } from './vault.ts';
export { createVault } from './write.ts';

/** Throws if the vault is not of the kind that the caller means, or that kind forbids the change to this member. */
type KindCheck = (vault: Vault, member: string) => unknown;

export interface OpenedItem {
  /** The vault's. */
  did: string;
  name: string;
  mimeType: string;
  bytes: Buffer;
}

const load = async (session: Session, ref: string, options?: ResolveOptions) =>
  openVault(session, await resolveVersion(session, ref, options));

export async function listVaultItems(session: Session, ref: string, options?: ResolveOptions): Promise<Items> {
  return (await load(session, ref, options)).items;
}

/** Gives `null` only where the vault has no such item. A body that cannot be fetched is an error. */
export async function getVaultItem(
  session: Session,
  ref: string,
  itemName: string,
  options?: ResolveOptions,
): Promise<OpenedItem | null> {
  const vault = await load(session, ref, options);
  const name = storedName(vault.items, itemName);
  const bytes = await readItem(session, vault, name);
  return bytes
    ? { did: vault.did, name, mimeType: vault.items[name]?.type ?? 'application/octet-stream', bytes }
    : null;
}

export async function addVaultItem(session: Session, ref: string, file: ItemFile): Promise<void> {
  const put = await fileItem(file);
  let replaces = false;
  await changeVault(session, ref, async (vault) => {
    await checkItemEdit(session, vault, put.name);
    replaces = put.name in vault.items;
    return { put };
  });
  if (replaces) session.note('This replaced an item of the same name. The version before still holds that one.');
}

export function removeVaultItem(session: Session, ref: string, itemName: string): Promise<void> {
  return changeVault(session, ref, async (vault) => {
    const drop = storedName(vault.items, itemName);
    await checkItemEdit(session, vault, drop);
    if (vault.items[drop]) return { drop };
    session.note('There is no item of that name, so nothing was removed.');
    return undefined;
  });
}

/** Empty for a member of a vault whose list is secret. */
export async function listVaultMembers(session: Session, ref: string) {
  const vault = await load(session, ref);
  const roster = rosterOf(session, vault);
  if (roster && hasUnlistedReader(vault, roster)) {
    session.note(
      "Someone who is not listed, such as a former owner, can read this vault until its owner's next change.",
    );
  }
  return roster?.members ?? {};
}

/** The names of a vault's items, and its members' DIDs. Throws unless the acting ID may change it. */
export async function vaultAsOwner(session: Session, ref: string): Promise<{ items: string[]; members: string[] }> {
  const vault = openOwnVault(session, await session.resolve(ref));
  return { items: Object.keys(vault.items), members: Object.keys(rosterOf(session, vault)?.members ?? {}) };
}

/** Gives `false` for the owner, who always has access and is never listed. */
export async function addVaultMember(session: Session, ref: string, memberRef: string, check?: KindCheck) {
  const member = await session.lookup(memberRef);
  prefetch(session, member, { confirm: true });
  await changeVault(session, ref, (vault) => {
    check?.(vault, member);
    return { addMembers: [member] };
  });
  return !isSameDid(member, session.actor.did);
}

/** Gives the vault a new key, and `false` for the owner, who cannot be removed. */
export async function removeVaultMember(session: Session, ref: string, memberRef: string, check?: KindCheck) {
  const member = await session.lookup(memberRef);
  await changeVault(session, ref, (vault) => {
    check?.(vault, member);
    if (vault.sealed.keys[memberId(vault.sealed, member)] || rosterOf(session, vault)?.members[member]) {
      return { removeMembers: [member] };
    }
    session.note(`${member} is not a member, so nothing was changed.`);
    return undefined;
  });
  return !isSameDid(member, session.actor.did);
}
