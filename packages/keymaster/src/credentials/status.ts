// Revocation status of a credential that arrives as bare JSON. It does not carry its own DID, and
// revoking erases the public hash by which that DID could be found. So it passes only if the issuer's copy is found.
import { hashJson, hashText, isJsonObject, isValidDid, type Resolution } from '@strongroom/did-cid';
import { authorOf } from '../core/author.ts';
import { revocationOf } from '../core/revoked.ts';
import type { Session } from '../core/session.ts';
import { dataOf } from '../core/update.ts';
import { unlessRefused } from '../errors.ts';
import type { JsonObject } from '../json.ts';
import { envelopeOf } from '../messages/index.ts';
import { controllerFault, issuerOf, openCredential, refersTo, subjectOf } from './credential.ts';

const DRAFTED_ORDER = [
  '@context',
  'type',
  'issuer',
  'validFrom',
  'validUntil',
  'credentialSubject',
  'credentialSchema',
];
const PROOF_ORDER = ['type', 'created', 'verificationMethod', 'proofPurpose', 'proofValue'];

export async function statusFault(session: Session, credential: JsonObject): Promise<string | undefined> {
  const isIssued = async (asset: Resolution) =>
    !controllerFault(credential, asset) && refersTo(issuerOf(credential), await authorOf(session, asset));
  const published = await publishedCopies(session, credential);
  // The signature ignores the order of members, but the hash does not, and clients reorder them.
  const orderings = [credential, inDraftOrder(credential), ...published.map(([, copy]) => copy)];
  const hashes = [...new Set(orderings.map((ordering) => hashText(JSON.stringify(ordering))))];
  const found = await session.node.query({ 'encrypted.cipher_hash': { $in: hashes } });
  for (const asset of await session.resolver.resolveMany(found)) {
    if (hashes.includes(envelopeOf(asset)?.cipher_hash ?? '') && (await isIssued(asset))) return undefined;
  }

  const digest = hashJson(credential);
  for (const reader of partiesInWallet(session, credential)) {
    const { held = [], owned = [] } = reader.actor;
    for (const asset of await session.resolver.resolveMany([...held, ...owned])) {
      const opened = envelopeOf(asset)?.cipher_hash && (await unlessRefused(openCredential(reader, asset)));
      if (opened && hashJson(opened.credential) === digest && (await isIssued(asset))) return undefined;
    }
  }

  const listed = await session.resolver.resolveMany(published.map(([did]) => did));
  return (
    listed.map(revocationOf).find(Boolean) ??
    'its signature is genuine, but the node holds no copy that its issuer still stands by. It has been revoked or ' +
      'replaced, was signed without being issued here, or its claims are no longer in their original order'
  );
}

/** The entries, by DID, in which the subject has revealed this very credential. */
async function publishedCopies(session: Session, credential: JsonObject) {
  const subject = subjectOf(credential);
  const { manifest } = isValidDid(subject) ? dataOf(await session.resolver.resolve(subject)) : {};
  const digest = hashJson(credential);
  const entries = Object.entries(isJsonObject(manifest) ? manifest : {});
  return entries.filter(([did, copy]) => isValidDid(did) && hashJson(copy) === digest);
}

/** A session for the issuer and the subject, where they are our own IDs and so can decrypt the issuer's copy. */
const partiesInWallet = (session: Session, credential: JsonObject) =>
  [issuerOf(credential), subjectOf(credential)]
    .filter(isValidDid)
    .filter((did) => session.ownId(did))
    .map((did) => session.as(did));

function inDraftOrder({ proof, ...credential }: JsonObject): unknown {
  const credentialSubject = ordered(credential.credentialSubject, ['id']);
  const credentialSchema = ordered(credential.credentialSchema, ['id']);
  const members = { ...credential, credentialSubject, credentialSchema, proof: ordered(proof, PROOF_ORDER) };
  return ordered(members, DRAFTED_ORDER);
}

/** The same object with these members first. */
const ordered = (value: unknown, first: string[]) =>
  isJsonObject(value) ? { ...Object.fromEntries(first.map((name) => [name, undefined])), ...value } : value;
