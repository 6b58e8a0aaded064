import { createAsset } from '@strongroom/keymaster';
import { sealMessage } from '@strongroom/keymaster/messages';
import { expect, test } from 'vitest';
import { issueUnchecked } from './support/credentials.ts';
import { breakNode, HOUR, handOver, issue, SCHEMA } from './support/sharing.ts';
import { createWorld } from './support/world.ts';

/** Alice issues to Bob. Vera has nothing but the JSON that she is handed. */
async function setUp(more) {
  const world = createWorld();
  const [alice, bob, vera] = await world.people('alice', 'bob', 'vera');
  const schema = await alice.call('create_schema', { schema: SCHEMA });
  const did = await issue(alice, schema, bob.did, more);
  await bob.call('accept_credential', { did });
  const credential = await bob.call('get_credential', { did });
  const verify = (object, user = vera) => user.call('verify_file', { object });
  const expectFalse = async (object, reason, user = vera) => {
    expect(await verify(object, user)).toBe(false);
    expect(await user.notes('verify_file', { object })).toContain(reason);
  };
  return { world, alice, bob, vera, schema, did, credential, verify, expectFalse };
}

const reversed = (object) => Object.fromEntries(Object.entries(object).reverse());

test('a credential is good until it is revoked, whoever asks', async () => {
  const { alice, bob, vera, did, credential, verify, expectFalse } = await setUp();
  for (const user of [alice, bob, vera]) expect(await verify(credential, user)).toBe(true);
  await alice.call('revoke_credential', { did, confirm: true });
  for (const user of [alice, bob, vera]) await expectFalse(credential, 'revoked', user);
});

test('a revoked credential does not pass by a copy, even one handed to its issuer and revealed', async () => {
  const { alice, bob, did, credential, expectFalse } = await setUp();
  await bob.call('reveal_credential', { did, reveal: true });
  await alice.call('revoke_credential', { did, confirm: true });
  const session = await bob.session();
  const copy = await createAsset(
    session,
    await sealMessage(session, JSON.stringify(credential), bob.did, { withHash: true }),
  );
  await bob.call('reveal_credential', { did: copy, reveal: true });
  await expectFalse(credential, 'it was revoked at');
  await handOver(bob, copy, alice);
  await expectFalse(credential, 'it was revoked at');
  await expectFalse(credential, 'it was revoked at', bob);
});

test('a credential that was replaced, or signed without being issued, is not good', async () => {
  const { alice, bob, did, credential, verify, expectFalse } = await setUp();
  const { proof: _, ...draft } = { ...credential, credentialSubject: { id: bob.did, level: 0 } };
  await expectFalse(await alice.call('sign_file', { object: draft }), 'signed without being issued');
  await alice.call('update_credential', { did, credential: draft });
  await expectFalse(credential, 'replaced');
  expect(await verify(await bob.call('get_credential', { did }))).toBe(true);
});

test('a credential stays good when a client reorders its members', async () => {
  const { bob, did, credential, verify } = await setUp({ claims: { level: 1, name: 'Bob' } });
  expect(await verify(reversed({ ...credential, proof: reversed(credential.proof) }))).toBe(true);
  const shuffled = { ...credential, credentialSubject: reversed(credential.credentialSubject) };
  expect(await verify(shuffled, bob)).toBe(true);
  await bob.call('reveal_credential', { did, reveal: true });
  expect(await verify(shuffled)).toBe(true);
});

test('a credential is good only between its dates', async () => {
  const { world, alice, credential, verify, expectFalse } = await setUp({
    validFrom: '2030-01-02',
    validUntil: '2030-01-03',
  });
  await expectFalse(credential, 'not valid before 2030-01-02');
  world.clock.advance(25 * HOUR);
  expect(await verify(credential)).toBe(true);
  const { validUntil: _, ...endless } = credential;
  const { signed } = await issueUnchecked(alice, { ...endless, expirationDate: '2030-01-03' });
  world.clock.advance(24 * HOUR);
  for (const object of [credential, signed]) await expectFalse(object, 'expired at 2030-01-03');
});

test('a credential that names an issuer who did not sign it is not good, however it is spelt', async () => {
  const { alice, bob, credential, expectFalse } = await setUp();
  for (const change of [{}, { type: 'VerifiableCredential', '@context': 'x' }, { issuer: { id: alice.did } }]) {
    const forged = await bob.call('sign_file', { object: { ...credential, ...change } });
    await expectFalse(forged, `not signed by its issuer, but by ${bob.did}`);
  }
  await expectFalse({ ...credential, credentialSubject: { id: bob.did, level: 9 } }, `not what ${alice.did} signed`);
});

test('a presentation is no better than the credentials in it', async () => {
  const { alice, bob, did, credential, verify, expectFalse } = await setUp();
  const object = { type: ['VerifiablePresentation'], verifiableCredential: [credential] };
  const presentation = await bob.call('sign_file', { object });
  expect(await verify(presentation)).toBe(true);
  await alice.call('revoke_credential', { did, confirm: true });
  await expectFalse(presentation, 'verifiableCredential[0]');
});

test('what cannot be checked is an error, not a no', async () => {
  const { world, credential, verify } = await setUp();
  const proof = { ...credential.proof, type: 'Ed25519Signature2020' };
  await expect(verify({ n: 1, proof })).rejects.toThrow('a proof of type "Ed25519Signature2020" cannot be checked');
  await expect(verify({ ...credential, proof })).rejects.toThrow('Ed25519Signature2020');
  await expect(verify({ ...credential, proof: [credential.proof] })).rejects.toThrow('a list of proofs');
  breakNode(world, 'query');
  await expect(verify(credential)).rejects.toThrow('down');
});

test('a read-only server signs JSON, but no credential or presentation', async () => {
  const { world, bob, schema, credential, verify } = await setUp();
  const reader = await world.wallet('alice', { env: { ARCHON_MCP_READ_ONLY: 'true' } });
  const draft = await reader.call('bind_credential', { schema, subject: bob.did, claims: { level: 9 } });
  const { credentialSubject } = draft;
  for (const object of [
    draft,
    { credentialSubject },
    { type: 'VerifiableCredential' },
    { verifiableCredential: [credential] },
  ]) {
    await expect(reader.call('sign_file', { object })).rejects.toThrow('read-only');
  }
  expect(await verify(await reader.call('sign_file', { object: { n: 1 } }))).toBe(true);
});
