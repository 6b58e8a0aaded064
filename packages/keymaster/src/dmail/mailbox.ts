import type { ResolveOptions } from '@strongroom/did-cid';
import pMap from 'p-map';
import { prefetchAuthors, requireAuthor } from '../core/author.ts';
import { annotate, resolveVersion } from '../core/documents.ts';
import { noteSkipped, type Skipped } from '../core/listing.ts';
import { lookupLocally, validName } from '../core/names.ts';
import type { Session } from '../core/session.ts';
import { invalidParameter } from '../errors.ts';
import type { IdInfo } from '../store/forms.ts';
import { listVaultItems } from '../vaults/index.ts';
import { isUnreadable } from '../vaults/items.ts';
import { attachmentsAmong, openDmail } from './message.ts';

export const INBOX = ['inbox', 'unread'];

/** An entry of the acting ID's own list of mail. */
interface Filed {
  did: string;
  tags: string[];
  /** Its position in the whole list. */
  place: number;
}

export async function getDmail(session: Session, ref: string, options?: ResolveOptions) {
  return (await openDmail(session, await resolveVersion(session, ref, options)))?.message ?? null;
}

export async function listDmailAttachments(session: Session, ref: string, options?: ResolveOptions) {
  return attachmentsAmong(await listVaultItems(session, ref, options));
}

/** The mailbox in the order of filing, from the wallet alone. Archon may have filed a dmail under an alias. */
export function filedDmail(session: Session, tag?: string): Filed[] {
  return Object.entries(session.actor.dmail ?? {})
    .map(([ref, { tags = [] }], place) => ({ did: lookupLocally(session.wallet, ref) ?? ref, tags, place }))
    .filter(({ tags }) => !tag || tags.includes(tag));
}

/** Opens dmails, all fetched in one batch. Those that cannot be read are left out and reported. */
export async function readDmails(session: Session, filed: readonly Filed[]) {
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

  const read = async ({ did, tags }: Filed) => {
    const asset = await session.resolve(did);
    const dmail = await openDmail(session, asset);
    if (!dmail) throw invalidParameter(asset.didDocumentMetadata.deactivated ? 'it has been revoked' : 'not a dmail');
    const { message, vault } = dmail;
    // A sender can rewrite a dmail that has already arrived, and then hand it to someone else.
    const sender = vault.isOwner && owned.has(did) ? vault.owner : await requireAuthor(session, asset, 'dmail');
    return {
      did,
      message,
      to: message.to.map(nameOf),
      cc: message.cc?.map(nameOf) ?? [],
      tags,
      sender: nameOf(sender),
      date: asset.didDocumentMetadata.updated ?? asset.didDocumentMetadata.created ?? '',
      attachments: attachmentsAmong(vault.items),
      docs: annotate(session, asset),
    };
  };
  const skipped: Skipped[] = [];
  const readOrSkip = (entry: Filed) =>
    read(entry).catch((error) => {
      if (!isUnreadable(error)) throw error;
      skipped.push({ did: entry.did, reason: error.message });
      return [];
    });
  const dmails = (await pMap(filed, readOrSkip, { concurrency: 8 })).flat();
  noteSkipped(session, 'Dmails that could not be read', skipped);
  return dmails;
}

export function fileUnder(id: IdInfo, did: string, tags: readonly string[]): void {
  id.dmail ??= {};
  id.dmail[did] = { tags: [...tags] };
}

/** Replaces a dmail's tags. */
export async function fileDmail(session: Session, ref: string, tags: readonly string[]): Promise<void> {
  const valid = [...new Set(tags.map(validTag))];
  const did = await session.lookup(ref);
  await session.updateActor((id) => {
    dropAliased(session, id, did);
    fileUnder(id, did, valid);
  });
}

/** Puts a dmail in the inbox, or gives `false` for what is not one. */
export async function importDmail(session: Session, ref: string): Promise<boolean> {
  const did = await session.lookup(ref);
  const asset = await session.resolve(did);
  if (!(await openDmail(session, asset))) return false;
  await requireAuthor(session, asset, 'dmail');
  await fileDmail(session, did, INBOX);
  return true;
}

/** Drops a dmail from the list. The node keeps it. */
export async function removeDmail(session: Session, ref: string): Promise<void> {
  const did = lookupLocally(session.wallet, ref) ?? ref;
  if (!filedDmail(session).some((entry) => entry.did === did)) {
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
