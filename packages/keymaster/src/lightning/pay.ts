import { z } from 'zod';
import type { Session } from '../core/session.ts';
import { keymasterError, messageOf } from '../errors.ts';
import type { HttpReply } from '../net/http.ts';
import { quoted } from '../text.ts';
import { lightningBalance } from './account.ts';
import { historyOf, type OutgoingPayment } from './history.ts';
import { type Entry, isBeingSent, release, reserve, unapprovedSats, updateEntry } from './ledger.ts';
import { nothingPaid, type Payment, TOR_WARNING } from './payments.ts';
import { findAttempt, payerOf, reconcile, record } from './reconcile.ts';
import { adviceOnRefusal } from './refusals.ts';
import { answerOf, maxFee, send } from './service.ts';

/** Finding a route takes far longer than other requests do. */
const TIMEOUT_FACTOR = 2.5;
/** The node answers alike for a payment that has settled and one that is still in flight. */
const Accepted = z.object({ paymentHash: z.string() });

export interface Authorization {
  /** Whether a person said yes to this payment. */
  approved: boolean;
  /** The most that payments which no person approved may add up to in 24 hours, with their fees. */
  dailyCapSats: number;
}

interface Receipt {
  paymentHash: string;
  paid: boolean;
  status: OutgoingPayment['status'];
  amount: number;
  fee?: number;
}

/** Sends a payment once, and gives a receipt if it is paid or pending. Any error says whether money may have moved. */
export async function pay(session: Session, payment: Payment, authorization: Authorization): Promise<Receipt> {
  if (payment.earlier && payment.earlier.status !== 'failed') {
    session.note('Nothing was paid now: this ID has already sent this payment.');
    return receipt(session, payment, payment.earlier);
  }
  const { body, entry } = await prepare(session, payment, authorization).catch(nothingPaid);
  // The money has moved or not whatever happens to the ledger, and a failure to write must not hide which.
  const write = (writing: Promise<void>) =>
    writing.catch((error) => session.note(`The payment ledger was not updated: ${messageOf(error)}`));
  // A caller that gives up never learns the outcome, and is the likeliest to try again.
  const markUnknown = () => write(updateEntry(session, entry.id, { state: 'unknown' }));
  session.signal?.addEventListener('abort', markUnknown);
  const outcome = await attempt(session, payment, body, entry);
  session.signal?.removeEventListener('abort', markUnknown);

  if ('refusal' in outcome) {
    await write(release(session, entry.id));
    throw keymasterError(`nothing was paid. ${outcome.refusal}`);
  }
  const { found, cause } = outcome;
  if (!found) {
    await markUnknown();
    throw keymasterError(
      `the outcome of this payment is unknown: it may have been made. ${howToCheck(entry)} ${cause}`,
    );
  }
  await write(record(session, entry, found, !session.signal?.aborted));
  if (found.status !== 'failed') return receipt(session, payment, found);
  // LNbits also marks a payment failed when its backend gave no clear answer.
  throw keymasterError(
    `the node reports that this payment failed, and took nothing from the balance. ` +
      `Check with the payee that it did not arrive, then ${payment.paymentHash ? 'ask for a new invoice' : 'zap again'}. ${cause}`,
  );
}

/** Gets what the node must be sent, and enters the payment in the ledger. */
async function prepare(session: Session, payment: Payment, { approved, dailyCapSats }: Authorization) {
  const { route, fingerprint, account } = payment;
  const [{ body, paymentHash }, history, funds] = await Promise.all([
    payment.request(),
    route === 'zap' ? historyOf(account) : undefined,
    route === 'zap' && !approved ? lightningBalance(session) : undefined,
    reconcile(session, payment),
  ]);
  session.signal?.throwIfAborted();
  const withFee = payment.sats + maxFee(payment.sats);
  const sats = Math.max(withFee, funds?.balance ?? 0);
  const zap = history && { sats: payment.sats, after: history[0]?.paymentHash ?? '' };
  const payer = payerOf(session.actor.did, account);

  const entry = await reserve(session, { sats, fingerprint, approved, payer, paymentHash, zap }, (others) => {
    // An invoice is safe to send again: Lightning pays it at most once. Each attempt at a zap gets a new invoice.
    if (!payment.paymentHash) refuseRepeat(others.filter((other) => other.fingerprint === fingerprint));
    const counted = others.filter((other) => !paymentHash || other.paymentHash !== paymentHash);
    const left = dailyCapSats - unapprovedSats(counted);
    if (approved || sats <= left) return;
    const held = unapprovedSats(counted.filter(({ state }) => state !== 'paid'));
    const why = sats > withFee ? `, because ${TOR_WARNING}` : ' with its fee';
    throw keymasterError(
      `This payment may cost ${sats} sats${why}. That would pass the daily cap on payments that no person approved: ` +
        `${Math.max(0, left)} of ${dailyCapSats} sats are left for now. Each payment counts for 24 hours. ` +
        (held > 0 ? `${held} sats are held for payments that are not confirmed, and come free if those fail. ` : '') +
        'The owner can approve it in a client that asks, or raise ARCHON_MCP_DAILY_PAYMENT_SATS',
    );
  });
  return { body, entry };
}

function refuseRepeat(attempts: Entry[]): void {
  const earlier = attempts.find((entry) => !entry.reported && !isBeingSent(entry));
  if (!earlier) return;
  const unknown = 'its outcome is unknown';
  const fate = { paid: 'went through', pending: 'is still pending', unknown, sending: unknown }[earlier.state];
  const hash = earlier.paymentHash ? ` (paymentHash ${earlier.paymentHash})` : '';
  throw keymasterError(
    `The same zap was sent at ${new Date(earlier.at).toISOString()} and ${fate}${hash}. ` +
      'To pay a second time, change the memo or the amount',
  );
}

type Outcome = { refusal: string } | { found: OutgoingPayment | undefined; cause: string };

/** Asks the node to pay, and then what became of the payment. */
async function attempt(session: Session, payment: Payment, body: object, entry: Entry): Promise<Outcome> {
  const { gateway, adminKey } = payment.account;
  const lookUp = async (sought: Entry) => {
    try {
      const found = await findAttempt(session, payment.account, sought, await historyOf(payment.account));
      return typeof found === 'object' ? found : undefined;
    } catch (error) {
      session.note(`The node could not be asked how far the payment has got: ${messageOf(error)}`);
      return undefined;
    }
  };
  let reply: HttpReply | undefined;
  try {
    const timeoutMs = gateway.timeoutMs * TIMEOUT_FACTOR;
    reply = await send(gateway, payment.route, { json: { adminKey, ...body }, timeoutMs });
    const { paymentHash } = answerOf(gateway, reply, Accepted);
    const found = await lookUp({ ...entry, paymentHash });
    // If the node accepts an invoice that it had marked failed, its backend is still trying and the mark is stale.
    const isStale = found?.status === 'failed' && payment.earlier;
    return { found: found && !isStale ? found : { paymentHash, status: 'pending' }, cause: '' };
  } catch (error) {
    const cause = causeOf(reply, error);
    const advice = adviceOnRefusal(reply, error);
    if (advice !== undefined) return { refusal: advice ? `${advice}. ${cause}` : cause };
    if (!entry.paymentHash && reply?.errorMessage.startsWith('Payment failed:')) {
      return { found: { paymentHash: '', status: 'failed' }, cause };
    }
    return { found: await lookUp(entry), cause };
  }
}

/** The node passes on what the recipient and the nodes along the route say. */
function causeOf(reply: HttpReply | undefined, error: unknown): string {
  if (reply?.status !== 502) return messageOf(error).replace(/^Keymaster: /, '');
  return `The node's answer, which may hold a stranger's text: ${quoted(reply.errorMessage)}`;
}

function howToCheck({ paymentHash }: Entry): string {
  const look = paymentHash
    ? `call archon_lightning_check with paymentHash ${paymentHash}`
    : 'look for it in archon_lightning_payments';
  return `Do not pay another way: wait a minute, then ${look}.`;
}

function receipt(session: Session, payment: Payment, found: OutgoingPayment): Receipt {
  const { paymentHash, status, sats = payment.sats, fee } = found;
  if (sats > payment.sats) {
    session.note(`Warning: the recipient's invoice was for ${sats} sats, not ${payment.sats}, and the node sent that.`);
  }
  const paid = status === 'success';
  if (!paid) {
    session.note(
      `This payment is not confirmed, and may yet fail. Do not pay again: call archon_lightning_check with paymentHash ${paymentHash} until its status is success or failed.`,
    );
  }
  return { paymentHash, paid, status, amount: sats, ...(paid && fee !== undefined && { fee }) };
}
