import { didSuffix, isSameDid, isValidDid, type Resolution } from '@strongroom/did-cid';
import { z } from 'zod';
import { type AssetOptions, createAsset } from '../core/create.ts';
import { assetDataOf } from '../core/documents.ts';
import { ownedWhere, prefetch } from '../core/listing.ts';
import { noteIfRevoked } from '../core/revoked.ts';
import type { Session } from '../core/session.ts';
import { conformsTo } from '../core/shape.ts';
import { mergeData } from '../core/update.ts';
import { invalidParameter, unlessRefused, WalletError } from '../errors.ts';

interface Group {
  name: unknown;
  members: string[];
}

const StoredGroup = z.object({
  version: z.unknown().optional(),
  name: z.unknown().optional(),
  members: z.array(z.string()),
});

const dataFor = ({ name, members }: Group) => ({ name, group: { version: 2, members } });

/** Version 2 keeps the name beside the group; the layout before it kept the name inside. */
function groupOf(asset: Resolution): Group | null {
  const { name, group } = assetDataOf(asset);
  if (!group || !conformsTo(StoredGroup, group)) return null;
  if (group.version === 2) return { name, members: group.members };
  return group.name ? { name: group.name, members: group.members } : null;
}

export const createGroup = (session: Session, name: string, options?: AssetOptions) =>
  createAsset(session, dataFor({ name, members: [] }), options);

export async function getGroup(session: Session, ref: string): Promise<Group | null> {
  const asset = await session.resolve(ref);
  noteIfRevoked(session, asset);
  return groupOf(asset);
}

export const listGroups = (session: Session) => ownedWhere(session, (asset) => groupOf(asset) !== null);

export async function addGroupMember(session: Session, groupRef: string, memberRef: string): Promise<void> {
  const [did, member] = await Promise.all([session.lookup(groupRef), session.lookup(memberRef)]);
  if (isSameDid(did, member)) throw invalidParameter("can't add a group to itself");
  prefetch(session, member);
  await changeMembers(session, did, async (members) => {
    await requireResolvable(session, member);
    if (members.some((present) => isSameDid(present, member))) return undefined;
    if (await contains(session, member, did)) throw invalidParameter("can't create mutual membership");
    return [...members, member];
  });
}

/** A member can be removed even when its DID no longer resolves. */
export async function removeGroupMember(session: Session, groupRef: string, memberRef: string): Promise<void> {
  const member = await session.lookup(memberRef);
  await changeMembers(session, groupRef, async (members) => {
    const others = members.filter((present) => !isSameDid(present, member));
    if (others.length < members.length) return others;
    await requireResolvable(session, member);
    return undefined;
  });
}

/** Whether this is a group or, given a member, whether it is in the group at any depth. Node trouble throws. */
export async function testGroup(session: Session, groupRef: string, memberRef?: string): Promise<boolean> {
  try {
    const did = await session.lookup(groupRef);
    if (!(await getGroup(session, did))) return false;
    return !memberRef || (await contains(session, did, await session.lookup(memberRef)));
  } catch (error) {
    if (!(error instanceof WalletError)) throw error;
    session.note(`The group or the member was not found (${error.message}).`);
    return false;
  }
}

/** Searches level by level, one request each, and visits every DID once: groups of other owners may form a cycle. */
async function contains(session: Session, group: string, member: string): Promise<boolean> {
  const seen = new Set([didSuffix(group)]);
  for (let level = [group]; level.length > 0; ) {
    session.signal?.throwIfAborted();
    const members = (await session.resolver.resolveMany(level)).flatMap((asset) => groupOf(asset)?.members ?? []);
    if (members.some((did) => isSameDid(did, member))) return true;
    // Only a DID that a node holds can be a group. Any other would cost a request of its own.
    level = members.filter((did) => isValidDid(did) && !seen.has(didSuffix(did)) && seen.add(didSuffix(did)));
  }
  return false;
}

function changeMembers(session: Session, ref: string, change: (members: string[]) => Promise<string[] | undefined>) {
  return mergeData(session, ref, async (_, latest) => {
    const group = groupOf(latest);
    if (!group) throw invalidParameter('groupId (not a group)');
    const members = await change(group.members);
    return members && dataFor({ ...group, members });
  });
}

async function requireResolvable(session: Session, member: string): Promise<void> {
  if (!(await unlessRefused(session.resolve(member)))) throw invalidParameter('memberId (its DID does not resolve)');
}
