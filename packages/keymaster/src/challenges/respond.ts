import { type AssetOptions, createEphemeralAsset } from '../core/create.ts';
import { noteSkipped, prefetch } from '../core/listing.ts';
import { revocationOf } from '../core/revoked.ts';
import type { Session } from '../core/session.ts';
import { claimsFault } from '../credentials/claims.ts';
import {
  type Credential,
  controllerFault,
  openCredential,
  reasonOf,
  refersTo,
  schemaIdOf,
  subjectOf,
  validityFault,
} from '../credentials/credential.ts';
import { unlessRefused } from '../errors.ts';
import { sealMessage } from '../messages/index.ts';
import { challengeOf, describeRequest, LIFETIME_MS, type Request, satisfies } from './challenge.ts';

const MAX_NOTED = 10;

interface ResponseOptions extends Pick<AssetOptions, 'registry' | 'validUntil'> {
  /** `false` proves control of the ID and discloses no credential, whatever the challenge asks for. */
  present?: boolean | undefined;
}

interface Presentable {
  did: string;
  credential: Credential;
  text: string;
}

/** What a response would disclose, and to whom. Nothing is stored. */
export async function planResponse(session: Session, ref: string, { present = true }: ResponseOptions = {}) {
  const challenge = await session.lookup(ref);
  prefetch(session, session.actor.did, { confirm: true });
  const asset = await session.resolve(challenge);
  const requests = challengeOf(asset).credentials ?? [];
  const verifier = asset.didDocument.controller ?? '';
  prefetch(session, verifier, { confirm: true });

  const { usable, unusable } = await partitionHeld(session, present ? requests : []);
  const answers = requests.map((request) => usable.find(({ credential }) => satisfies(credential, request)));
  const chosen = answers.filter((answer) => answer !== undefined);
  const missing = present ? requests.filter((_, index) => !answers[index]) : [];
  return { challenge, verifier, requested: requests.length, chosen, missing, unusable };
}

/** Answers a challenge as the acting ID, and gives the response's DID. */
export async function createResponse(session: Session, ref: string, { present, ...options }: ResponseOptions = {}) {
  const { challenge, verifier, requested, chosen, missing, unusable } = await planResponse(session, ref, { present });
  const send = async (text: string, withHash: boolean) =>
    createEphemeralAsset(session, await sealMessage(session, text, verifier, { withHash }), LIFETIME_MS, options);

  // However often a challenge asks for a credential, it is stored once.
  const presentations = new Map<string, Promise<string>>();
  const credentials = await Promise.all(
    chosen.map(async ({ did, text }) => {
      const presentation = presentations.get(did) ?? send(text, true);
      presentations.set(did, presentation);
      return { vc: did, vp: await presentation };
    }),
  );
  if (missing.length > 0) {
    const lacking = missing.slice(0, MAX_NOTED).map(describeRequest).join('; ');
    session.note(`This response will not match: it lacks ${missing.length} of ${requested}. Missing: ${lacking}.`);
    noteSkipped(session, 'Held credentials that could not be used', unusable);
  }
  const fulfilled = credentials.length;
  const response = { challenge, credentials, requested, fulfilled, match: requested === fulfilled };
  return send(JSON.stringify({ response }), false);
}

/** Of the held credentials that may be of a requested schema, those that would pass, and why the others would not. */
async function partitionHeld(session: Session, requests: Request[]) {
  const { did: holder, held = [] } = session.actor;
  const dids = requests.length > 0 ? held : [];
  await session.resolver.resolveMany(dids);
  const evaluate = async (did: string): Promise<Presentable | { did: string; reason: string } | []> => {
    const asset = await session.resolver.resolve(did);
    const opened = await unlessRefused(openCredential(session, asset));
    if (!opened) return { did, reason: revocationOf(asset) ?? 'it cannot be read' };
    const { credential } = opened;
    if (!requests.some(({ schema }) => schema === schemaIdOf(credential))) return [];
    if (!refersTo(subjectOf(credential), holder)) return { did, reason: 'it is about someone else' };
    if (!requests.some((request) => satisfies(credential, request)))
      return { did, reason: 'it is from another issuer' };
    const reason =
      controllerFault(credential, asset) ??
      validityFault(credential, session.now()) ??
      (await claimsFault(session, credential).catch(reasonOf));
    return reason ? { did, reason } : { did, ...opened };
  };
  const evaluated = (await Promise.all(dids.map(evaluate))).flat();
  return { usable: evaluated.filter((each) => 'text' in each), unusable: evaluated.filter((each) => 'reason' in each) };
}
