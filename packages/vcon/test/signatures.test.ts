import { constants, generateKeyPairSync, sign } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { maskedView, openVcon, verifySignatures } from '../src/index.ts';
import { bytesOf, signed, UUID } from './support.ts';

/** One vCon signed under several chains, made with OpenSSL. The keys were not kept. */
const { root, ...chains } = JSON.parse(readFileSync(new URL('fixtures/signed.json', import.meta.url), 'utf8'));

const verify = (vcon, roots = [root]) => verifySignatures(openVcon(bytesOf(vcon)), roots);
const verdicts = async (vcon, roots?) => (await verify(vcon, roots)).map(({ status, chain }) => `${status} ${chain}`);
const encoded = (value) => bytesOf(value).toString('base64url');

const rsa = generateKeyPairSync('rsa', { modulusLength: 2048 });
const SCHEMES = {
  RS256: { keys: rsa, hash: 'sha256' },
  PS384: { keys: rsa, hash: 'sha384', padding: constants.RSA_PKCS1_PSS_PADDING, saltLength: 48 },
  ES384: { keys: generateKeyPairSync('ec', { namedCurve: 'P-384' }), hash: 'sha384', dsaEncoding: 'ieee-p1363' },
  EdDSA: { keys: generateKeyPairSync('ed25519'), hash: null },
};

function withKey(inner, alg = 'EdDSA', more = {}) {
  const { keys, hash, ...options } = SCHEMES[alg];
  const header = encoded({ alg, jwk: keys.publicKey.export({ format: 'jwk' }), ...more });
  const signature = sign(hash, Buffer.from(`${header}.${encoded(inner)}`), { key: keys.privateKey, ...options });
  return { payload: encoded(inner), protected: header, signature: signature.toString('base64url') };
}

test.each([
  ['good', 'valid trusted'],
  ['incomplete', 'valid untrusted'],
  ['expired', 'valid expired'],
  ['issuedByLeaf', 'valid untrusted'],
  ['underRootOfSameName', 'valid untrusted'],
  ['rootAppended', 'valid untrusted'],
])('the chain %s is %s', async (name, verdict) => expect(await verdicts(chains[name])).toEqual([verdict]));

test('with no roots nobody is trusted, though the signer is named', async () => {
  expect(await verify(chains.good, [])).toEqual([
    { status: 'valid', chain: 'untrusted', signer: 'recorder.example', reason: null },
  ]);
});

test.each(Object.keys(SCHEMES))('%s is checked against the key in its header', async (alg) => {
  const jws = withKey({ uuid: UUID }, alg);
  expect(await verdicts(jws)).toEqual(['valid untrusted']);
  expect(await verdicts({ ...jws, payload: encoded({ uuid: UUID, subject: 'Changed' }) })).toEqual(['invalid null']);
});

test('a changed vCon is invalid, and neither its signer nor its chain is vouched for', async () => {
  const [check] = await verify({ ...chains.good, payload: encoded({ uuid: UUID }) });
  expect(check).toMatchObject({ status: 'invalid', chain: null, signer: null });
});

test('a header may repeat what is protected, as in the draft', async () => {
  expect(await verdicts({ ...withKey({ uuid: UUID }), header: { alg: 'EdDSA' } })).toEqual(['valid untrusted']);
});

test.each([
  [
    'a link to its certificate',
    signed({ uuid: UUID }, { protected: encoded({ alg: 'RS256', x5u: 'https://a.example' }) }),
  ],
  ['a broken certificate', signed({ uuid: UUID }, { protected: encoded({ alg: 'RS256', x5c: ['AAAA'] }) })],
  ['a shared secret', withKey({ uuid: UUID }, 'EdDSA', { alg: 'HS256', jwk: { kty: 'oct', k: 'AAAA' } })],
  ['no algorithm', withKey({ uuid: UUID }, 'EdDSA', { alg: 'none' })],
  ['an unknown critical header', withKey({ uuid: UUID }, 'EdDSA', { crit: ['zip'], zip: 'x' })],
])('a signature with %s is unverifiable', async (_, jws) => expect(await verdicts(jws)).toEqual(['unverifiable null']));

test('each layer is checked against its own payload, and the masked view gives the worst', async () => {
  const resigned = withKey({ ...chains.good, payload: encoded({ uuid: UUID }) });
  const checks = await verify(resigned);
  expect(checks.map(({ status }) => status)).toEqual(['valid', 'invalid']);
  expect(maskedView(openVcon(bytesOf(resigned)), checks).signature).toMatchObject({ status: 'invalid' });
});

test('the masked view repeats nothing that the signer wrote freely', () => {
  const address = 'ana@example.com';
  const jws = signed({ uuid: UUID }, { protected: encoded({ alg: address, kid: address, x5t: address }) });
  expect(maskedView(openVcon(bytesOf(jws))).signature).toEqual({ alg: 'hidden', kid: 'hidden', x5t: 'hidden' });
});

test('an empty list of signatures is unverifiable', async () => {
  const payload = Buffer.from('{"parties":[]}').toString('base64url');
  const opened = openVcon(Buffer.from(JSON.stringify({ payload, signatures: [] })));
  expect(await verifySignatures(opened, [])).toMatchObject([{ status: 'unverifiable' }]);
});
