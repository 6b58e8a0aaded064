// What the node knows of an ID's payments.
import pMap from 'p-map';
import { z } from 'zod';
import type { Session } from '../core/session.ts';
import { invalidParameter, keymasterError } from '../errors.ts';
import { type Account, account, answerOf, call, send } from './service.ts';

/** The node lists only this many of the newest payments. */
const HISTORY_LENGTH = 100;

const Status = z.enum(['success', 'pending', 'failed']);
const Check = z.looseObject({ paid: z.boolean(), status: Status.catch('pending') });
const ListedPayment = z.looseObject({
  paymentHash: z.string(),
  amount: z.number(),
  fee: z.number().optional(),
  status: Status,
});
const History = z.object({ payments: z.array(ListedPayment) });

export type ListedPayment = z.infer<typeof ListedPayment>;

/** A payment that an ID has sent. One that is too old for the history has no amount or fee. */
export interface OutgoingPayment {
  paymentHash: string;
  status: z.infer<typeof Status>;
  sats?: number;
  /** Rounded down to whole sats. */
  fee?: number | undefined;
}

export async function checkPayment(session: Session, text: string) {
  const from = await account(session);
  const paymentHash = text.trim().toLowerCase();
  if (!/^[0-9a-f]{64}$/.test(paymentHash)) throw invalidParameter('paymentHash (it must be 64 hex digits)');
  const found = await check(from, paymentHash);
  if (found) return found;
  throw keymasterError(
    `the node has no payment ${paymentHash} for this ID: it has neither sent it nor made an invoice for it. If another ID did, name that one with "id"`,
  );
}

/** Newest first, in sats, outgoing ones negative. */
export const listPayments = async (session: Session) => historyOf(await account(session));

export async function historyOf(from: Account): Promise<ListedPayment[]> {
  const { gateway, adminKey } = from;
  const read = async () => (await call(gateway, 'payments', { json: { adminKey }, safe: true }, History)).payments;
  const history = await read();
  // The node brings a payment in flight up to date when it is checked, but not when it is listed.
  const inFlight = history.filter(({ amount, status }) => amount < 0 && status === 'pending');
  const checks = await pMap(inFlight, ({ paymentHash }) => check(from, paymentHash).catch(() => undefined), {
    concurrency: 8,
  });
  return checks.some((found) => found && found.status !== 'pending') ? read() : history;
}

/** Gives `undefined` if the ID has never sent this payment, and throws if the node cannot tell. */
export async function findOutgoing(
  from: Account,
  paymentHash: string,
  known?: ListedPayment[],
): Promise<OutgoingPayment | undefined> {
  const history = known ?? (await historyOf(from));
  // An ID that pays its own invoice has the hash twice.
  const listed = history.filter((payment) => payment.paymentHash === paymentHash);
  const sent = listed.find(({ amount }) => amount < 0);
  if (sent) return asOutgoing(sent);
  if (listed.length > 0 || history.length < HISTORY_LENGTH) return undefined;
  const found = await check(from, paymentHash);
  return found && { paymentHash, status: found.status };
}

/** What the ID has sent since the payment that was then its newest, or `undefined` if the history is too short to say. */
export function sentSince(history: ListedPayment[], newestThen: string): OutgoingPayment[] | undefined {
  const end = history.findIndex(({ paymentHash }) => paymentHash === newestThen);
  if (end < 0 && history.length >= HISTORY_LENGTH) return undefined;
  return (end < 0 ? history : history.slice(0, end)).filter(({ amount }) => amount < 0).map(asOutgoing);
}

const asOutgoing = ({ paymentHash, status, amount, fee }: ListedPayment): OutgoingPayment => ({
  paymentHash,
  status,
  sats: -amount,
  fee,
});

async function check({ gateway, invoiceKey }: Account, paymentHash: string) {
  const reply = await send(gateway, 'payment', { json: { invoiceKey, paymentHash }, safe: true });
  if (!reply.ok && reply.errorMessage.startsWith('Payment does not exist')) return undefined;
  const found = answerOf(gateway, reply, Check);
  // The node gives a settled payment the status "pending".
  return found.paid ? { ...found, status: 'success' as const } : found;
}
