import { bech32 } from '@scure/base';
import { sha256 } from '@strongroom/did-cid';
import { decode } from 'light-bolt11-decoder';
import { type RecoveryIdType, recover } from 'tiny-secp256k1';
import { invalidParameter } from '../errors.ts';

/** Well above any invoice that fits a QR code. Decoding takes time quadratic in the length. */
const MAX_LENGTH = 20_000;
const SIGNATURE_WORDS = 104;

export interface Invoice {
  /** Without the `lightning:` scheme or white space that it may have been pasted with. */
  bolt11: string;
  network: string | undefined;
  millisats: number | undefined;
  /** Unix seconds. */
  timestamp: number;
  paymentHash: string | undefined;
  description: string | undefined;
  expirySeconds: number | undefined;
}

/** Reads a BOLT 11 invoice. Its signature is not checked. */
export function parseInvoice(text: string): Invoice {
  const bolt11 = text.replace(/\s/g, '').replace(/^lightning:/i, '');
  const sections = sectionsOf(bolt11);
  const amount = sections.find((section) => section.name === 'amount')?.value;
  return {
    bolt11,
    network: sections.find((section) => section.name === 'coin_network')?.letters,
    millisats: amount === undefined ? undefined : Number(amount),
    timestamp: sections.find((section) => section.name === 'timestamp')?.value ?? 0,
    paymentHash: sections.find((section) => section.name === 'payment_hash')?.value,
    description: sections.find((section) => section.name === 'description')?.value,
    expirySeconds: sections.find((section) => section.name === 'expiry')?.value,
  };
}

function sectionsOf(bolt11: string) {
  try {
    if (bolt11.length <= MAX_LENGTH) return decode(bolt11).sections;
  } catch {
    // The library's messages repeat the whole invoice.
  }
  throw invalidParameter('bolt11 (not a Lightning invoice, or cut short or mistyped)');
}

/** An invoice in the words of Archon's wallet. */
export function decodeInvoice(text: string) {
  const { network, millisats, timestamp, paymentHash, description, expirySeconds } = parseInvoice(text);
  const time = (seconds: number) => new Date(seconds * 1000).toJSON();
  return {
    network,
    amount: millisats === undefined ? undefined : `${millisats / 1000} sats`,
    created: time(timestamp),
    payment_hash: paymentHash,
    description,
    ...(expirySeconds !== undefined && {
      expiry: `${expirySeconds} seconds`,
      expires: time(timestamp + expirySeconds),
    }),
  };
}

/** The public key of the node that signed an invoice, which is the one that gets paid. */
export function payeeOf({ bolt11 }: Invoice): string | undefined {
  const { prefix, words } = bech32.decode(bolt11 as `${string}1${string}`, MAX_LENGTH);
  const data = words.slice(0, -SIGNATURE_WORDS);
  // The signature covers the 5-bit words padded with zeros to a whole byte; `fromWords` wants groups of eight.
  const padded = bech32.fromWords([...data, ...Array(8 - (data.length % 8)).fill(0)]);
  const signed = padded.subarray(0, Math.ceil((data.length * 5) / 8));
  const signature = Buffer.from(bech32.fromWords(words.slice(-SIGNATURE_WORDS)));
  try {
    const digest = sha256(Buffer.concat([Buffer.from(prefix), signed]));
    const key = recover(digest, signature.subarray(0, 64), signature[64] as RecoveryIdType, true);
    return key ? Buffer.from(key).toString('hex') : undefined;
  } catch {
    return undefined;
  }
}
