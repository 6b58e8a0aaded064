import { NodeError, type Resolution, type ResolveOptions } from '@strongroom/did-cid';
import pMap from 'p-map';
import { prefetchAuthors, requireAuthor } from '../core/author.ts';
import { annotate, resolveVersion } from '../core/documents.ts';
import { noteSkipped, type Skipped } from '../core/listing.ts';
import { lookupLocally, validName } from '../core/names.ts';
import { versionOf } from '../core/resolver.ts';
import { noteIfRevoked, whyNot } from '../core/revoked.ts';
import type { Session } from '../core/session.ts';
import { invalidParameter } from '../errors.ts';
import type { IdInfo } from '../store/forms.ts';
import { getVaultItem } from '../vaults/index.ts';
import { isUnreadable } from '../vaults/items.ts';
import { openVault } from '../vaults/vault.ts';
import { editsOf, lastShown, type MailboxEntry, rememberShown, type Snapshot, snapshotOf } from './edits.ts';
import { attachmentsAmong, openDmail } from './message.ts';

const INBOX = ['inbox', 'unread'];

/** An entry of the acting ID's own list of mail. */
interface FiledDmail extends MailboxEntry {
  did: string;
  /** Its position in the whole list. */
  position: number;
}

export async function getDmail(session: Session, ref: string, options?: ResolveOptions) {
  const asset = await resolveVersion(session, ref, options);
  const dmail = await openDmail(session, asset);
  noteIfRevoked(session, asset);
  if (!dmail) return null;
  const snapshot = snapshotOf(session, asset, dmail.vault);
  noteEdits(session, dmail.vault.did, snapshot);
  // A look at an earlier version does not make the latest one unread again.
  if (!options?.versionSequence && !options?.versionTime) rememberShown(session, dmail.vault.did, snapshot);
  return dmail.message;
}

export async function listDmailAttachments(session: Session, ref: string, options?: ResolveOptions) {
  const asset = await resolveVersion(session, ref, options);
  const vault = openVault(session, asset);
  noteEdits(session, vault.did, snapshotOf(session, asset, vault));
  return attachmentsAmong(vault.items);
}

export async function getDmailAttachment(session: Session, ref: string, name: string) {
  const did = await session.lookup(ref);
  const attachment = await getVaultItem(session, did, name);
  const asset = await session.resolve(did);
  if (hasNewVersion(entryOf(session.actor, did)?.arrived, asset)) noteEdits(session, did, snapshotIn(session, asset));
  return attachment;
}

function noteEdits(session: Session, did: string, snapshot: Snapshot | undefined): void {
  const arrived = entryOf(session.actor, did)?.arrived;
  if (!arrived || !snapshot || snapshot.digest === arrived.digest) return;
  session.note(`Edited by its sender: this is not what arrived. For that, read versionSequence ${arrived.version}.`);
}

const entryOf = (id: Readonly<IdInfo>, did: string): MailboxEntry | undefined => id.dmail?.[did];

const hasNewVersion = (snapshot: Snapshot | undefined, asset: Resolution) =>
  snapshot !== undefined && snapshot.version !== versionOf(asset);

/** Gives `undefined` for mail that cannot be read, which a listing reports. */
function snapshotIn(session: Session, asset: Resolution): Snapshot | undefined {
  try {
    return snapshotOf(session, asset, openVault(session, asset));
  } catch (error) {
    if (!isUnreadable(error)) throw error;
    return undefined;
  }
}

/** The mailbox in the order of filing, from the wallet alone. Archon may have filed a dmail under an alias. */
function mailbox(session: Session): FiledDmail[] {
  return Object.entries(session.actor.dmail ?? {}).map(([ref, { tags = [], ...entry }], position) => {
    return { ...entry, did: lookupLocally(session.wallet, ref) ?? ref, tags, position };
  });
}

/** The entries with a tag. Mail that was edited since it was filed is unread again, which only the node can tell. */
export async function filedDmail(session: Session, tag?: string): Promise<FiledDmail[]> {
  const filed = mailbox(session);
  if (tag !== 'unread') return filed.filter(({ tags }) => !tag || tags.includes(tag));
  const read = filed.filter(({ tags, arrived }) => arrived && !tags.includes(tag));
  const assets = await session.resolver.resolveMany(read.map(({ did }) => did));
  const edited = new Set(
    read.filter((entry, index) => {
      const asset = assets[index];
      const isNew = asset && hasNewVersion(entry.seen ?? entry.arrived, asset);
      return isNew && editsOf(entry, snapshotIn(session, asset)).tags.includes(tag);
    }),
  );
  return filed.filter((entry) => entry.tags.includes(tag) || edited.has(entry));
}

/** Opens dmails, all fetched in one batch. Those that cannot be read are left out and reported. */
export async function readDmails(session: Session, filed: readonly FiledDmail[]) {
  const owned = new Set(session.actor.owned);
  const assets = await session.resolver.resolveMany(filed.map(({ did }) => did));
  const received = assets.filter(({ didDocument }) => !owned.has(didDocument.id ?? ''));
  await prefetchAuthors(session, received);
  const { aliases = {}, ids } = session.wallet;
  const localNames = new Map([
    ...Object.entries(aliases).map(([alias, did]) => [did, alias] as const),
    ...Object.entries(ids).map(([name, { did }]) => [did, name] as const),
  ]);
  const nameOf = (did: string) => localNames.get(did) ?? did;

  const read = async (entry: FiledDmail) => {
    const { did } = entry;
    const asset = await session.resolve(did);
    const dmail = await openDmail(session, asset);
    if (!dmail) throw invalidParameter(whyNot('a dmail', asset));
    const { message, vault } = dmail;
    // A sender can rewrite a dmail that has already arrived, and then hand it to someone else.
    const sender = vault.isOwner && owned.has(did) ? vault.owner : await requireAuthor(session, asset, 'dmail');
    const snapshot = snapshotOf(session, asset, vault);
    rememberShown(session, did, snapshot);
    return {
      did,
      message,
      to: message.to.map(nameOf),
      cc: message.cc?.map(nameOf) ?? [],
      ...editsOf(entry, snapshot),
      sender: nameOf(sender),
      date: asset.didDocumentMetadata.updated ?? asset.didDocumentMetadata.created ?? '',
      attachments: attachmentsAmong(vault.items),
      docs: annotate(session, asset),
    };
  };
  const skipped: Skipped[] = [];
  const readOrSkip = (entry: FiledDmail) =>
    read(entry).catch((error) => {
      if (!isUnreadable(error)) throw error;
      const original = entry.arrived
        ? `. archon_get_dmail reads what arrived, as versionSequence ${entry.arrived.version}`
        : '';
      skipped.push({ did: entry.did, reason: error.message + original });
      return [];
    });
  const dmails = (await pMap(filed, readOrSkip, { concurrency: 8 })).flat();
  noteSkipped(session, 'Dmails that could not be read', skipped);
  return dmails;
}

/** `now` is the state that the reader knows of. The first one recorded stands as what arrived. */
function fileUnder(id: IdInfo, did: string, tags: readonly string[], now: Snapshot | undefined): void {
  const before = entryOf(id, did);
  const arrived = before?.arrived ?? now;
  const seen = now ?? before?.seen;
  const entry: MailboxEntry = { tags: [...tags], ...(arrived && { arrived }) };
  if (seen && seen.version !== arrived?.version) entry.seen = seen;
  id.dmail ??= {};
  id.dmail[did] = entry;
}

export const deliver = (id: IdInfo, did: string, now: Snapshot | undefined) => fileUnder(id, did, INBOX, now);

/** Replaces a dmail's tags. An edit made since it was last shown leaves it unread. */
export async function fileDmail(session: Session, ref: string, tags: readonly string[]): Promise<void> {
  const valid = [...new Set(tags.map(validTag))];
  const did = await session.lookup(ref);
  const isOwn = session.actor.owned?.includes(did);
  const known = isOwn ? undefined : (lastShown(session, did) ?? (await latestSnapshot(session, did)));
  await session.updateActor((id) => {
    dropAliased(session, id, did);
    fileUnder(id, did, valid, known);
  });
}

/** Filing works without the node. The dmail then keeps the state that was last recorded. */
async function latestSnapshot(session: Session, did: string): Promise<Snapshot | undefined> {
  try {
    return snapshotIn(session, await session.resolver.resolve(did));
  } catch (error) {
    if (!(error instanceof NodeError)) throw error;
    return undefined;
  }
}

/** Mail that was filed with no snapshot, as Archon files it, is watched for edits from now on. */
export async function snapshotOlderMail(session: Session): Promise<void> {
  const owned = new Set(session.actor.owned);
  const older = mailbox(session).filter(({ did, arrived }) => !arrived && !owned.has(did));
  const assets = await session.resolver.resolveMany(older.map(({ did }) => did));
  const snapshots = assets.map((asset) => snapshotIn(session, asset));
  if (!snapshots.some(Boolean)) return;
  await session.updateActor((id) => {
    for (const [index, { did }] of older.entries()) {
      const entry = entryOf(id, did);
      if (entry && !entry.arrived) fileUnder(id, did, entry.tags ?? [], snapshots[index]);
    }
  });
}

/** Puts a dmail in the inbox, or gives `false` for what is not one. */
export async function importDmail(session: Session, ref: string): Promise<boolean> {
  const did = await session.lookup(ref);
  const asset = await session.resolve(did);
  const dmail = await openDmail(session, asset);
  noteIfRevoked(session, asset);
  if (!dmail) return false;
  await requireAuthor(session, asset, 'dmail');
  await session.updateActor((id) => {
    dropAliased(session, id, did);
    deliver(id, did, snapshotOf(session, asset, dmail.vault));
  });
  return true;
}

/** Drops a dmail from the list. The node keeps it. */
export async function removeDmail(session: Session, ref: string): Promise<void> {
  const did = lookupLocally(session.wallet, ref) ?? ref;
  if (!mailbox(session).some((entry) => entry.did === did)) {
    session.note('That dmail is not in the mailbox, so nothing was removed.');
  }
  await session.updateActor((id) => {
    dropAliased(session, id, did);
    delete id.dmail?.[did];
  });
}

function dropAliased({ wallet }: Session, id: IdInfo, did: string): void {
  for (const [alias, target] of Object.entries(wallet.aliases ?? {})) if (target === did) delete id.dmail?.[alias];
}

function validTag(tag: string): string {
  try {
    return validName(tag);
  } catch {
    throw invalidParameter(`Invalid tag: '${tag}' (a tag has 1 to 32 printable characters)`);
  }
}
