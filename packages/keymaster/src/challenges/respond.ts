import { type AssetOptions, createEphemeralAsset } from '../core/create.ts';
import { prefetch } from '../core/listing.ts';
import type { Session } from '../core/session.ts';
import { isInForce, names, openCredential, subjectOf } from '../credentials/credential.ts';
import { unlessRefused } from '../errors.ts';
import { sealMessage } from '../messages/index.ts';
import { LIFETIME_MS, requestsOf, satisfies } from './challenge.ts';

interface ResponseOptions extends Pick<AssetOptions, 'registry' | 'validUntil'> {
  /** `false` proves control of the ID and discloses no credential, whatever the challenge asks for. */
  present?: boolean;
}

/** Answers a challenge as the acting ID, and gives the response's DID. */
export async function createResponse(
  session: Session,
  ref: string,
  { present = true, ...options }: ResponseOptions = {},
) {
  const challenge = await session.lookup(ref);
  prefetch(session, session.actor.did, { confirm: true });
  const asset = await session.resolve(challenge);
  const requests = requestsOf(asset);
  const verifier = asset.didDocument.controller ?? '';
  prefetch(session, verifier, { confirm: true });
  const send = async (text: string, withHash: boolean) =>
    createEphemeralAsset(session, await sealMessage(session, text, verifier, { withHash }), LIFETIME_MS, options);

  const held = present && requests.length > 0 ? await presentable(session) : [];
  const chosen = requests.flatMap((request) => held.find(({ credential }) => satisfies(credential, request)) ?? []);
  // However often a challenge asks for a credential, it is stored once.
  const presentations = new Map<string, Promise<string>>();
  const credentials = await Promise.all(
    chosen.map(async ({ did, text }) => {
      const presentation = presentations.get(did) ?? send(text, true);
      presentations.set(did, presentation);
      return { vc: did, vp: await presentation };
    }),
  );
  const [requested, fulfilled] = [requests.length, credentials.length];
  const response = { challenge, credentials, requested, fulfilled, match: requested === fulfilled };
  return send(JSON.stringify({ response }), false);
}

/** The held credentials that are about the acting ID, in force, and still under their issuer's control. */
async function presentable(session: Session) {
  const { did: holder, held = [] } = session.actor;
  await session.resolver.resolveMany(held);
  const candidates = held.map(async (did) => {
    const asset = await session.resolver.resolve(did);
    const opened = await unlessRefused(openCredential(session, asset));
    if (!opened) return [];
    const { credential } = opened;
    const isOurs = names(subjectOf(credential), holder) && names(credential.issuer, asset.didDocument.controller);
    return isOurs && isInForce(credential, session.now()) ? [{ did, ...opened }] : [];
  });
  return (await Promise.all(candidates)).flat();
}
