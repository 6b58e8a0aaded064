import { z } from 'zod';
import type { Session } from '../core/session.ts';
import { keymasterError, messageOf, NetworkError, unlessRefused } from '../errors.ts';
import type { HttpReply } from '../net/http.ts';
import { checkPayment, lightningBalance, listPayments } from './account.ts';
import { amend, type Entry, release, reserve } from './ledger.ts';
import { type Payment, UNCHECKED } from './payments.ts';
import { answerOf, send } from './service.ts';

/** Finding a route takes far longer than other requests do. */
const TIMEOUT_FACTOR = 2.5;
const Receipt = z.object({ paymentHash: z.string() });
type Receipt = z.infer<typeof Receipt>;

export interface Authority {
  /** Whether a person said yes to this payment. */
  approved: boolean;
  /** The most that payments which no person approved may add up to in 24 hours. */
  dailyCapSats: number;
}

/** Sends a payment once. If its outcome is unknown, says so, counts it as spent and guards against a repeat. */
export async function pay(session: Session, payment: Payment, authority: Authority): Promise<Receipt> {
  const { fingerprint } = payment;
  const { approved, dailyCapSats } = authority;
  const [body, sats] = await Promise.all([payment.body(), worstCost(session, payment, authority)]).catch((error) => {
    throw nothingPaid(error);
  });
  session.signal?.throwIfAborted();
  const entry = await reserve(session, { sats, fingerprint, approved }, dailyCapSats).catch((error) => {
    throw sats > payment.sats
      ? new Error(`${messageOf(error)}. More than was asked counts, because ${UNCHECKED}`)
      : error;
  });
  if ('id' in entry) return sendReserved(session, payment, body, entry.id);
  return (await settleEarlier(session, payment, entry.earlier)) ?? pay(session, payment, authority);
}

/** What the cap must have room for. */
async function worstCost(session: Session, { route, sats }: Payment, { approved }: Authority): Promise<number> {
  return route === 'zap' && !approved ? Math.max(sats, (await lightningBalance(session)).balance) : sats;
}

const nothingPaid = (cause: unknown) =>
  keymasterError(`nothing was paid. ${messageOf(cause).replace(/^Keymaster: /, '')}`);

async function sendReserved(session: Session, payment: Payment, body: object, id: string): Promise<Receipt> {
  const { route, sats } = payment;
  const { gateway, adminKey } = payment.account;
  // The money has moved or not whatever happens to the ledger, and a failure to write must not hide which.
  const record = (writing: Promise<void>) =>
    writing.catch((error) => session.note(`The payment ledger was not updated: ${messageOf(error)}`));
  // A caller that gives up never learns the outcome, and is the likeliest to try again.
  const markUnknown = () => record(amend(session, id, { state: 'unknown' }));
  session.signal?.addEventListener('abort', markUnknown);

  let reply: HttpReply | undefined;
  try {
    reply = await send(gateway, route, { json: { adminKey, ...body }, timeoutMs: gateway.timeoutMs * TIMEOUT_FACTOR });
    const paid = answerOf(gateway, reply, Receipt);
    const charged = route === 'zap' ? await chargedFor(session, paid.paymentHash, sats) : sats;
    await record(
      amend(session, id, { ...(charged && { sats: charged }), state: session.signal?.aborted ? 'unknown' : 'paid' }),
    );
    return paid;
  } catch (error) {
    if (reply ? isRefusal(reply) : error instanceof NetworkError && error.failure === 'unreachable') {
      await record(release(session, id));
      throw nothingPaid(error);
    }
    await markUnknown();
    throw keymasterError(
      `the outcome of this payment is unknown: it may have been made. ${howToCheck(payment)} Cause: ${messageOf(error)}`,
    );
  } finally {
    session.signal?.removeEventListener('abort', markUnknown);
  }
}

/** Whether the node turned the request down before paying. A proxy's timeout or a backend's fault may come after. */
function isRefusal({ status, complaint }: HttpReply): boolean {
  return (
    (status >= 300 && status < 500 && status !== 408) ||
    status === 501 ||
    (status === 503 && /not configured/.test(complaint))
  );
}

function howToCheck({ paymentHash, sats }: Payment): string {
  return paymentHash
    ? `Before paying again, call archon_lightning_check with paymentHash ${paymentHash}.`
    : `Before paying again, look for an outgoing payment of ${sats} sats in archon_lightning_payments.`;
}

/** Gives the result if the earlier attempt paid, nothing if it failed, and throws while nobody can tell. */
async function settleEarlier(session: Session, payment: Payment, earlier: Entry): Promise<Receipt | undefined> {
  const { paymentHash } = payment;
  const attempt = `the same payment was attempted at ${new Date(earlier.at).toISOString()}`;
  if (!paymentHash) {
    throw keymasterError(
      `nothing was paid now: ${attempt} and its outcome is unknown. ${howToCheck(payment)} To pay all the same, change the memo`,
    );
  }
  const found = await unlessRefused(checkPayment(session, paymentHash));
  if (found?.paid) {
    session.note(`Nothing was paid now: ${attempt} and went through`);
    return { paymentHash };
  }
  if (found?.status === 'pending')
    throw keymasterError(`nothing was paid now: ${attempt} and is still pending. ${howToCheck(payment)}`);
  await release(session, earlier.id);
  return undefined;
}

/** What a zap by the node really cost, if the history says. */
async function chargedFor(session: Session, paymentHash: string, asked: number): Promise<number | undefined> {
  try {
    const entry = (await listPayments(session)).find((entry) => entry.paymentHash === paymentHash && entry.amount < 0);
    const charged = entry && -entry.amount;
    if (charged && charged > asked)
      session.note(`Warning: the recipient's invoice was for ${charged} sats, not ${asked}, and the node paid it`);
    return charged;
  } catch (error) {
    session.note(`The zap was paid, but its amount could not be checked against the history: ${messageOf(error)}`);
    return undefined;
  }
}
