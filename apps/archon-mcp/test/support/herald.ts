// A fake of Herald, the name service, built from Archon's source (1fa4b06f). Its challenges are real, made and verified
// by a wallet of its own.

/** Adds Herald to a front from `startDrawbridge`. The domain is then that front's `host`. */
export async function fakeHerald({ routes, person, url }, { prefix = '/names/api', relays = true } = {}) {
  const herald = await person('herald');
  const names = new Map();
  const service = {
    did: herald.did,
    names,
    challenge: { callback: `${url}${prefix}/login` },
    /** As verified. */ responses: [],
    /** Awaited before each write: the real one can take over ten seconds. */
    delay: () => {},
  };

  const signedIn = (handler) => async (request) => {
    const response = request.headers.authorization?.replace('Bearer ', '');
    const verified = await herald.call('verify_response', { response }).catch(() => undefined);
    if (verified) service.responses.push(verified);
    if (!verified?.match) return [401, { ok: false, message: 'Valid Bearer token (response DID) required' }];
    await service.delay();
    return handler(verified.responder, request.body);
  };
  const nameOf = (did) => [...names].find(([, owner]) => owner === did)?.[0];

  Object.assign(routes, {
    'GET /names/api/*': () => [404, { message: 'Endpoint not found' }],
    'GET /.well-known/names': () => [
      200,
      { version: 1, updated: new Date().toISOString(), names: Object.fromEntries(names) },
    ],
    'GET /.well-known/names/*': ({ last: name }) =>
      names.has(name) ? [200, { name, did: names.get(name) }] : [404, { error: 'Name not found' }],
    [`GET ${prefix}/config`]: () => [
      200,
      { serviceName: 'Fake', serviceDID: herald.did, ...(relays && { relayAgent: herald.did }) },
    ],
    [`GET ${prefix}/challenge`]: async () => [
      200,
      { challenge: await herald.call('create_challenge', { challenge: service.challenge }) },
    ],
    [`PUT ${prefix}/name`]: signedIn((did, { name }) => {
      if (name.length < 3 || name.length > 32) return [400, { ok: false, message: 'Name must be 3-32 characters' }];
      if (/[^a-z0-9_-]/.test(name)) {
        return [400, { ok: false, message: 'Name can only contain letters, numbers, hyphens, and underscores' }];
      }
      if ((names.get(name) ?? did) !== did) return [409, { ok: false, message: 'Name already taken' }];
      names.delete(nameOf(did));
      names.set(name, did);
      return [200, { ok: true, name, did }];
    }),
    [`DELETE ${prefix}/name`]: signedIn((did) =>
      names.delete(nameOf(did))
        ? [200, { ok: true, message: 'Name deleted' }]
        : [404, { ok: false, message: 'No name to delete' }],
    ),
  });
  return service;
}
