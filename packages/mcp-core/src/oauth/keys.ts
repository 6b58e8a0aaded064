import { createLocalJWKSet, createRemoteJWKSet, errors, type JSONWebKeySet, type JWTVerifyGetKey } from 'jose';
import { z } from 'zod';

const TIMEOUT_MS = 5000;
const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

/** The issuer's keys could not be fetched, so the token is neither valid nor invalid. */
export class KeysUnavailable extends Error {}

export function secureUrl(text: string | URL, what: string): URL {
  const url = new URL(text);
  if (url.protocol === 'https:' || (url.protocol === 'http:' && LOOPBACK.includes(url.hostname))) return url;
  throw new Error(`The ${what} must be an https URL, or an http one on loopback. It is ${url.href}.`);
}

/** The keys that sign an issuer's tokens. Nothing is fetched before the first token, and a failure is not kept. */
export function issuerKeys(issuer: string, jwks: string | URL | JSONWebKeySet | undefined): JWTVerifyGetKey {
  if (typeof jwks === 'object' && 'keys' in jwks) return createLocalJWKSet(jwks);
  const remote = (url: string | URL) => createRemoteJWKSet(secureUrl(url, 'JWKS'), { timeoutDuration: TIMEOUT_MS });
  let keys = jwks === undefined ? undefined : Promise.resolve(remote(jwks));

  return async (header, token) => {
    keys ??= discoverJwksUri(issuer)
      .then(remote)
      .catch((error: unknown) => {
        keys = undefined;
        throw error;
      });
    try {
      return await (await keys)(header, token);
    } catch (cause) {
      const faultsOfToken = [errors.JWKSNoMatchingKey, errors.JWKSMultipleMatchingKeys, errors.JOSENotSupported];
      if (faultsOfToken.some((fault) => cause instanceof fault)) throw cause;
      throw new KeysUnavailable(`The keys of ${issuer} could not be fetched.`, { cause });
    }
  };
}

/** Tries the addresses of RFC 8414 and OpenID discovery, in the order that MCP gives for clients. */
async function discoverJwksUri(issuer: string): Promise<string> {
  const { origin, pathname } = new URL(issuer);
  const path = pathname.replace(/\/$/, '');
  const addresses = new Set([
    `${origin}/.well-known/oauth-authorization-server${path}`,
    `${origin}/.well-known/openid-configuration${path}`,
    `${origin}${path}/.well-known/openid-configuration`,
  ]);
  const Metadata = z.object({ issuer: z.string(), jwks_uri: z.string() });
  for (const address of addresses) {
    const response = await fetch(address, { redirect: 'manual', signal: AbortSignal.timeout(TIMEOUT_MS) });
    const { data } = Metadata.safeParse(await response.json().catch(() => undefined));
    if (!data) continue;
    if (data.issuer !== issuer)
      throw new Error(`${address} names the issuer ${data.issuer}, which must match exactly.`);
    return data.jwks_uri;
  }
  throw new Error(`There is no metadata with a jwks_uri at ${[...addresses].join(' or ')}.`);
}
