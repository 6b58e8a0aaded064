import type { Resolution } from '@strongroom/did-cid';
import { z } from 'zod';
import { type AssetOptions, createEphemeralAsset } from '../core/create.ts';
import { assetDataOf } from '../core/documents.ts';
import { lookupLocally } from '../core/names.ts';
import type { Session } from '../core/session.ts';
import { fits } from '../core/shape.ts';
import { type Credential, names, schemaIdOf } from '../credentials/credential.ts';
import { invalidParameter } from '../errors.ts';
import type { JsonObject } from '../json.ts';

/** Of a challenge, a response and each presentation. */
export const LIFETIME_MS = 60 * 60 * 1000;

const Request = z.object({ schema: z.string(), issuers: z.array(z.string()).nullish() });
type Request = z.infer<typeof Request>;
const Challenge = z.object({ credentials: z.array(Request).nullish() });

/** Names in the requests are stored as DIDs, since they mean nothing to the responder. */
export async function createChallenge(session: Session, challenge: JsonObject = {}, options?: AssetOptions) {
  if (!fits(Challenge, challenge)) {
    throw invalidParameter('challenge.credentials (a list of { schema, issuers? } is expected)');
  }
  const identify = (ref: string) =>
    lookupLocally(session.wallet, ref) ?? (URL.canParse(ref) ? ref : session.lookup(ref));
  const withDids = async (request: Request) => ({
    ...request,
    schema: await identify(request.schema),
    ...(request.issuers && { issuers: await Promise.all(request.issuers.map(identify)) }),
  });
  const credentials = challenge.credentials && (await Promise.all(challenge.credentials.map(withDids)));
  const data = { challenge: { ...challenge, ...(credentials && { credentials }) } };
  return createEphemeralAsset(session, data, LIFETIME_MS, options);
}

/** The credentials that a challenge asks for. */
export function requestsOf(asset: Resolution): Request[] {
  const { challenge } = assetDataOf(asset);
  if (!fits(Challenge, challenge)) throw invalidParameter('challengeDID (not a challenge)');
  return challenge.credentials ?? [];
}

/** A request that lists no issuers takes a credential from anyone. */
export function satisfies(credential: Credential, { schema, issuers }: Request): boolean {
  if (schemaIdOf(credential) !== schema) return false;
  return !issuers?.length || issuers.some((issuer) => names(credential.issuer, issuer));
}
