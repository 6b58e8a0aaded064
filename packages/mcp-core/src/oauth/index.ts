import { getOAuthProtectedResourceMetadataUrl } from '@modelcontextprotocol/server';
import { errors, type JSONWebKeySet, type JWTPayload, jwtVerify } from 'jose';
import type { Caller } from '../define/options.ts';
import type { Awaitable } from '../define/tool.ts';
import type { Outgoing } from '../http/answers.ts';
import { encodeMessage } from '../http/encode.ts';
import { type Authenticator, preflight } from '../http/endpoint.ts';
import { createLogger } from '../log.ts';
import { messageOf } from '../values.ts';
import { issuerKeys, KeysUnavailable, secureUrl } from './keys.ts';

/** A verified token. It is a `Caller`, whose `id` is the token's subject. */
export interface AccessToken extends Caller {
  claims: JWTPayload;
}

export interface OAuthOptions<Context> {
  /** The endpoint's public URL, such as `https://notes.example.com/mcp`. */
  resource: string;
  /** The authorization server, exactly as its tokens name it. */
  issuer: string;
  /** What a token's `aud` must name. By default, `resource`. */
  audience?: string;
  /** The issuer's keys, or their URL. By default they are found through its metadata. */
  jwks?: string | URL | JSONWebKeySet;
  /** What a client asks for when its user signs in. */
  scopes?: readonly string[];
  /** What a client asks for only when a call needs it. */
  stepUpScopes?: readonly string[];
  /** The narrower scopes that a broad one counts for, as in `{ write: ['read'] }`. */
  implies?: Record<string, readonly string[]>;
  /** The context for the token's calls, or anything falsy to refuse the token, as for a closed account. */
  context(token: AccessToken): Awaitable<Context | null | undefined>;
}

const METADATA_PATH = '/.well-known/oauth-protected-resource';
const CLOCK_TOLERANCE_SECONDS = 5;
/** The grammar of RFC 6749, which also keeps a scope from breaking out of the challenge's quotes. */
const SCOPE = /^[!#-[\]-~]+$/;

/**
 * Makes an endpoint an OAuth resource server that takes JWT access tokens. Pass it as `authenticate`.
 *
 * @example
 * const authenticate = oauth({ resource, issuer, scopes: ['notes:read'], context: (token) => ({ token, notes }) });
 * app.all(authenticate.paths, httpListener(server, { authenticate }));
 */
export function oauth<Context>(options: OAuthOptions<Context>): Authenticator<Context> {
  const { resource, issuer, scopes = [], stepUpScopes = [] } = options;
  secureUrl(issuer, 'issuer');
  const url = secureUrl(resource, 'resource');
  const metadataUrl = getOAuthProtectedResourceMetadataUrl(url);
  const metadataPaths = [...new Set([new URL(metadataUrl).pathname, METADATA_PATH])];
  const keys = issuerKeys(issuer, options.jwks);
  // Clients that pass the resource through a URL parser add a slash to a bare origin.
  const audience = options.audience || [resource, url.href];
  const implies = new Map(Object.entries(options.implies ?? {}));
  const offered = [...scopes, ...stepUpScopes];
  const metadata = encodeMessage({
    resource,
    authorization_servers: [issuer],
    ...(scopes.length > 0 && { scopes_supported: advertised(scopes) }),
    bearer_methods_supported: ['header'],
  });

  function challenge(status: number, wanted: readonly string[], description: string, error?: string): Outgoing {
    const members = {
      error,
      error_description: error && description,
      scope: advertised(wanted).join(' '),
      resource_metadata: metadataUrl,
    };
    const parameters = Object.entries(members).flatMap(([name, value]) => (value ? `${name}="${value}"` : []));
    return {
      status,
      headers: { 'www-authenticate': `Bearer ${parameters.join(', ')}` },
      body: encodeMessage({ error: error ?? 'unauthorized', error_description: description }),
    };
  }
  const invalidToken = (description: string) => challenge(401, scopes, description, 'invalid_token');

  async function verify(jwt: string): Promise<AccessToken | Outgoing> {
    try {
      const checks = { issuer, audience, requiredClaims: ['exp', 'sub'], clockTolerance: CLOCK_TOLERANCE_SECONDS };
      const { payload: claims } = await jwtVerify(jwt, keys, checks);
      const held = new Set(scopesOf(claims));
      for (const scope of held) for (const narrower of implies.get(scope) ?? []) held.add(narrower);
      return { id: String(claims.sub), scopes: [...held], stepUpScopes: offered, claims };
    } catch (error) {
      if (!(error instanceof KeysUnavailable)) return invalidToken(faultOf(error));
      // A 401 would make the client throw away a token that may be good.
      createLogger('oauth').error(error.message, { cause: messageOf(error.cause) });
      const body = { error: 'temporarily_unavailable', error_description: 'The token cannot be checked just now.' };
      return { status: 503, headers: { 'retry-after': '5' }, body: encodeMessage(body) };
    }
  }

  return {
    paths: [url.pathname, ...metadataPaths],

    metadata({ method, path, headers }) {
      if (!metadataPaths.includes(path)) return undefined;
      const answer = method === 'OPTIONS' ? preflight(headers, 'GET') : { status: 200, body: metadata };
      return { ...answer, headers: { ...answer.headers, 'access-control-allow-origin': '*' } };
    },

    async admit({ authorization = '' }) {
      const jwt = /^Bearer +(\S+)$/i.exec(authorization)?.[1];
      if (!jwt) return challenge(401, scopes, 'The request has no access token.');
      const token = await verify(jwt);
      if ('status' in token) return token;
      const context = await options.context(token);
      if (!context) return invalidToken('The token is not accepted here.');
      // Some clients ask for exactly the scopes named, so those that the token has are named again.
      const kept = offered.filter((scope) => token.scopes.includes(scope));
      const stepUp = (scope: string) =>
        challenge(403, [...kept, scope], 'The call needs a further scope.', 'insufficient_scope');
      return { context, stepUp };
    },
  };
}

/** `offline_access` is between a client and the authorization server, and MCP asks us to leave it out. */
const advertised = (scopes: readonly string[]) =>
  scopes.filter((scope) => scope !== 'offline_access' && SCOPE.test(scope));

/** RFC 9068 has `scope`. Entra ID and Okta write `scp`, as a string and as a list. */
function scopesOf({ scope, scp }: JWTPayload): string[] {
  return [scope ?? scp].flat().flatMap((value) => (typeof value === 'string' ? value.split(' ').filter(Boolean) : []));
}

function faultOf(error: unknown): string {
  if (error instanceof errors.JWTExpired) return 'The token has expired.';
  if (error instanceof errors.JWTClaimValidationFailed) return `The token's ${error.claim} claim is missing or wrong.`;
  return 'The token is not a JWT that the issuer signed.';
}
