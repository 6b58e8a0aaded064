// Whether an invoice can be paid at all. The node checks neither its expiry nor its network before it tries.
import type { Session } from '../core/session.ts';
import { keymasterError } from '../errors.ts';
import type { Gateway } from '../net/gateway.ts';
import { createInvoice } from './account.ts';
import { type Invoice, parseInvoice } from './invoice.ts';

/** BOLT 11, for an invoice with no `x` field. */
const DEFAULT_EXPIRY_SECONDS = 3600;
const MAINNET = 'bc';
const NETWORKS: Record<string, string> = { bc: 'mainnet', tb: 'testnet', tbs: 'signet', bcrt: 'regtest', sb: 'simnet' };

const networks = new WeakMap<Gateway, string | undefined>();

export async function checkPayable(session: Session, gateway: Gateway, invoice: Invoice): Promise<void> {
  const { network, timestamp, expirySeconds = DEFAULT_EXPIRY_SECONDS } = invoice;
  const expires = new Date((timestamp + expirySeconds) * 1000);
  if (expires <= session.now()) {
    throw keymasterError(`The invoice expired at ${expires.toISOString()}. Ask the payee for a new one`);
  }
  // Archon deploys its node on mainnet. No route names the network, so any other is learnt from an invoice of our own.
  if (network !== MAINNET && !networks.has(gateway)) {
    networks.set(gateway, parseInvoice((await createInvoice(session, 1, 'Network check')).paymentRequest).network);
  }
  const ours = networks.get(gateway) ?? MAINNET;
  if (network === ours) return;
  throw keymasterError(
    `The invoice is for Bitcoin's ${nameOf(network)}, and the node is on ${nameOf(ours)}. Ask the payee for one that starts ln${ours}`,
  );
}

const nameOf = (prefix = '') => NETWORKS[prefix] ?? `network "${prefix}"`;
