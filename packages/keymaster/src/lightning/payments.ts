// The two kinds of payment, worked out in full before anyone is asked or anything is sent.
import { hashJson } from '@strongroom/did-cid';
import { idName } from '../core/names.ts';
import type { Session } from '../core/session.ts';
import { invalidParameter, keymasterError, messageOf } from '../errors.ts';
import { quoted } from '../text.ts';
import { checkAmount } from './account.ts';
import { findOutgoing, type OutgoingPayment } from './history.ts';
import { parseInvoice, payeeOf } from './invoice.ts';
import { checkPayable } from './payable.ts';
import { type Account, account, maxFee } from './service.ts';
import { invoiceSourceOf, requestInvoice } from './zap.ts';

export const TOR_WARNING =
  "this recipient's invoice comes over Tor and cannot be checked, so it could take the whole balance";

export interface Payment {
  account: Account;
  /** With `zap`, the node fetches the invoice and pays it unseen, whatever its amount. */
  route: 'pay' | 'zap';
  /** What to ask of the node, and the hash if the invoice is ours to see. For a zap, this may contact the recipient. */
  request(): Promise<{ body: object; paymentHash?: string | undefined }>;
  sats: number;
  /** Who gets the money, for a person to read. */
  payee: string;
  /** Written by the payee or the model. */
  memo: string | undefined;
  /** Known beforehand for an invoice. Each attempt at a zap gets a new one. */
  paymentHash?: string;
  /** The node's record, if this ID has sent the invoice before. */
  earlier?: OutgoingPayment | undefined;
  fingerprint: string;
}

/** For a failure before anything is sent. */
export function nothingPaid(cause: unknown): never {
  throw keymasterError(`nothing was paid. ${messageOf(cause).replace(/^Keymaster: /, '')}`);
}

export async function invoicePayment(session: Session, text: string): Promise<Payment> {
  const from = await account(session);
  const invoice = parseInvoice(text);
  const { bolt11, millisats, paymentHash, description } = invoice;
  if (!millisats) throw invalidParameter('bolt11 (the invoice has no amount; ask the payee for one that has)');
  if (!paymentHash) throw invalidParameter('bolt11 (the invoice has no payment hash)');
  // Looked up first: told that a paid invoice has expired, a caller would fetch a new one and pay twice.
  const earlier = await findOutgoing(from, paymentHash).catch(nothingPaid);
  if (!earlier || earlier.status === 'failed') await checkPayable(session, from.gateway, invoice).catch(nothingPaid);
  const node = payeeOf(invoice);
  return {
    account: from,
    route: 'pay',
    request: async () => ({ body: { bolt11 }, paymentHash }),
    sats: Math.ceil(millisats / 1000),
    payee: node ? `the Lightning node ${node}` : 'an unknown Lightning node (the invoice is not properly signed)',
    memo: description,
    paymentHash,
    earlier,
    fingerprint: hashJson([session.actor.did, paymentHash]),
  };
}

/** A payment to a Lightning address, or to a DID that has published Lightning. */
export async function zapPayment(session: Session, recipient: string, amount: number, memo?: string): Promise<Payment> {
  checkAmount(amount);
  const from = await account(session);
  const named = recipient.trim();
  const isAddress = named.includes('@') && !named.startsWith('did:');
  // LUD-16 has only lower-case names.
  const did = isAddress ? named.toLowerCase().replace(/^lightning:/, '') : await session.lookup(named);
  if (!/^[\x21-\x7e]{1,320}$/.test(did)) throw invalidParameter('recipient');
  const source = await invoiceSourceOf(session, from.gateway, did);
  return {
    account: from,
    route: source.kind === 'tor' ? 'zap' : 'pay',
    async request() {
      if (source.kind === 'tor') return { body: { did, amount, memo } };
      const invoice = await requestInvoice(session, source, amount, memo);
      await checkPayable(session, from.gateway, invoice);
      return { body: { bolt11: invoice.bolt11 }, paymentHash: invoice.paymentHash };
    },
    sats: amount,
    payee: isAddress || did === named ? did : `${did} (${quoted(named)} in this wallet)`,
    memo,
    fingerprint: hashJson([session.actor.did, did, amount, memo || '']),
  };
}

/**
 * The question that a person answers, or `undefined` if nothing will be sent. What others wrote comes last, quoted and
 * on one line, so it cannot pass for ours.
 */
export function describePayment(session: Session, { route, sats, payee, memo, earlier }: Payment): string | undefined {
  if (earlier && earlier.status !== 'failed') return undefined;
  const payer = idName(session.wallet, session.actor.did) ?? '';
  const [amount, fee] = [sats, maxFee(sats)].map((count) => count.toLocaleString('en-US'));
  const question = `Pay ${amount} sats, plus up to ${fee} in routing fees, to ${payee} from the ID ${quoted(payer)}?`;
  const risk = route === 'zap' ? ` Beware: ${TOR_WARNING}.` : '';
  return `${question} This cannot be undone.${risk}${memo ? ` Memo, not verified: ${quoted(memo)}` : ''}`;
}
