import type { SignatureCheck } from '../signatures.ts';
import type { Unread } from './model.ts';

// The console says these things too, so this file imports nothing that needs Node.js.

/** Each follows the name of a part, such as `attachments[0] (invoice)`. */
export const UNREAD_REASONS: Record<Unread['reason'], string> = {
  encrypted: 'is encrypted.',
  linked: 'is at a link outside the vCon, which the server does not follow.',
  binary: 'holds a file that is not text.',
  undecodable: 'holds text that could not be decoded in full.',
  untranscribed: 'is a recording with no transcript.',
};

const CHAINS: Record<NonNullable<SignatureCheck['chain']>, string> = {
  trusted: 'Its certificate chain reaches a configured root.',
  expired: 'Its certificate chain reaches a configured root, but a certificate in it has expired or is not yet valid.',
  untrusted: 'It has no certificate chain to a configured root, so anyone could have made it.',
};

export function describeSignature({ status, chain, signer, reason }: Partial<SignatureCheck>): string {
  const verdict = [status, signer && `signed as ${signer}`, reason].filter(Boolean).join(', ');
  return [`${verdict}.`, chain && CHAINS[chain]].filter(Boolean).join(' ');
}
