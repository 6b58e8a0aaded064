// The two kinds of payment, worked out in full before anyone is asked or anything is sent.
import { hashJson } from '@strongroom/did-cid';
import type { Session } from '../core/session.ts';
import { invalidParameter } from '../errors.ts';
import { checkAmount } from './account.ts';
import { parseInvoice, payeeOf } from './invoice.ts';
import { type Account, account } from './service.ts';
import { billerOf, requestInvoice } from './zap.ts';

export const UNCHECKED =
  "this recipient's invoice comes over Tor and cannot be checked, so it could take the whole balance";

export interface Payment {
  account: Account;
  /** With `zap`, the node fetches the invoice and pays it unseen, whatever its amount. */
  route: 'pay' | 'zap';
  /** What to ask of the node. For a zap, this may contact the recipient. */
  body(): Promise<Record<string, unknown>>;
  sats: number;
  /** Who gets the money, for a person to read. */
  payee: string;
  /** Written by the payee or the model. */
  memo: string | undefined;
  /** Known beforehand for an invoice. Each attempt at a zap gets a new one. */
  paymentHash?: string;
  fingerprint: string;
}

export async function invoicePayment(session: Session, text: string): Promise<Payment> {
  const from = await account(session);
  const invoice = parseInvoice(text);
  const { bolt11, millisats, paymentHash, description } = invoice;
  if (!millisats) throw invalidParameter('bolt11 (the invoice has no amount; ask the payee for one that has)');
  if (!paymentHash) throw invalidParameter('bolt11 (the invoice has no payment hash)');
  const node = payeeOf(invoice);
  return {
    account: from,
    route: 'pay',
    body: async () => ({ bolt11 }),
    sats: Math.ceil(millisats / 1000),
    payee: node ? `the Lightning node ${node}` : 'an unknown Lightning node (the invoice is not properly signed)',
    memo: description,
    paymentHash,
    fingerprint: hashJson([session.actor.did, paymentHash]),
  };
}

/** A payment to a Lightning address, or to a DID that has published Lightning. */
export async function zapPayment(session: Session, recipient: string, amount: number, memo?: string): Promise<Payment> {
  checkAmount(amount);
  const from = await account(session);
  const named = recipient.trim();
  const did = named.includes('@') && !named.startsWith('did:') ? named : await session.lookup(named);
  if (!/^[\x21-\x7e]{1,320}$/.test(did)) throw invalidParameter('recipient');
  const biller = await billerOf(session, did);
  // Only the node speaks Tor.
  const byNode = biller.url.hostname.endsWith('.onion');
  return {
    account: from,
    route: byNode ? 'zap' : 'pay',
    body: async () =>
      byNode ? { did, amount, memo } : { bolt11: await requestInvoice(session, biller, amount, memo) },
    sats: amount,
    payee: did === named ? did : `${did} (${quote(named)} in this wallet)`,
    memo,
    fingerprint: hashJson([session.actor.did, did, amount, memo || '']),
  };
}

/** The question that a person answers. What others wrote comes last, quoted and on one line, so it cannot pass for ours. */
export function describePayment(session: Session, { route, sats, payee, memo }: Payment): string {
  const payer = Object.entries(session.wallet.ids).find(([, id]) => id.did === session.actor.did)?.[0] ?? '';
  const question = `Pay ${sats.toLocaleString('en-US')} sats, plus routing fees, to ${payee} from the ID ${quote(payer)}?`;
  const risk = route === 'zap' ? ` Beware: ${UNCHECKED}.` : '';
  return `${question} This cannot be undone.${risk}${memo ? ` Memo, not verified: ${quote(memo)}` : ''}`;
}

const quote = (text: string) => JSON.stringify(text.replace(/[\p{C}\p{Z}]+/gu, ' ').slice(0, 140));
