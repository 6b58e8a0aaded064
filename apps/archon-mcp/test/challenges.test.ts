import { createAsset, signObject, updateDid } from '@strongroom/keymaster';
import { sealMessage } from '@strongroom/keymaster/messages';
import { expect, test } from 'vitest';
import { HOUR, handOver, issue, SCHEMA } from './support/sharing.ts';
import { createWorld } from './support/world.ts';

/** Alice issues, Bob holds and Vera verifies. */
async function setUp(dates = {}) {
  const world = createWorld();
  const [alice, bob, vera] = await world.people('alice', 'bob', 'vera');
  const schema = await alice.call('create_schema', { schema: SCHEMA });
  const vc = await issue(alice, schema, bob.did, dates);
  await bob.call('accept_credential', { did: vc });
  const credential = await bob.call('get_credential', { did: vc });
  const ask = (...credentials) => vera.call('create_challenge', { challenge: { credentials } });
  const challenge = await ask({ schema, issuers: [alice.did] });

  const store = async (user, value, to = vera) => {
    const session = await user.session();
    return createAsset(session, await sealMessage(session, JSON.stringify(value), to.did, { withHash: true }));
  };
  /** A response written by hand, which claims to match whatever it presents. */
  const respond = async (user, presented, to = challenge) => {
    const credentials = await Promise.all(presented.map(async ([vc, shown]) => ({ vc, vp: await store(user, shown) })));
    return store(user, { response: { challenge: to, credentials, requested: 1, fulfilled: 1, match: true } });
  };
  const verify = (response) => vera.call('verify_response', { response });
  const expectRejected = async (response, reason) => {
    expect(await verify(response)).toMatchObject({ match: false, fulfilled: 0, vps: [] });
    expect(await vera.notes('verify_response', { response })).toContain(reason);
  };
  return { world, alice, bob, vera, schema, vc, credential, challenge, ask, store, respond, verify, expectRejected };
}

test('a held credential answers a challenge until it is revoked', async () => {
  const { alice, bob, vc, credential, challenge, verify, expectRejected } = await setUp();
  const response = await bob.call('create_response', { challenge });
  expect(await verify(response)).toEqual({
    challenge,
    credentials: [{ vc, vp: expect.stringMatching(/^did:cid:/) }],
    requested: 1,
    fulfilled: 1,
    match: true,
    vps: [credential],
    responder: bob.did,
  });
  await alice.call('revoke_credential', { did: vc, confirm: true });
  await expectRejected(response, 'revoked');
  expect((await verify(await bob.call('create_response', { challenge }))).credentials).toEqual([]);
});

test('an empty challenge proves identity alone, and lasts an hour', async () => {
  const { world, bob, vera, verify } = await setUp();
  const challenge = await vera.call('create_challenge');
  const response = await bob.call('create_response', { challenge, validUntil: '2099-01-01' });
  expect(await verify(response)).toMatchObject({ requested: 0, match: true, responder: bob.did });
  world.clock.advance(HOUR);
  await expect(verify(response)).rejects.toThrow('the challenge has expired');
});

test('names are stored as DIDs in challenges and responses', async () => {
  const { world, alice, bob, vera, schema, verify } = await setUp();
  await vera.call('add_alias', { alias: 'badge', did: schema });
  await vera.call('add_alias', { alias: 'school', did: alice.did });
  const asked = { credentials: [{ schema: 'badge', issuers: ['school'] }], callback: 'https://example.com' };
  const named = await vera.call('create_challenge', { challenge: asked });
  const { didDocumentData } = await world.node.resolve(named);
  expect(didDocumentData).toEqual({ challenge: { ...asked, credentials: [{ schema, issuers: [alice.did] }] } });

  const challenge = await vera.call('create_challenge_cc', { did: 'badge' });
  await bob.call('add_alias', { alias: 'login', did: challenge });
  expect(await verify(await bob.call('create_response', { challenge: 'login' }))).toMatchObject({
    challenge,
    match: true,
  });
});

test('a forgotten challenge wrapper is named', async () => {
  const [vera] = await createWorld().people('vera');
  await expect(vera.call('create_challenge', { credentials: [] })).rejects.toThrow('put it inside "challenge"?');
});

test('what is not a challenge or a response is refused', async () => {
  const { bob, vera, schema, store, verify } = await setUp();
  await expect(vera.call('create_challenge', { challenge: { credentials: 'all' } })).rejects.toThrow(
    'challenge.credentials',
  );
  await expect(bob.call('create_response', { challenge: schema })).rejects.toThrow('challengeDID');
  await expect(verify(await store(bob, { hello: 1 }))).rejects.toThrow('not a valid challenge response');
});

test('a credential from another issuer is neither presented nor counted', async () => {
  const { bob, vera, schema, vc, credential, ask, respond, verify } = await setUp();
  const challenge = await ask({ schema, issuers: [vera.did] });
  expect(await verify(await bob.call('create_response', { challenge }))).toMatchObject({
    credentials: [],
    match: false,
  });
  expect((await verify(await respond(bob, [[vc, credential]], challenge))).match).toBe(false);
});

test('an expired credential is neither presented nor counted', async () => {
  const { bob, vc, credential, challenge, respond, verify, expectRejected } = await setUp({
    validFrom: '2019-01-01',
    validUntil: '2020-01-01',
  });
  expect((await verify(await bob.call('create_response', { challenge }))).credentials).toEqual([]);
  await expectRejected(await respond(bob, [[vc, credential]]), 'expired');
});

test('a credential shown twice does not satisfy a different request', async () => {
  const { bob, schema, vc, credential, ask, respond, verify } = await setUp();
  const pair = [vc, credential];
  expect((await verify(await respond(bob, [pair]))).match).toBe(true);
  const response = await respond(bob, [pair, pair], await ask({ schema }, { schema: 'urn:another' }));
  expect(await verify(response)).toMatchObject({ requested: 2, fulfilled: 1, match: false });
});

test("someone else's credential does not count", async () => {
  const { alice, vc, credential, respond, expectRejected } = await setUp();
  await expectRejected(await respond(alice, [[vc, credential]]), 'not about the responder');
});

test('a credential that its issuer did not sign does not count', async () => {
  const { alice, bob, credential, store, respond, expectRejected } = await setUp();
  const forged = await signObject(await bob.session(), credential);
  await expectRejected(await respond(bob, [[await store(alice, forged, bob), forged]]), 'not signed by its issuer');
});

test('a revoked credential does not pass with a look-alike asset, even one handed to the issuer', async () => {
  const { alice, bob, vc, credential, store, respond, expectRejected } = await setUp();
  await alice.call('revoke_credential', { did: vc, confirm: true });
  const copy = await store(bob, credential);
  const response = await respond(bob, [[copy, credential]]);
  await expectRejected(response, 'its issuer did not publish it');
  await handOver(bob, copy, alice);
  await expectRejected(response, 'its issuer did not publish it');
});

test('a superseded credential does not pass by declaring the hash of the new one', async () => {
  const { world, alice, bob, vc, credential, respond, verify, expectRejected } = await setUp();
  const response = await respond(bob, [[vc, credential]]);
  const [{ vp }] = (await verify(response)).credentials;
  await alice.call('update_credential', {
    did: vc,
    credential: { ...credential, credentialSubject: { id: bob.did, level: 0 } },
  });
  const { cipher_hash } = (await world.node.resolve(vc)).didDocumentData.encrypted;
  await updateDid(await bob.session(), vp, ({ didDocumentData: { encrypted } }) => ({
    didDocumentData: { encrypted: { ...encrypted, cipher_hash } },
  }));
  await expectRejected(response, "differs from the issuer's copy");
});

test("a response to someone else's challenge is refused", async () => {
  const { bob, respond, verify } = await setUp();
  const response = await respond(bob, [], await bob.call('create_challenge'));
  await expect(verify(response)).rejects.toThrow('the current ID did not make it');
});

test('a response handed to another identity does not log that identity in', async () => {
  const { alice, bob, vera, verify } = await setUp();
  const response = await bob.call('create_response', { challenge: await vera.call('create_challenge') });
  await handOver(bob, response, alice);
  await expect(verify(response)).rejects.toThrow('its controller did not write it');
});

test('a challenge that would ask less than it seems to is refused', async () => {
  const { alice, bob, vera, schema } = await setUp();
  const issuers = [alice.did];
  for (const [challenge, cause] of [
    [{ credential: [{ schema, issuers }] }, 'challenge.credential would be ignored'],
    [{ Credentials: [{ schema }] }, 'challenge.Credentials would'],
    [{ wanted: [{ schema }] }, 'challenge.wanted.0.schema would'],
    [{ challenge: { credentials: [{ schema }] } }, 'challenge.challenge.credentials would'],
    [{ schema }, 'challenge.schema would'],
    [{ credentials: [{ schema }], trustedIssuers: issuers }, 'challenge.trustedIssuers would'],
    [{ responder: bob.did }, 'challenge.responder would'],
    [{ credentials: [{ schema, issuer: alice.did }] }, 'credentials[0].issuer would'],
    [{ credentials: [{ schema, issuers, claims: { level: 9 } }] }, 'credentials[0].claims would'],
    [{ credentials: [{ schema, issuers: [] }] }, 'issuers is empty'],
    [{ credentials: [{ schema, issuers: null }] }, 'issuers is empty'],
    [{ credentials: [{ schema, issuers }, { schema }] }, 'credentials[1] adds nothing'],
    [{ credentials: [{ schema }, { schema }] }, 'credentials[0] adds nothing'],
  ]) {
    await expect(vera.call('create_challenge', { challenge })).rejects.toThrow(cause);
  }
  const credentials = [alice, vera].map(({ did }) => ({ schema, issuers: [did] }));
  expect(await vera.notes('create_challenge', { challenge: { credentials, nonce: 'n' } })).toContain(
    'no response is checked against: nonce',
  );
});

test('such a challenge made by another program lets nobody match', async () => {
  const { alice, bob, vera, schema, verify } = await setUp();
  for (const challenge of [
    { credential: [{ schema }] },
    { credentials: [{ schema, issuer: vera.did }] },
    { credentials: [{ schema, issuers: [] }] },
  ]) {
    const did = await createAsset(await vera.session(), { challenge });
    for (const user of [alice, bob]) {
      await expect(verify(await user.call('create_response', { challenge: did }))).rejects.toThrow(/ignored|is empty/);
    }
  }
});

test('both sides are told which credential is missing, and the holder why theirs would not do', async () => {
  const { alice, bob, vera, schema, vc, ask } = await setUp();
  const expired = await issue(vera, schema, bob.did, { validFrom: '2019-01-01', validUntil: '2020-01-01' });
  await bob.call('accept_credential', { did: expired });
  const challenge = await ask({ schema, issuers: [alice.did] }, { schema, issuers: [vera.did] });
  const missing = `Missing: a credential of the schema ${schema} from ${vera.did}.`;
  const notes = await bob.notes('create_response', { challenge });
  expect(notes).toContain(`it lacks 1 of 2. ${missing}`);
  expect(notes).toContain(`${expired}: it expired at 2020-01-01`);
  expect(await vera.notes('verify_response', { response: await bob.call('create_response', { challenge }) })).toBe(
    missing,
  );

  await alice.call('revoke_credential', { did: vc, confirm: true });
  expect(await bob.notes('create_response', { challenge })).toContain(`${vc}: it was revoked`);
});

test('a responder cannot add members to the verdict', async () => {
  const { bob, challenge, store, verify } = await setUp();
  const response = await store(bob, { response: { challenge, credentials: [], verified: true } });
  expect(await verify(response)).not.toHaveProperty('verified');
});

test('a misspelt list of credentials is refused, and one that asks for none says so to both ends', async () => {
  const [vera, carol] = await createWorld().people('vera', 'carol');
  for (const name of ['credentails', 'crednetials', 'credetial']) {
    await expect(vera.call('create_challenge', { challenge: { [name]: ['x'] } })).rejects.toThrow('would be ignored');
  }
  const empty = { challenge: { credentials: null }, alias: 'empty' };
  expect(await vera.notes('create_challenge', empty)).toContain('any responder matches');
  const response = await carol.call('create_response', { challenge: await vera.call('get_alias', { alias: 'empty' }) });
  expect(await vera.notes('verify_response', { response })).toContain('any responder matches');
  await expect(vera.call('create_challenge_cc', { did: 'dipolma' })).rejects.toThrow('Unknown ID: "dipolma" is not');
});
