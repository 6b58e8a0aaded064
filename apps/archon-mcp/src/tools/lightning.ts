import type { Session } from '@strongroom/keymaster';
import {
  addLightning,
  checkPayment,
  createInvoice,
  decodeInvoice,
  describePayment,
  invoicePayment,
  lightningBalance,
  listPayments,
  type Payment,
  pay,
  publishLightning,
  removeLightning,
  unpublishLightning,
  zapPayment,
} from '@strongroom/keymaster/lightning';
import type { Call, ToolCall } from '@strongroom/mcp-core';
import { z } from 'zod';
import { ownId } from '../arguments.ts';
import { confirm, confirmPayment, optionalReveal } from '../guards.ts';
import { done, tool, type WalletContext } from '../tool.ts';
import { removeLightningQuestion } from './questions.ts';

const id = ownId('The ID whose Lightning wallet to use');
const bolt11 = z.string().describe('The invoice, starting lnbc.');
const amount = z.int().positive().describe('The amount in whole sats.');

/** The guard and handler of a tool that pays. They share one plan, so what a person approved is what gets paid. */
function paying<Args extends { id?: string | undefined }>(plan: (session: Session, args: Args) => Promise<Payment>) {
  const plans = new WeakMap<Call, Payment>();
  return {
    guard: confirmPayment(
      'Spend this money. A payment cannot be undone.',
      async (args: Args, { session }: WalletContext, call: Call) => {
        const payment = await plan(session.as(args.id), args);
        plans.set(call, payment);
        return describePayment(session.as(args.id), payment);
      },
    ),
    async run(args: Args, { session, settings }: WalletContext, call: ToolCall) {
      const payer = session.as(args.id);
      const payment = plans.get(call) ?? (await plan(payer, args));
      return pay(payer, payment, { approved: call.approved, dailyCapSats: settings.dailyPaymentSats });
    },
  };
}

export const lightningTools = [
  tool({
    name: 'archon_add_lightning',
    description:
      'Opens a custodial Lightning wallet for an ID at the node, if it has none. Its keys are kept only in the wallet file, so back that up.',
    effect: 'write',
    idempotent: true,
    keywords: 'enable set up bitcoin account payments',
    guard: optionalReveal(
      'Also show the adminKey, which spends the funds, and the invoiceKey.',
      () => 'Show the AI the keys of a Lightning wallet? Whoever has them can spend all of its funds.',
    ),
    input: z.object({ id }),
    async run({ id }, { session }, call) {
      const keys = await addLightning(session.as(id));
      return call.confirmed.has('reveal') ? keys : { walletId: keys.walletId };
    },
  }),
  tool({
    name: 'archon_remove_lightning',
    description: "Forgets the keys of an ID's Lightning wallet at this node. Empty it first: any balance stays behind.",
    effect: 'destructive',
    idempotent: true,
    keywords: 'delete close bitcoin account',
    guard: confirm(
      'Discard the keys to any funds there. Only a dated copy of the wallet keeps them.',
      removeLightningQuestion,
    ),
    input: z.object({ id }),
    run: ({ id }, { session }) => done(removeLightning(session.as(id))),
  }),
  tool({
    name: 'archon_lightning_balance',
    description: "Gives the balance of an ID's Lightning wallet, in sats.",
    effect: 'read',
    keywords: 'how much money funds bitcoin',
    input: z.object({ id }),
    run: ({ id }, { session }) => lightningBalance(session.as(id)),
  }),
  tool({
    name: 'archon_lightning_decode',
    description: 'Reads the amount, description and expiry of a Lightning invoice without paying it.',
    effect: 'read',
    provenance: 'member',
    keywords: 'inspect parse bill bitcoin bolt11',
    input: z.object({ bolt11 }),
    run: ({ bolt11 }) => decodeInvoice(bolt11),
  }),
  tool({
    name: 'archon_lightning_invoice',
    description: 'Makes a Lightning invoice with which someone can pay an ID.',
    effect: 'write',
    keywords: 'request receive money bill charge bitcoin',
    input: z.object({ amount, memo: z.string().describe('What it is for. The payer sees this.'), id }),
    run: ({ amount, memo, id }, { session }) => createInvoice(session.as(id), amount, memo),
  }),
  tool({
    name: 'archon_lightning_pay',
    description:
      'Pays a Lightning invoice that states its amount. It is paid only if status is success: follow a pending or unknown one with archon_lightning_check.',
    effect: 'destructive',
    openWorld: true,
    keywords: 'send money settle bill bitcoin sats',
    input: z.object({ bolt11, id }),
    ...paying<{ bolt11: string; id?: string }>((session, { bolt11 }) => invoicePayment(session, bolt11)),
  }),
  tool({
    name: 'archon_lightning_zap',
    description:
      'Sends sats to a DID or Lightning address, with no invoice. It is paid only if status is success: follow a pending or unknown one with archon_lightning_check.',
    effect: 'destructive',
    openWorld: true,
    keywords: 'tip donate send money pay someone bitcoin',
    input: z.object({
      recipient: z
        .string()
        .describe('A Lightning address (name@domain), or a DID, alias or ID name that has published Lightning.'),
      amount,
      memo: z.string().optional().describe('A note for the recipient. Many Lightning addresses take none.'),
      id,
    }),
    ...paying<{ recipient: string; amount: number; memo?: string; id?: string }>(
      (session, { recipient, amount, memo }) => zapPayment(session, recipient, amount, memo),
    ),
  }),
  tool({
    name: 'archon_lightning_check',
    description: 'Says whether one Lightning payment, incoming or outgoing, has succeeded, failed or is pending.',
    effect: 'read',
    keywords: 'status paid invoice settled bitcoin',
    input: z.object({ paymentHash: z.string().describe("The payment's hash, in hex."), id }),
    run: ({ paymentHash, id }, { session }) => checkPayment(session.as(id), paymentHash),
  }),
  tool({
    name: 'archon_lightning_payments',
    description: "Lists an ID's last 100 Lightning payments, newest first. Amounts are sats, negative when outgoing.",
    effect: 'read',
    provenance: 'block',
    keywords: 'history transactions statement spent bitcoin',
    input: z.object({ id }),
    run: ({ id }, { session }) => listPayments(session.as(id)),
  }),
  tool({
    name: 'archon_publish_lightning',
    description: "Adds a Lightning service to an ID's document, so that others can zap it by its DID.",
    effect: 'write',
    idempotent: true,
    keywords: 'accept tips receive money bitcoin',
    input: z.object({ id }),
    run: ({ id }, { session }) => done(publishLightning(session.as(id))),
  }),
  tool({
    name: 'archon_unpublish_lightning',
    description: "Takes the Lightning service off an ID's document. Its wallet and funds stay.",
    effect: 'write',
    idempotent: true,
    keywords: 'stop tips zaps bitcoin',
    input: z.object({ id }),
    run: ({ id }, { session }) => done(unpublishLightning(session.as(id))),
  }),
];
