import { hashText, type Resolution } from '@strongroom/did-cid';
import pMap from 'p-map';
import { z } from 'zod';
import { authorOf, requireAuthor } from '../core/author.ts';
import { noteSkipped, type Skipped } from '../core/listing.ts';
import type { Session } from '../core/session.ts';
import { Did, fits } from '../core/shape.ts';
import { isInForce, isSignedByIssuer, names, openCredential, subjectOf } from '../credentials/credential.ts';
import { invalidParameter, WalletError } from '../errors.ts';
import { envelopeOf, openMessage, parseMessage } from '../messages/index.ts';
import { requestsOf, satisfies } from './challenge.ts';

/** `vc` is the issuer's own asset, and `vp` a copy of its plaintext that the holder encrypted for the verifier. */
const Pair = z.object({ vc: Did, vp: Did });
const Answer = z.object({ response: z.object({ challenge: Did, credentials: z.array(Pair) }) });

/** Checks a response to one of the acting ID's challenges. No count that the responder wrote is believed. */
export async function verifyResponse(session: Session, ref: string) {
  const asset = await session.resolve(ref);
  const answer = parseMessage(await openMessage(session, asset));
  if (!fits(Answer, answer)) throw invalidParameter('responseDID not a valid challenge response');
  const { response } = answer;
  await session.resolver.resolveMany([response.challenge, ...response.credentials.flatMap(({ vc, vp }) => [vc, vp])]);

  const challenge = await session.resolve(response.challenge);
  const requests = requestsOf(challenge);
  const [challenger, responder] = await Promise.all([
    authorOf(session, challenge),
    requireAuthor(session, asset, 'responseDID'),
  ]);
  if (!names(challenger, session.actor.did)) throw invalidParameter('challengeDID (the current ID did not make it)');
  if (hasExpired(session, challenge)) throw invalidParameter('challengeDID (the challenge has expired)');
  if (hasExpired(session, asset)) throw invalidParameter('responseDID (the response has expired)');

  const rejected: Skipped[] = [];
  const check = (pair: z.infer<typeof Pair>) =>
    provenCredential(session, pair, responder).catch((error) => {
      if (!(error instanceof WalletError)) throw error;
      rejected.push({ did: pair.vc, reason: error.message });
      return undefined;
    });
  const proven = await pMap(response.credentials, check, { concurrency: 8 });
  noteSkipped(session, 'Credentials that were presented but do not count', rejected);

  const vps = requests.flatMap((request) => proven.find((found) => found && satisfies(found, request)) ?? []);
  const [requested, fulfilled] = [requests.length, vps.length];
  return { ...response, requested, fulfilled, match: requested === fulfilled, vps, responder };
}

function hasExpired(session: Session, { didDocumentRegistration }: Resolution): boolean {
  return Date.parse(didDocumentRegistration?.validUntil ?? '') < session.now().getTime();
}

/** The presented credential, if its issuer still vouches for this very text about the responder. */
async function provenCredential(session: Session, { vc, vp }: z.infer<typeof Pair>, responder: string) {
  const original = await session.resolve(vc);
  if (original.didDocumentMetadata.deactivated) throw invalidParameter('it has been revoked');
  const { credential, text } = await openCredential(session, await session.resolve(vp));
  if (envelopeOf(original)?.cipher_hash !== hashText(text)) throw invalidParameter("it differs from the issuer's copy");
  if (!names(subjectOf(credential), responder)) throw invalidParameter('it is not about the responder');
  if (!isInForce(credential, session.now())) throw invalidParameter('it has expired or is not yet valid');
  const [author, isSigned] = await Promise.all([authorOf(session, original), isSignedByIssuer(session, credential)]);
  if (!isSigned) throw invalidParameter('it is not signed by its issuer');
  if (!names(credential.issuer, author)) throw invalidParameter('its issuer did not publish it');
  return credential;
}
