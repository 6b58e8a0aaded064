import type { SignatureCheck } from '../signatures.ts';
import { parseMoment } from './fields.ts';
import type { LawfulBasis, Origin, Unread } from './model.ts';

// What the transcript and the console both say about a conversation, a line at a time.

/** Each follows the name of a part, such as `attachments[0] (invoice)`. */
const UNREAD_REASONS: Record<Unread['reason'], string> = {
  encrypted: 'is encrypted.',
  linked: 'is at a link outside the vCon, which the server does not follow.',
  binary: 'holds a file that is not text.',
  undecodable: 'holds text that could not be decoded in full.',
  untranscribed: 'is a recording with no transcript.',
  unsigned: 'has more entries beside the signed payload than in it.',
};

const CHAINS: Record<NonNullable<SignatureCheck['chain']>, string> = {
  trusted: 'Its certificate chain reaches a configured root.',
  expired: 'Its certificate chain reaches a configured root, but a certificate in it has expired or is not yet valid.',
  untrusted: 'It has no certificate chain to a configured root, so anyone could have made it.',
};

export const unreadLine = ({ source, reason }: Unread) => `Not read: ${source} ${UNREAD_REASONS[reason]}`;

export function signatureLine({ status, chain, signer, reason }: SignatureCheck): string {
  const verdict = `Signature: ${status}${reason ? `, since ${reason}` : ''}.`;
  return [verdict, chain && CHAINS[chain], signer && `The certificate names ${signer}.`].filter(Boolean).join(' ');
}

export function originLine({ relation, uuid, type }: Origin): string {
  const earlier = uuid ? `vCon ${uuid}` : 'another vCon';
  if (relation === 'grouped') return `Grouped: this vCon takes in ${earlier}, whose words are not shown here.`;
  if (relation === 'amended') return `Amended: this vCon adds to or changes ${earlier}.`;
  return `Redacted: this is a redacted copy of ${earlier}${type ? ` (${type})` : ''}. Parts may be missing or masked.`;
}

export function lawfulBasisLine({ party, basis, expiration, grants }: LawfulBasis, labels: string[]): string {
  const purposes = (verb: string, answer: boolean | null) => {
    const listed = grants
      .filter(({ granted }) => granted === answer)
      .map(({ purpose, conditions }) => (conditions.length > 0 ? `${purpose} (${conditions.join(', ')})` : purpose));
    return listed.length > 0 && `${verb} ${listed.join(', ')}`;
  };
  const facts = [
    basis ?? 'not named',
    purposes('granted for', true),
    purposes('refused for', false),
    purposes('not stated for', null),
    expiration
      ? `${(parseMoment(expiration) ?? Infinity) <= Date.now() ? 'expired' : 'expires'} ${expiration}`
      : 'no expiry given',
  ];
  return `Lawful basis${party === null ? '' : ` for ${labels[party]}`}: ${facts.filter(Boolean).join('; ')}`;
}
