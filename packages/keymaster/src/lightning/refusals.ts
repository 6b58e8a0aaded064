// The node answers nearly every failed payment with a 502, so only its words tell whether money may have moved.
import { type HttpReply, mayHaveTakenEffect } from '../net/http.ts';

const NEW_INVOICE = 'Ask the payee for a new invoice';

/** How the messages begin that LNbits and Archon's mediator give before they send anything, and what to do then. */
const REFUSALS: [RegExp, string][] = [
  [
    /^(Insufficient balance|You must reserve at least)/,
    'The balance must cover the amount and a reserve for fees, of 1% and at least 2 sats. Fund the wallet with archon_lightning_invoice, then pay again',
  ],
  [
    /^(Payment already paid|Internal invoice already paid|Payment is still pending)/,
    'Another call or wallet has already sent this payment, so do not ask for a new invoice',
  ],
  [/^Payment is failed node/, `An earlier attempt failed, and the node never retries an invoice. ${NEW_INVOICE}`],
  [/^(Bolt11 decoding failed|Amountless invoices|Invalid invoice|Internal payment not found)/, NEW_INVOICE],
  [/^(Invoice amount \d+ sats is too high|The time limit of)/, "The node's operator sets this limit"],
  [
    /^(Only incoming payments|Wallet does not have permission|Could not fetch wallet|Wallet not found|Invalid adminkey|Lightning \(LNBits\) not configured)/,
    "Ask the node's operator",
  ],
  [
    /^(fetch failed|Invoice request failed|No payment request returned|Unexpected (token|end of JSON))/,
    'The recipient gave the node no invoice, and may be offline. Try again later',
  ],
];

/** If a request certainly sent no money, gives advice on what to do, which may be empty. Otherwise `undefined`. */
export function adviceOnRefusal(reply: HttpReply | undefined, error: unknown): string | undefined {
  const known = reply && !reply.ok && REFUSALS.find(([words]) => words.test(reply.errorMessage));
  if (known) return known[1];
  return mayHaveTakenEffect(reply ?? error) ? undefined : '';
}
