import { createAsset, signObject } from '@strongroom/keymaster';
import { sealMessage } from '@strongroom/keymaster/messages';
import { expect, test } from 'vitest';
import { breakNode, issue, SCHEMA } from './support/sharing.ts';
import { createWorld } from './support/world.ts';

async function setUp() {
  const world = createWorld();
  const [alice, bob, eve] = await world.people('alice', 'bob', 'eve');
  const schema = await alice.call('create_schema', { schema: SCHEMA });
  return { world, alice, bob, eve, schema };
}

test('a draft takes its claims, context and type from the schema', async () => {
  const { alice, bob, schema } = await setUp();
  const dates = { validFrom: '2031-01-01', validUntil: '2032-01-01' };
  expect(await alice.call('bind_credential', { schema, subject: bob.did, ...dates })).toEqual({
    '@context': ['https://www.w3.org/ns/credentials/v2', 'https://www.w3.org/ns/credentials/examples/v2'],
    type: ['VerifiableCredential'],
    issuer: alice.did,
    ...dates,
    credentialSubject: { id: bob.did, level: 'TBD' },
    credentialSchema: { id: schema, type: 'JsonSchema' },
  });
  const custom = { ...SCHEMA, properties: { id: {} }, $credentialContext: ['urn:c'], $credentialType: ['Pass'] };
  await alice.call('create_schema', { schema: custom, alias: 'pass' });
  const draft = await alice.call('bind_credential', { schema: 'pass', subject: 'alice' });
  expect(draft).toMatchObject({ '@context': ['urn:c'], type: ['Pass'], credentialSubject: { id: alice.did } });
  await expect(alice.call('bind_credential', { schema, subject: 'alice', validUntil: 'soon' })).rejects.toThrow(
    'validUntil',
  );
});

test('a credential is issued, accepted, updated and revoked', async () => {
  const { alice, bob, eve, schema } = await setUp();
  const did = await issue(alice, schema, bob.did);
  expect(await alice.call('list_issued')).toEqual([did]);
  for (let n = 0; n < 2; n++) expect(await bob.call('accept_credential', { did, alias: 'badge' })).toBe(true);
  expect(await eve.call('accept_credential', { did })).toBe(false);
  expect(await alice.call('accept_credential', { did })).toBe(false);
  expect(await bob.call('list_credentials')).toEqual([did]);

  const issued = await bob.call('get_credential', { did: 'badge' });
  const credential = { ...issued, evidence: ['exam'], credentialSubject: { id: bob.did, level: 2 } };
  await expect(bob.call('update_credential', { did, credential })).rejects.toThrow('only the issuer');
  expect(await alice.call('update_credential', { did, credential })).toBe(true);
  expect(await bob.call('view_credential', { did })).toEqual({
    credential: { ...credential, proof: expect.not.objectContaining({ proofValue: issued.proof.proofValue }) },
    proofValid: true,
  });

  expect(await alice.call('revoke_credential', { did, confirm: true })).toBe(true);
  expect(await alice.call('list_issued')).toEqual([]);
  await expect(bob.call('get_credential', { did })).rejects.toThrow('it was revoked at 2030-01-01');
});

test('a credential that already has a proof is issued with one that verifies', async () => {
  const { alice, bob, schema } = await setUp();
  const credential = await alice.call('get_credential', { did: await issue(alice, schema, bob.did) });
  const did = await alice.call('issue_credential', { credential });
  expect((await bob.call('view_credential', { did })).proofValid).toBe(true);
  await expect(bob.call('issue_credential', { credential })).rejects.toThrow('credential.issuer');
});

test('a credential about someone outside Archon is kept for the issuer', async () => {
  const { world, alice, schema } = await setUp();
  const did = await issue(alice, schema, 'mailto:ann@example.com');
  expect((await world.node.resolve(did)).didDocumentData).toMatchObject({ encrypted: { cipher_sender: null } });
  expect((await alice.call('get_credential', { did })).credentialSubject.id).toBe('mailto:ann@example.com');
});

test('issued credentials are listed as the ID that was named', async () => {
  const { alice, bob, schema } = await setUp();
  const did = await issue(alice, schema, bob.did);
  await alice.call('create_id', { name: 'work' });
  expect(await alice.call('list_issued')).toEqual([]);
  expect(await alice.call('list_issued', { issuer: 'alice' })).toEqual([did]);
});

test('only a credential signed by its issuer is accepted or called valid', async () => {
  const { alice, bob, eve, schema } = await setUp();
  const draft = await alice.call('bind_credential', { schema, subject: bob.did });
  const session = await eve.session();
  const send = async (value) => createAsset(session, await sealMessage(session, JSON.stringify(value), bob.did));
  const [signedByEve, unsigned, other] = [
    await send(await signObject(session, draft)),
    await send(draft),
    await send({ a: 1 }),
  ];
  for (const did of [signedByEve, unsigned]) {
    expect((await bob.call('view_credential', { did })).proofValid).toBe(false);
    expect(await bob.notes('accept_credential', { did })).toContain('not signed by its issuer');
  }
  expect(await bob.call('get_credential', { did: other })).toBeNull();
  expect(await bob.call('accept_credential', { did: other })).toBe(false);
  expect(await bob.call('list_credentials')).toEqual([]);
});

test('viewing a credential says when its key has been retired or its time is over', async () => {
  const { alice, bob, schema } = await setUp();
  const did = await issue(alice, schema, bob.did, { validFrom: '2019-01-01', validUntil: '2020-01-01' });
  await alice.call('rotate_keys', { confirm: true });
  expect(await bob.notes('view_credential', { did })).toMatch(/retired.*expired/s);
});

test('accepting with the node down is an error, not a refusal', async () => {
  const { world, alice, bob, schema } = await setUp();
  const did = await issue(alice, schema, bob.did);
  breakNode(world, 'resolve');
  await expect(bob.call('accept_credential', { did })).rejects.toThrow('down');
});

test('revoking a credential never revokes an identity', async () => {
  const { alice } = await setUp();
  await expect(alice.call('revoke_credential', { did: 'alice', confirm: true })).rejects.toThrow('not a credential');
});

test('the subject publishes a credential without its claims, reveals it and takes it down', async () => {
  const { world, alice, bob, schema } = await setUp();
  const did = await issue(alice, schema, bob.did);
  const credential = await bob.call('get_credential', { did });
  const manifest = async () => (await world.node.resolve(bob.did)).didDocumentData.manifest;
  await expect(alice.call('publish_credential', { did })).rejects.toThrow('only subject');

  const bare = { ...credential, credentialSubject: { id: bob.did } };
  expect(await bob.call('publish_credential', { did })).toEqual(bare);
  expect(await manifest()).toEqual({ [did]: bare });
  expect(await bob.call('reveal_credential', { did, reveal: true })).toEqual(credential);
  expect(await manifest()).toEqual({ [did]: credential });
  expect(await bob.call('unpublish_credential', { did })).toBe(`OK credential ${did} removed from manifest`);
  expect(await manifest()).toEqual({});
  await expect(bob.call('unpublish_credential', { did })).rejects.toThrow('not in the manifest');
});

test('unpublishing fails if the node refuses the update', async () => {
  const { world, alice, bob, schema } = await setUp();
  const did = await issue(alice, schema, bob.did);
  await bob.call('publish_credential', { did });
  breakNode(world, 'submit', 'bad_signature');
  await expect(bob.call('unpublish_credential', { did })).rejects.toThrow('down');
});
