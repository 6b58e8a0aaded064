// Brings the ledger into line with the node's records.
import { hashJson } from '@strongroom/did-cid';
import type { Session } from '../core/session.ts';
import { IN_TRANSIT_MS } from '../core/unconfirmed.ts';
import { findOutgoing, historyOf, type ListedPayment, type OutgoingPayment, sentSince } from './history.ts';
import { type Entry, isBeingSent, readLedger, release, updateEntry } from './ledger.ts';
import type { Payment } from './payments.ts';
import { type Account, account, maxFee } from './service.ts';

export const payerOf = (did: string, { gateway }: Account) => hashJson([did, gateway.origin]);

/** Updates the entries of payments that were pending or unknown. One that cannot be looked up goes on counting. */
export async function reconcile(session: Session, next: Payment): Promise<void> {
  const nextPayer = payerOf(session.actor.did, next.account);
  for (const { id, payer, fingerprint } of readLedger(session)) {
    // Format 1 kept no hash, but an invoice that comes again supplies it.
    if (!payer && next.paymentHash && fingerprint === next.fingerprint) {
      await updateEntry(session, id, { payer: nextPayer, paymentHash: next.paymentHash });
    }
  }
  const open = readLedger(session).filter((entry) => entry.state !== 'paid' && !isBeingSent(entry));
  if (open.length === 0) return;
  const ofId = async ({ did }: { did: string }) => {
    const entries = open.filter(({ payer }) => payer === payerOf(did, next.account));
    if (entries.length === 0) return;
    const from = await account(session.as(did));
    const history = await historyOf(from);
    for (const entry of entries) {
      const found = await findAttempt(session, from, entry, history);
      const hasLapsed = found === 'absent' && session.now().getTime() - entry.at > IN_TRANSIT_MS;
      if (hasLapsed) await release(session, entry.id);
      else if (typeof found === 'object') await record(session, entry, found, false);
    }
  };
  await Promise.allSettled(Object.values(session.wallet.ids).map(ofId));
}

/** The node's record of the payment that an entry stands for. */
export async function findAttempt(
  session: Session,
  from: Account,
  { paymentHash, zap }: Entry,
  history: ListedPayment[],
): Promise<OutgoingPayment | 'absent' | 'unclear'> {
  if (paymentHash) return (await findOutgoing(from, paymentHash, history)) ?? 'absent';
  const others = new Set(readLedger(session).map((entry) => entry.paymentHash));
  const since = zap && sentSince(history, zap.after);
  if (!since) return 'unclear';
  const [only, second] = since.filter(({ paymentHash, status }) => status !== 'failed' && !others.has(paymentHash));
  if (!only) return 'absent';
  // Another program may pay from the same wallet.
  return !second && only.sats === zap.sats ? only : 'unclear';
}

export function record(session: Session, entry: Entry, outgoing: OutgoingPayment, reported: boolean): Promise<void> {
  const { paymentHash, status } = outgoing;
  if (status === 'failed') return release(session, entry.id);
  const isPaid = status === 'success';
  const sats = costOf(outgoing) ?? entry.sats;
  return updateEntry(session, entry.id, {
    paymentHash,
    sats,
    state: isPaid ? 'paid' : 'pending',
    reported: isPaid && reported,
  });
}

function costOf({ status, sats, fee }: OutgoingPayment): number | undefined {
  if (sats === undefined) return undefined;
  if (status !== 'success' || fee === undefined) return sats + maxFee(sats);
  // The node rounds a fee down, so one below the limit may have been up to a sat more.
  return sats + (fee < maxFee(sats) ? fee + 1 : fee);
}
