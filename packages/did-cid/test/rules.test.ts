import { describe, expect, it } from 'vitest';
import { addProof, checkOperation, didOf, invalidOperation, publicJwkOf, sha256, verifyProof } from '../src/index.ts';

const key = sha256('a test key');
const publicJwk = publicJwkOf(key);
const created = '2026-01-01T00:00:00.000Z';
const sign = (object) =>
  addProof(object, key, { created, verificationMethod: '#key-1', proofPurpose: 'authentication' });
const registration = { version: 1, type: 'agent', registry: 'local' };
const agent = sign({ type: 'create', created, registration, publicJwk });
const update = sign({ type: 'update', did: didOf(agent), previd: 'p', doc: { didDocumentData: {} } });

describe('proofs', () => {
  it('verify only for the signed content and the right key', () => {
    expect(verifyProof(agent, publicJwk)).toBe(true);
    expect(verifyProof({ ...agent, created: 'later' }, publicJwk)).toBe(false);
    expect(verifyProof(agent, publicJwkOf(sha256('another')))).toBe(false);
    expect(verifyProof(agent, { kty: 'EC', x: 'AA', y: 'AA' })).toBe(false);
    expect(verifyProof({ ...agent, proof: { proofValue: 'short' } }, publicJwk)).toBe(false);
  });

  it('replace an earlier proof instead of covering it', () => {
    expect(verifyProof(sign({ claim: 1, proof: { old: true } }), publicJwk)).toBe(true);
  });

  it('are refused in their high-S form', () => {
    const order = 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141n;
    const hex = Buffer.from(agent.proof.proofValue, 'base64url').toString('hex');
    const high = hex.slice(0, 64) + (order - BigInt(`0x${hex.slice(64)}`)).toString(16);
    const proofValue = Buffer.from(high, 'hex').toString('base64url');
    expect(verifyProof({ ...agent, proof: { proofValue } }, publicJwk)).toBe(false);
  });
});

describe('checkOperation', () => {
  it('passes a create and an update', () => {
    expect(() => [agent, update].forEach(checkOperation)).not.toThrow();
  });

  it.each([
    ['missing', null],
    ['type=mint', { ...agent, type: 'mint' }],
    ['size', { ...agent, data: 'x'.repeat(65_536) }],
    ['size (nested', { ...agent, data: JSON.parse('['.repeat(501) + ']'.repeat(501)) }],
    ['created=soon', { ...agent, created: 'soon' }],
    ['registration.version=2', { ...agent, registration: { ...registration, version: 2 } }],
    ['registration.type=robot', { ...agent, registration: { ...registration, type: 'robot' } }],
    ['registration.registry=a/b', { ...agent, registration: { ...registration, registry: 'a/b' } }],
    ['registration.validUntil=x', { ...agent, registration: { ...registration, validUntil: 'x' } }],
    ['registration.prefix=x', { ...agent, registration: { ...registration, prefix: 'x' } }],
    ['proof', { ...agent, proof: { ...agent.proof, proofPurpose: 'fun' } }],
    ['proof.verificationMethod must be #key-1', { ...agent, proof: { ...agent.proof, verificationMethod: '#key-2' } }],
    ['publicJwk', { ...agent, publicJwk: undefined }],
    [
      'signer is not controller',
      { ...agent, controller: update.did, registration: { ...registration, type: 'asset' } },
    ],
    ['missing operation.did', { ...update, did: undefined }],
    ['missing operation.previd', { ...update, previd: undefined }],
    ['doc', { ...update, doc: {} }],
    ['doc.didDocument.id', { ...update, doc: { didDocument: { id: 'did:cid:other' } } }],
  ])('refuses with "%s"', (cause, operation) => {
    expect(() => checkOperation(operation)).toThrow(`Invalid operation: ${cause}`);
  });

  it("gives an error the same code when it is rebuilt from a node's text", () => {
    expect(invalidOperation('previd (the latest version is x)').code).toBe('conflict');
    expect(invalidOperation('proof.verificationMethod must be #key-1').code).toBe('invalid_operation');
  });
});
