// A dmail stays its sender's to rewrite. So the mailbox remembers what each one said on arrival and when last filed.

import { hashJson, type Resolution } from '@strongroom/did-cid';
import type { Environment } from '../core/environment.ts';
import { versionOf } from '../core/resolver.ts';
import type { Session } from '../core/session.ts';
import type { Vault } from '../vaults/vault.ts';

/** One state of a dmail. The digest covers its message and attachments, but not its keys, which change by themselves. */
export interface Snapshot {
  version: number;
  digest: string;
}

/** What the wallet holds for one dmail. Archon keeps only `tags`. */
export interface MailboxEntry {
  tags: string[];
  arrived?: Snapshot;
  /** Absent while it is the same as `arrived`. */
  seen?: Snapshot;
}

/** Gives `undefined` for the acting ID's own mail. Mail that its sender transferred to the reader is not that. */
export function snapshotOf(
  { actor }: Session,
  asset: Resolution,
  { did, items, isOwner }: Vault,
): Snapshot | undefined {
  if (isOwner && actor.owned?.includes(did)) return undefined;
  // A body is checked against its `sha256` whenever it is read.
  const contents = Object.entries(items).map(([name, { sha256, data, cid }]) => [name, sha256 || data || cid]);
  return { version: versionOf(asset), digest: hashJson(Object.fromEntries(contents)) };
}

/** An entry's tags as of now, and whether the dmail differs from what arrived. */
export function editsOf({ tags, arrived, seen = arrived }: MailboxEntry, now: Snapshot | undefined) {
  if (!now || !arrived) return { tags };
  const isUnseen = now.digest !== seen?.digest;
  return {
    tags: isUnseen && !tags.includes('unread') ? [...tags, 'unread'] : tags,
    ...((isUnseen || now.digest !== arrived.digest) && { edited: { arrivedAsVersion: arrived.version } }),
  };
}

const MAX_REMEMBERED = 10_000;
const shown = new WeakMap<Environment, Map<string, Snapshot>>();

/** Reads never write the wallet, so what was shown is kept in memory until the dmail is filed. */
export function rememberShown({ keymaster, actor }: Session, did: string, snapshot: Snapshot | undefined): void {
  if (!snapshot) return;
  const snapshots = shown.get(keymaster) ?? new Map();
  if (snapshots.size >= MAX_REMEMBERED) snapshots.clear();
  shown.set(keymaster, snapshots.set(`${actor.did} ${did}`, snapshot));
}

export const lastShown = ({ keymaster, actor }: Session, did: string) =>
  shown.get(keymaster)?.get(`${actor.did} ${did}`);
