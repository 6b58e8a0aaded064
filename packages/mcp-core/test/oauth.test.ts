import { generateKeyPair, UnsecuredJWT } from 'jose';
import { afterAll, expect, test, vi } from 'vitest';
import { fetchHandler } from '../src/index.ts';
import { oauth } from '../src/oauth/index.ts';
import { request } from './support/clients.ts';
import { startIssuer } from './support/issuer.ts';
import { captureLog, serverOf, tool } from './support/servers.ts';

const RESOURCE = 'https://notes.example.com/mcp';
const METADATA = 'https://notes.example.com/.well-known/oauth-protected-resource';
const issuer = await startIssuer([]);
afterAll(issuer.stop);

function hosted(options = {}, serverOptions = {}) {
  const tools = ['read', 'write', 'admin'].map((scope) => tool({ name: scope, scope, run: (_, { id }) => ({ id }) }));
  const resources = [
    { name: 'draft', description: 'A draft.', uri: 'a:b', scope: 'write', read: () => ({ text: '' }) },
  ];
  const authenticate = oauth({
    resource: RESOURCE,
    issuer: issuer.url,
    scopes: ['read', 'offline_access'],
    stepUpScopes: ['write'],
    context: (token) => token,
    ...options,
  });
  const handle = fetchHandler(serverOf(tools, { resources, caller: (token) => token, ...serverOptions }), {
    authenticate,
  });
  const send = (jwt, message = request('ping')) =>
    handle(
      new Request(RESOURCE, {
        method: 'POST',
        headers: { 'content-type': 'application/json', ...(jwt && { authorization: `Bearer ${jwt}` }) },
        body: JSON.stringify(message),
      }),
    );
  return {
    handle,
    send,
    as: async (claims, message) => send(await issuer.sign({ aud: RESOURCE, ...claims }), message),
  };
}

const challengeOf = (response) => [response.status, response.headers.get('www-authenticate')];
const call = (name, args = {}) => request('tools/call', { name, arguments: args });

test.each([METADATA, `${METADATA}/mcp`])('any page may read %s', async (url) => {
  const response = await hosted().handle(new Request(url, { headers: { origin: 'https://other.example' } }));
  expect(response.headers.get('access-control-allow-origin')).toBe('*');
  expect(await response.json()).toEqual({
    resource: RESOURCE,
    authorization_servers: [issuer.url],
    scopes_supported: ['read'],
    bearer_methods_supported: ['header'],
  });
});

test('a request without a token is told where to sign in', async () => {
  expect(challengeOf(await hosted().send())).toEqual([401, `Bearer scope="read", resource_metadata="${METADATA}/mcp"`]);
});

test.each([
  [{ exp: 1 }, 'has expired'],
  [{ exp: undefined }, 'exp claim'],
  [{ nbf: 9e9 }, 'nbf claim'],
  [{ aud: undefined }, 'aud claim'],
  [{ aud: 'https://notes.example.com/other' }, 'aud claim'],
  [{ iss: 'https://other.example' }, 'iss claim'],
  [{ sub: undefined }, 'sub claim'],
])('a token with %o is invalid: %s', async (claims, fault) => {
  const invalid = expect.stringMatching(
    `^Bearer error="invalid_token", error_description="[^"]*${fault}.*resource_metadata`,
  );
  expect(challengeOf(await hosted().as(claims))).toEqual([401, invalid]);
});

test('so is one that the issuer did not sign, or whose user the host refuses', async () => {
  const claims = { iss: issuer.url, aud: RESOURCE, sub: 'ann', exp: 9e9 };
  const forged = await issuer.sign(claims, (await generateKeyPair('RS256')).privateKey);
  for (const jwt of [forged, new UnsecuredJWT(claims).encode(), 'opaque']) {
    expect((await hosted().send(jwt)).status).toBe(401);
  }
  expect((await hosted().as({})).status).toBe(200);
  expect((await hosted({ context: () => null }).as({})).status).toBe(401);
});

test('an audience apart from the resource replaces it, and an empty one does not switch the check off', async () => {
  const [named, empty] = [hosted({ audience: 'app-id' }), hosted({ audience: '' })];
  const responses = [await named.as({ aud: ['app-id'] }), await named.as({}), await empty.as({ aud: 'app-id' })];
  expect(responses.map(({ status }) => status)).toEqual([200, 401, 401]);
});

test('what a step-up would allow is listed, and using it asks for the scope and is audited', async () => {
  const audit = vi.fn();
  const { as } = hosted({}, { audit });
  const { result } = await (await as({ scope: 'read' }, request('tools/list'))).json();
  expect(result.tools.map(({ name }) => name)).toEqual(['read', 'write']);

  const stepUp = [403, expect.stringMatching(/^Bearer error="insufficient_scope", .*scope="read write", resource_m/)];
  expect(challengeOf(await as({ scope: 'read' }, call('write')))).toEqual(stepUp);
  expect(challengeOf(await as({ scope: 'read' }, request('resources/read', { uri: 'a:b' })))).toEqual(stepUp);
  expect(audit.mock.calls.map(([{ refusal }]) => refusal.reason)).toEqual(['forbidden', 'forbidden']);
  const compact = hosted({}, { toolsets: ['compact'] });
  expect(challengeOf(await compact.as({ scope: 'read' }, call('call_read', { name: 'write' })))).toEqual(stepUp);
});

test.each([{ scope: 'x read' }, { scp: 'x read' }, { scp: ['read'] }, { scope: 'admin' }])(
  '%o may read',
  async (claims) => {
    const response = await hosted({ implies: { admin: ['write'], write: ['read'] } }).as(claims, call('read'));
    expect((await response.json()).result.structuredContent).toEqual({ id: 'ann' });
  },
);

test('keys that cannot be had say nothing against the token, and the log says why', async () => {
  const log = captureLog();
  expect((await hosted({ jwks: `${issuer.url}/nothing` }).as({})).status).toBe(503);
  expect((await hosted({ issuer: `${issuer.url}/` }).as({})).status).toBe(503);
  expect(log()).toContain(`names the issuer ${issuer.url}, which must match exactly`);
});

test('keys may be given in place', async () => {
  const jwks = await (await fetch(`${issuer.url}/jwks`)).json();
  expect((await hosted({ jwks }).as({})).status).toBe(200);
});

test('settings that cannot work are refused at once', () => {
  expect(() => hosted({ issuer: 'http://login.example.com' })).toThrow('The issuer must be an https URL');
  expect(() => hosted({}, { caller: undefined })).toThrow('needs a `caller`');
});
