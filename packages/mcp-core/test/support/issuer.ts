import { once } from 'node:events';
import { createServer } from 'node:http';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import Provider from 'oidc-provider';

const REDIRECT_URL = 'http://127.0.0.1/callback';

/** A real authorization server on loopback, at which the user `ann` signs in and consents to everything at once. */
export async function startIssuer(scopes) {
  const http = createServer().listen(0, '127.0.0.1');
  await once(http, 'listening');
  const url = `http://127.0.0.1:${http.address().port}`;
  const { privateKey } = await generateKeyPair('RS256', { extractable: true });
  const provider = new Provider(url, {
    jwks: { keys: [{ ...(await exportJWK(privateKey)), kid: 'one' }] },
    cookies: { keys: ['test'] },
    clients: [
      {
        client_id: 'app',
        application_type: 'native',
        token_endpoint_auth_method: 'none',
        redirect_uris: [REDIRECT_URL],
      },
    ],
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    ttl: { AccessToken: 600, Grant: 600, Interaction: 600, Session: 600 },
    features: {
      devInteractions: { enabled: false },
      resourceIndicators: {
        getResourceServerInfo: (_, audience) => ({ audience, scope: scopes.join(' '), accessTokenFormat: 'jwt' }),
      },
    },
  });
  const serve = provider.callback();
  http.on('request', async (request, response) => {
    if (!request.url.startsWith('/interaction/')) return serve(request, response);
    const { params } = await provider.interactionDetails(request, response);
    const grant = new provider.Grant({ accountId: 'ann', clientId: 'app' });
    grant.addResourceScope(params.resource, params.scope);
    const result = { login: { accountId: 'ann' }, consent: { grantId: await grant.save() } };
    await provider.interactionFinished(request, response, result);
  });

  return {
    url,
    /** A token with any claims, as this issuer or with another key. */
    sign: (claims, key = privateKey) =>
      new SignJWT({ iss: url, sub: 'ann', exp: Math.floor(Date.now() / 1000) + 600, ...claims })
        .setProtectedHeader({ alg: 'RS256', kid: 'one' })
        .sign(key),
    stop: () => http.close().closeAllConnections(),
  };
}

/** What the SDK's clients need of an application: storage, and a browser in which the user signs in. */
export function signInApp() {
  const kept = {};
  const app = {
    /** The scopes of each sign-in. */
    asked: [],
    /** The parameters that the last sign-in came back with. */
    callback: undefined,
    redirectUrl: REDIRECT_URL,
    clientMetadata: { redirect_uris: [REDIRECT_URL] },
    clientInformation: () => ({ client_id: 'app' }),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => void Object.assign(kept, { tokens }),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => void Object.assign(kept, { verifier }),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (discovery) => void Object.assign(kept, { discovery }),
    async redirectToAuthorization(start) {
      app.asked.push(start.searchParams.get('scope'));
      const cookies = [];
      let page = start;
      while (!page.href.startsWith(REDIRECT_URL)) {
        const { headers } = await fetch(page, { redirect: 'manual', headers: { cookie: cookies.join('; ') } });
        cookies.unshift(...headers.getSetCookie().map((cookie) => cookie.split(';')[0]));
        page = new URL(headers.get('location'), page);
      }
      app.callback = page.searchParams;
    },
  };
  return app;
}
