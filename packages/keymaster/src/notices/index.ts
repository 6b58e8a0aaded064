import type { Resolution } from '@strongroom/did-cid';
import pMap from 'p-map';
import { authorOf, prefetchAuthors, requireAuthor } from '../core/author.ts';
import { noteSkipped, type Skipped } from '../core/listing.ts';
import { MAX_NAME_LENGTH, setAlias, withDid } from '../core/names.ts';
import { revocationOf } from '../core/revoked.ts';
import type { Session } from '../core/session.ts';
import { requireAcceptable } from '../credentials/holder.ts';
import { snapshotOf } from '../dmail/edits.ts';
import { deliver, snapshotOlderMail } from '../dmail/mailbox.ts';
import { messageIn } from '../dmail/message.ts';
import { invalidParameter, WalletError } from '../errors.ts';
import { openMessage, parseMessage } from '../messages/index.ts';
import { isBallot, recordBallot } from '../polls/ballots.ts';
import { configIn } from '../polls/poll.ts';
import type { IdInfo, WalletData } from '../store/forms.ts';
import { isUnreadable } from '../vaults/items.ts';
import { isVault, openVault } from '../vaults/vault.ts';
import { noticeOf, noticesTo } from './notice.ts';

/** Something that a notice pointed to, checked and ready for the wallet. */
interface Delivery {
  tag: 'dmail' | 'poll' | 'ballot' | 'credential';
  keep?(id: IdInfo, wallet: WalletData): void;
}

/**
 * Takes in what new notices point to, and forgets notices that are gone, in one write to the wallet. A notice that
 * yields nothing is reported and tried again next time: what it names may not have reached this node yet.
 */
export async function refreshNotices(session: Session): Promise<void> {
  const { did: reader, notices: known = {} } = session.actor;
  const addressed = await noticesTo(session, reader);
  const fresh = addressed.filter((did) => !known[did]);
  // A notice that the search still finds has not gone.
  const listed = new Set(addressed);
  const missing = Object.keys(known).filter((did) => !listed.has(did));
  const assets = await session.resolver.resolveMany([...fresh, ...missing]);
  const notices = assets.map(noticeOf);
  const gone = missing.filter((_, index) => !notices[fresh.length + index]);
  const pending = fresh.map((did, index) => ({ did, targets: [...new Set(notices[index]?.dids)] }));
  const named = await session.resolver.resolveMany(pending.flatMap(({ targets }) => targets));
  // Who wrote each dmail is asked now, in parallel, so that the loop below does not wait for each answer.
  const vaults = named.filter(isVault);
  await prefetchAuthors(session, vaults);
  await pMap(vaults, (vault) => authorOf(session, vault), { concurrency: 8 });

  const received = new Map<string, Delivery[]>();
  const skipped: Skipped[] = [];
  // One at a time, so that of two ballots from a voter the later one stands.
  for (const { did, targets } of pending) {
    const deliveries = [];
    try {
      for (const target of targets) deliveries.push(await receive(session, target, did));
    } catch (error) {
      if (!isUnreadable(error)) throw error;
      skipped.push({ did, reason: error.message });
    }
    if (deliveries.length > 0) received.set(did, deliveries);
  }
  noteSkipped(session, 'Notices that could not be taken in', skipped);
  if (received.size + gone.length > 0) await session.updateActor((id, wallet) => record(id, wallet, received, gone));
  await snapshotOlderMail(session);
}

async function receive(session: Session, did: string, notice: string): Promise<Delivery> {
  const asset = await session.resolve(did);
  const revocation = revocationOf(asset);
  if (revocation) throw invalidParameter(`${did} (${revocation})`);
  if (isVault(asset)) return receiveVault(session, did, asset);
  if (isBallot(parseMessage(await openMessage(session, asset)))) {
    await recordBallot(session, did, notice);
    return { tag: 'ballot' };
  }
  await requireAcceptable(session, asset);
  return {
    tag: 'credential',
    keep(id) {
      id.held = withDid(id.held, did);
    },
  };
}

async function receiveVault(session: Session, did: string, asset: Resolution): Promise<Delivery> {
  const vault = openVault(session, asset);
  if (await messageIn(session, vault)) {
    await requireAuthor(session, asset, 'dmail');
    return { tag: 'dmail', keep: (id) => deliver(id, did, snapshotOf(session, asset, vault)) };
  }
  const poll = await configIn(session, vault);
  if (!poll) throw invalidParameter('the vault is neither a dmail nor a poll');
  return { tag: 'poll', keep: (_, wallet) => aliasPoll(wallet, did, poll.name ?? '') };
}

function record(id: IdInfo, wallet: WalletData, received: Map<string, Delivery[]>, gone: string[]): void {
  id.notices ??= {};
  for (const [notice, deliveries] of received) {
    // A parallel refresh got there first, and its mail may have been filed since.
    if (id.notices[notice]) continue;
    for (const delivery of deliveries) delivery.keep?.(id, wallet);
    id.notices[notice] = { tags: [...new Set(deliveries.map(({ tag }) => tag))] };
  }
  for (const notice of gone) delete id.notices[notice];
}

/** A stranger chose this name. As an alias, one like `bob@example.com` would hide the real address, so it gets none. */
function aliasPoll(wallet: WalletData, did: string, name: string): void {
  if (name.includes('@') || Object.values(wallet.aliases ?? {}).includes(did)) return;
  const numbered = (count: number) => {
    const suffix = count > 1 ? `-${count}` : '';
    return (name.trim().slice(0, MAX_NAME_LENGTH - suffix.length) + suffix).trim();
  };
  let count = 1;
  while (wallet.ids[numbered(count)] || wallet.aliases?.[numbered(count)]) count++;
  try {
    setAlias(wallet, numbered(count), did);
  } catch (error) {
    if (!(error instanceof WalletError)) throw error;
  }
}
