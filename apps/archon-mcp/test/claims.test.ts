import { createAsset, createEphemeralAsset, mergeData } from '@strongroom/keymaster';
import { sealMessage } from '@strongroom/keymaster/messages';
import { expect, test } from 'vitest';
import { issueUnchecked } from './support/credentials.ts';
import { HOUR, issue, SCHEMA, UNKNOWN_DID } from './support/sharing.ts';
import { createWorld } from './support/world.ts';

const PERSON = {
  $schema: SCHEMA.$schema,
  type: 'object',
  properties: {
    age: { type: 'integer', minimum: 0 },
    born: { type: 'string', format: 'date' },
    address: { $ref: '#/definitions/address' },
  },
  definitions: { address: { properties: { zip: { pattern: '^\\d{5}$' } } } },
  required: ['age'],
  additionalProperties: false,
};

async function setUp(definition = PERSON) {
  const world = createWorld();
  const [alice, bob, vera] = await world.people('alice', 'bob', 'vera');
  // Stored as another program would, so that a test can use a schema that ours refuses.
  const schema = await createAsset(await alice.session(), { schema: definition });
  const draft = (claims) => alice.call('bind_credential', { schema, subject: bob.did, claims });
  const issueWith = (claims, more) => issue(alice, schema, bob.did, { claims, ...more });
  return { world, alice, bob, vera, schema, draft, issueWith };
}

test('claims that break their schema are not issued, and the error names each', async () => {
  const { alice, bob, schema, draft, issueWith } = await setUp();
  for (const [claims, cause] of [
    [{ age: 'twelve' }, 'age: type "string" is invalid. Expected "integer")'],
    [{}, 'schema: does not have required property "age")'],
    [{ age: 1, agee: 1 }, 'schema: agee: not allowed)'],
    [{ age: -1, born: '2001-02-30' }, 'age: -1 is less than 0; born: String does not match format "date")'],
    [{ age: 1, address: { zip: 'x' } }, 'schema: address/zip: String does not match pattern)'],
    [undefined, 'age: type "string"'],
  ]) {
    await expect(issueWith(claims)).rejects.toThrow(cause);
  }
  expect(await alice.call('list_issued')).toEqual([]);
  expect(await alice.notes('bind_credential', { schema, subject: bob.did, claims: {} })).toContain('cannot be issued');

  const did = await issueWith({ age: 12, $schema: schema });
  const credential = await draft({ age: 'twelve' });
  await expect(alice.call('update_credential', { did, credential })).rejects.toThrow('break its schema');
});

test('such claims from another program are not accepted, presented or verified', async () => {
  const { alice, bob, vera, schema, draft } = await setUp();
  const { did, signed } = await issueUnchecked(alice, await draft({ age: 'twelve' }));
  const broken = 'its claims break its schema: age';
  expect(await bob.notes('accept_credential', { did })).toContain(broken);
  await createEphemeralAsset(await alice.session(), { notice: { to: [bob.did], dids: [did] } }, HOUR);
  expect(await bob.notes('refresh_dmail')).toContain(broken);
  expect(await bob.call('list_credentials')).toEqual([]);
  expect(await bob.notes('view_credential', { did })).toContain(broken);
  expect(await vera.call('verify_file', { object: signed })).toBe(false);
  expect(await vera.notes('verify_file', { object: signed })).toContain(broken);

  const session = await bob.session();
  await session.updateActor((id) => {
    id.held = [did];
  });
  const challenge = await vera.call('create_challenge_cc', { did: schema });
  expect(await bob.notes('create_response', { challenge })).toContain(broken);
  const send = async (value) => createAsset(session, await sealMessage(session, JSON.stringify(value), vera.did));
  const response = await send({ response: { challenge, credentials: [{ vc: did, vp: await send(signed) }] } });
  expect((await vera.call('verify_response', { response })).match).toBe(false);
  expect(await vera.notes('verify_response', { response })).toContain(broken);
});

test('changing or revoking a schema does not undo what was issued under it', async () => {
  const { world, alice, bob, schema, issueWith } = await setUp();
  const did = await issueWith({ age: 12 });
  world.clock.advance(HOUR);
  await mergeData(await alice.session(), schema, { schema: { ...PERSON, required: ['born'] } });
  await expect(issueWith({ age: 12 })).rejects.toThrow('"born"');
  expect(await bob.notes('accept_credential', { did })).toBe('');
  await alice.call('revoke_did', { did: schema, confirm: true });
  expect(await bob.notes('accept_credential', { did })).toBe('');
});

test.each([
  ['http://json-schema.org/draft-04/schema#', { properties: { n: { minimum: 1, exclusiveMinimum: true } } }, 2, 1],
  ['http://json-schema.org/draft-06/schema#', { properties: { n: { const: 2 } } }, 2, 1],
  ['https://json-schema.org/draft/2020-12/schema', { properties: { n: { prefixItems: [{ const: 2 }] } } }, [2], [1]],
  ['of a whole credential', { properties: { credentialSubject: { properties: { n: { const: 2 } } } } }, 2, 1],
])('a schema %s is applied', async ($schema, definition, good, bad) => {
  const { issueWith } = await setUp({ $schema, ...definition });
  await issueWith({ n: good });
  await expect(issueWith({ n: bad })).rejects.toThrow('break its schema');
});

test('a schema that is not on the node is not fetched, and the caller is told', async () => {
  const { alice, draft } = await setUp();
  for (const id of ['http://127.0.0.1:1/schema.json', UNKNOWN_DID]) {
    const credential = { ...(await draft({ age: 'any' })), credentialSchema: { id, type: 'JsonSchema' } };
    expect(await alice.notes('issue_credential', { credential })).toContain('The claims were not checked');
  }
});

const doubling = Object.fromEntries(
  Array.from({ length: 60 }, (_, n) => [n, { allOf: Array(2).fill(n < 59 ? { $ref: `#/$defs/${n + 1}` } : {}) }]),
);

test.each([
  ['a pattern that backtracks', { properties: { name: { pattern: '^(a+)+$' } } }, 'over 500 ms'],
  ['references that double', { properties: { name: { $ref: '#/$defs/0' } }, $defs: doubling }, 'over 500 ms'],
  ['a reference to itself', { properties: { name: { $ref: '#/properties/name' } } }, 'could not be checked'],
  ['a reference elsewhere', { properties: { name: { $ref: 'http://127.0.0.1:1/a.json' } } }, 'Unresolved $ref'],
])("a stranger's schema with %s ends in a refusal", async (_, definition, cause) => {
  const { alice, bob, draft } = await setUp({ $schema: SCHEMA.$schema, ...definition });
  const blank = await draft();
  const credentialSubject = { id: bob.did, name: `${'a'.repeat(60)}!` };
  const { did, signed } = await issueUnchecked(alice, { ...blank, credentialSubject });
  expect(await bob.notes('accept_credential', { did })).toContain(cause);
  await expect(bob.call('verify_file', { object: signed })).rejects.toThrow(cause);
});

test('one call gives up on slow schemas after three', async () => {
  const { alice, bob, draft } = await setUp({ ...SCHEMA, properties: { name: { pattern: '^(a+)+$' } } });
  const credentialSubject = { id: bob.did, name: `${'a'.repeat(60)}!` };
  const credential = { ...(await draft()), credentialSubject };
  const { did } = await issueUnchecked(alice, credential);
  for (let n = 0; n < 6; n++) {
    await createEphemeralAsset(await alice.session(), { notice: { to: [bob.did], dids: [did] } }, HOUR);
  }
  expect((await bob.notes('refresh_dmail')).match(/over 500 ms/g)).toHaveLength(3);
});

test('a schema that nothing could be issued under is not made', async () => {
  const alice = await createWorld().person('alice');
  await alice.call('create_schema', { schema: PERSON });
  for (const [age, cause] of [
    [{ type: 'int' }, 'the type "int"'],
    [{ required: true }, 'required must be a list'],
    [{ items: { pattern: '(' } }, 'Invalid regular expression'],
    [{ $ref: 'https://example.com/age.json' }, 'nothing is fetched'],
  ]) {
    await expect(alice.call('create_schema', { schema: { ...SCHEMA, properties: { age } } })).rejects.toThrow(cause);
  }
});

test('impossible dates are not issued, accepted or verified', async () => {
  const { alice, bob, draft, issueWith } = await setUp();
  const good = await draft({ age: 12 });
  for (const validUntil of [
    '2031-02-30',
    '2031-02-29T10:00:00Z',
    '2031-04-31T00:30:00+05:30',
    'February 30, 2031',
    '2029-01-01',
  ]) {
    await expect(issueWith({ age: 12 }, { validUntil })).rejects.toThrow('validUntil is');
    const credential = { ...good, validUntil };
    await expect(alice.call('issue_credential', { credential })).rejects.toThrow('validUntil is');
    const { did, signed } = await issueUnchecked(alice, credential);
    expect(await bob.notes('accept_credential', { did })).toContain('Not accepted: validUntil is');
    expect(await bob.notes('verify_file', { object: signed })).toContain('Not valid: validUntil is');
  }
  await expect(alice.call('resolve_id', { versionTime: '2030-02-30' })).rejects.toThrow('versionTime');
  await expect(issueWith({ age: 12 }, { validUntil: '01/02/2031' })).rejects.toThrow('written like 2031-01-31');
  for (const validUntil of ['2032-02-29', '2031-01-31T23:30:31-08:00', '2031-02-28T10:30:29.030Z']) {
    await issueWith({ age: 12 }, { validUntil });
  }
  const { did } = await issueUnchecked(alice, { ...good, validUntil: 'March 31, 2031' });
  expect(await bob.call('accept_credential', { did })).toBe(true);
});
