// Which BIP-44 account an ID gets, and how to find it again from the DID alone.
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { publicKeyOf } from '../core/keys.ts';
import type { Session } from '../core/session.ts';
import { FIRST_DATED_ACCOUNT, nextAccount, type WalletData } from '../store/forms.ts';

/** How far past the counter an ID may lie that the wallet has never heard of. */
const GAP_LIMIT = 1000;
/** Nearly every such ID lies this close, so these are tried first. */
const LIKELY_GAP = 20;

/** One of 2^30 accounts, by the millisecond. They end at 2^31, where BIP-32's indexes do. */
const datedAccount = (ms: number) => FIRST_DATED_ACCOUNT + (ms % FIRST_DATED_ACCOUNT);

/**
 * Allocates an account, and gives the time that its ID must be created with. Accounts count up from 0, as in Archon.
 * But a recovered wallet cannot know how far the lost one had counted, and no node can be asked whether a key is in
 * use. So there the account comes from the time of creation, which the DID records.
 */
export function takeAccount(wallet: WalletData, now: Date): { account: number; created: string } {
  if (!wallet.recovered) {
    wallet.counter = nextAccount(wallet) + 1;
    return { account: wallet.counter - 1, created: now.toISOString() };
  }
  // Two IDs may be made in one millisecond. A stored time over a second ahead came from a wrong clock, and is ignored.
  const { lastCreated = 0 } = wallet.recovered;
  const lead = lastCreated - now.getTime();
  const ms = lead >= 0 && lead < 1000 ? lastCreated + 1 : now.getTime();
  wallet.recovered = { lastCreated: ms };
  return { account: datedAccount(ms), created: new Date(ms).toISOString() };
}

/** The account whose first key created this DID, or `undefined` if it was not made from this wallet's phrase. */
export async function findAccount(session: Session, did: string): Promise<number | undefined> {
  const { didDocument, didDocumentMetadata } = await session.resolve(did, { versionSequence: 1 });
  const { x, y } = publicKeyOf(didDocument);
  const counted = Array.from({ length: nextAccount(session.wallet) + GAP_LIMIT }, (_, account) => account);
  // A resolution gives the time in whole seconds.
  const second = Date.parse(didDocumentMetadata.created ?? '');
  const dated = second > 0 ? Array.from({ length: 1000 }, (_, ms) => datedAccount(second + ms)) : [];
  for (const account of [
    ...counted.slice(0, LIKELY_GAP - GAP_LIMIT),
    ...dated,
    ...counted.slice(LIKELY_GAP - GAP_LIMIT),
  ]) {
    const { publicJwk } = session.keys.signing(account, 0);
    if (publicJwk.x === x && publicJwk.y === y) return account;
    await yieldToEventLoop();
    session.signal?.throwIfAborted();
  }
  return undefined;
}
