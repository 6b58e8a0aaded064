import { hashText, type Resolution } from '@strongroom/did-cid';
import pMap from 'p-map';
import { z } from 'zod';
import { authorOf, requireAuthor } from '../core/author.ts';
import { noteSkipped, type Skipped } from '../core/listing.ts';
import { revocationOf } from '../core/revoked.ts';
import type { Session } from '../core/session.ts';
import { conformsTo, Did } from '../core/shape.ts';
import { claimsFault, prefetchSchema } from '../credentials/claims.ts';
import {
  issuerOf,
  openCredential,
  reasonOf,
  refersTo,
  signatureFault,
  subjectOf,
  validityFault,
} from '../credentials/credential.ts';
import { invalidParameter } from '../errors.ts';
import { envelopeOf, openMessage, parseMessage } from '../messages/index.ts';
import {
  ASKS_NOTHING,
  challengeOf,
  describeRequest,
  type Request,
  requireUnambiguous,
  satisfies,
} from './challenge.ts';

/** `vc` is the issuer's own asset, and `vp` a copy of its plaintext that the holder encrypted for the verifier. */
const Pair = z.object({ vc: Did, vp: Did });
const Answer = z.object({ response: z.object({ challenge: Did, credentials: z.array(Pair) }) });

/** Checks a response to one of the acting ID's challenges. No count that the responder wrote is believed. */
export async function verifyResponse(session: Session, ref: string) {
  const asset = await session.resolve(ref);
  const answer = parseMessage(await openMessage(session, asset));
  if (!conformsTo(Answer, answer)) throw invalidParameter('responseDID not a valid challenge response');
  const { response } = answer;
  await session.resolver.resolveMany([response.challenge, ...response.credentials.flatMap(({ vc, vp }) => [vc, vp])]);

  const challenge = await session.resolve(response.challenge);
  const asked = challengeOf(challenge);
  const requests = asked.credentials ?? [];
  const [challenger, responder] = await Promise.all([
    authorOf(session, challenge),
    requireAuthor(session, asset, 'responseDID'),
  ]);
  if (!refersTo(challenger, session.actor.did)) throw invalidParameter('challengeDID (the current ID did not make it)');
  if (hasExpired(session, challenge)) throw invalidParameter('challengeDID (the challenge has expired)');
  if (hasExpired(session, asset)) throw invalidParameter('responseDID (the response has expired)');
  requireUnambiguous(asked);
  // A challenge that is empty, or has only Herald's callback, is plainly a login.
  if (requests.length === 0 && Object.keys(asked).some((name) => name !== 'callback')) session.note(ASKS_NOTHING);

  const rejected: Skipped[] = [];
  const check = (pair: z.infer<typeof Pair>) =>
    provenCredential(session, pair, responder, requests).catch((error) => {
      rejected.push({ did: pair.vc, reason: reasonOf(error) });
      return undefined;
    });
  const proven = await pMap(response.credentials, check, { concurrency: 8 });
  noteSkipped(session, 'Credentials that were presented but do not count', rejected);

  const answers = requests.map((request) => proven.find((found) => found && satisfies(found, request)));
  for (const [index, request] of requests.entries()) {
    if (!answers[index]) session.note(`Missing: ${describeRequest(request)}.`);
  }
  const vps = answers.filter((answer) => answer !== undefined);
  const [requested, fulfilled] = [requests.length, vps.length];
  // Only the members that were checked: any other that the responder wrote could pass for our verdict.
  const credentials = response.credentials.map(({ vc, vp }) => ({ vc, vp }));
  return {
    challenge: response.challenge,
    credentials,
    requested,
    fulfilled,
    match: requested === fulfilled,
    vps,
    responder,
  };
}

function hasExpired(session: Session, { didDocumentRegistration }: Resolution): boolean {
  return Date.parse(didDocumentRegistration?.validUntil ?? '') < session.now().getTime();
}

/** The presented credential, if its issuer still vouches for this very text about the responder. */
async function provenCredential(
  session: Session,
  { vc, vp }: z.infer<typeof Pair>,
  responder: string,
  requests: Request[],
) {
  const original = await session.resolve(vc);
  const revocation = revocationOf(original);
  if (revocation) throw invalidParameter(revocation);
  const { credential, text } = await openCredential(session, await session.resolve(vp));
  if (envelopeOf(original)?.cipher_hash !== hashText(text)) throw invalidParameter("it differs from the issuer's copy");
  if (!refersTo(subjectOf(credential), responder)) throw invalidParameter('it is not about the responder');
  if (!requests.some((request) => satisfies(credential, request))) {
    throw invalidParameter('the challenge does not ask for its schema from its issuer');
  }
  prefetchSchema(session, credential);
  const [author, signature] = await Promise.all([authorOf(session, original), signatureFault(session, credential)]);
  const fault =
    signature ??
    (refersTo(issuerOf(credential), author) ? undefined : 'its issuer did not publish it') ??
    validityFault(credential, session.now()) ??
    (await claimsFault(session, credential));
  if (fault) throw invalidParameter(fault);
  return credential;
}
