import type { Resolution } from '@strongroom/did-cid';
import { z } from 'zod';
import { type AssetOptions, createEphemeralAsset } from '../core/create.ts';
import { assetDataOf } from '../core/documents.ts';
import { lookupLocally } from '../core/names.ts';
import { whyNot } from '../core/revoked.ts';
import type { Session } from '../core/session.ts';
import { conformsTo } from '../core/shape.ts';
import { type Credential, issuerOf, refersTo, schemaIdOf } from '../credentials/credential.ts';
import { invalidParameter } from '../errors.ts';
import type { JsonObject } from '../json.ts';
import { quoted } from '../text.ts';

/** Of a challenge, a response and each presentation. */
export const LIFETIME_MS = 60 * 60 * 1000;

const Request = z.object({ schema: z.string(), issuers: z.array(z.string()).nullish() });
export type Request = z.infer<typeof Request>;
const Challenge = z.looseObject({ credentials: z.array(Request).nullish() });
type Challenge = z.infer<typeof Challenge>;

const SHAPE = '{"credentials":[{"schema":DID,"issuers":[DID]}]}';
export const ASKS_NOTHING = 'The challenge asks for no credential, so any responder matches.';
/** Names that read as a condition, misspelt or not. A challenge may carry other members, such as a callback. */
const CONDITION =
  /credential|schema|issuer|^(creds?|cr\w{5,8}(ls|al)|vcs?|claims?|subjects?|holders?|responders?|require\w*)$/i;

/** Names in the requests are stored as DIDs, since they mean nothing to the responder. */
export async function createChallenge(session: Session, challenge: JsonObject = {}, options?: AssetOptions) {
  if (!conformsTo(Challenge, challenge)) throw invalidParameter(`challenge.credentials (write ${SHAPE})`);
  requireUnambiguous(challenge);
  const identify = (ref: string) =>
    lookupLocally(session.wallet, ref) ?? (URL.canParse(ref) ? ref : session.lookup(ref));
  const withDids = async (request: Request) => ({
    ...request,
    schema: await identify(request.schema),
    ...(request.issuers && { issuers: await Promise.all(request.issuers.map(identify)) }),
  });
  const credentials = challenge.credentials && (await Promise.all(challenge.credentials.map(withDids)));
  refuseRedundant(credentials ?? []);
  const extras = Object.keys(challenge).filter((name) => name !== 'credentials');
  if (extras.length > 0) session.note(`Stored, but no response is checked against: ${extras.join(', ')}.`);
  if ('credentials' in challenge && !credentials?.length) session.note(ASKS_NOTHING);
  const data = { challenge: { ...challenge, ...(credentials && { credentials }) } };
  return createEphemeralAsset(session, data, LIFETIME_MS, options);
}

/** Only `credentials`, `schema` and `issuers` are enforced, so a slip in any of them would let a stranger match. */
export function requireUnambiguous({ credentials, ...extras }: Challenge): void {
  const ignored = (path: string) =>
    invalidParameter(`challenge.${path} would be ignored, so more would pass than it seems. Write ${SHAPE}`);
  const stray = conditionIn(extras);
  if (stray) throw ignored(stray);
  for (const [index, { schema: _, issuers, ...others }] of (credentials ?? []).entries()) {
    const [other] = Object.keys(others);
    if (other !== undefined) throw ignored(`credentials[${index}].${other}`);
    if (issuers !== undefined && !issuers?.length) {
      throw invalidParameter(
        `challenge.credentials[${index}].issuers is empty. Name the issuers you trust, or leave it out to take anyone's`,
      );
    }
  }
}

/** The path of the first member, at any depth, that is named like a condition. */
function conditionIn(value: unknown): string | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  for (const [name, member] of Object.entries(value)) {
    if (CONDITION.test(name)) return name;
    const inner = conditionIn(member);
    if (inner) return `${name}.${inner}`;
  }
  return undefined;
}

/** One credential may answer several requests, so asking twice does not get two. */
function refuseRedundant(requests: Request[]): void {
  const implies = (narrow: Request, wide: Request) =>
    narrow.schema === wide.schema && (!wide.issuers || narrow.issuers?.every((did) => wide.issuers?.includes(did)));
  const index = requests.findIndex((wide) => requests.some((narrow) => narrow !== wide && implies(narrow, wide)));
  if (index < 0) return;
  throw invalidParameter(
    `challenge.credentials[${index}] adds nothing: the credential that answers another request would answer it too. ` +
      'To get two of one schema, give each request its own issuers',
  );
}

export function challengeOf(asset: Resolution): Challenge {
  const { challenge } = assetDataOf(asset);
  if (!conformsTo(Challenge, challenge)) throw invalidParameter(`challengeDID (${whyNot('a challenge', asset)})`);
  return challenge;
}

/** A request with no list of issuers takes a credential from anyone. */
export function satisfies(credential: Credential, { schema, issuers }: Request): boolean {
  if (schemaIdOf(credential) !== schema) return false;
  return !issuers || issuers.some((issuer) => refersTo(issuerOf(credential), issuer));
}

/** A stranger may have written the request, so what is not a DID is quoted. */
export function describeRequest({ schema, issuers }: Request): string {
  const show = (id: string) => (/^did:cid:\w{1,100}$/.test(id) ? id : quoted(id));
  const from = issuers ? issuers.slice(0, 10).map(show).join(' or ') || 'nobody' : 'any issuer';
  return `a credential of the schema ${show(schema)} from ${from}`;
}
