import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  addressedJson,
  canonicalJson,
  fileCid,
  hashJson,
  isValidDid,
  opid,
  privateJwkOf,
  signDigest,
} from '../src/index.ts';
import { describeRecordings } from './support/recorded.ts';

describe('canonical JSON', () => {
  it('sorts integer keys as text for signing, and as numbers for addressing', () => {
    const value = { a: 1, 10: 2, 9: 3, $: 4 };
    expect(canonicalJson(value)).toBe('{"$":4,"10":2,"9":3,"a":1}');
    expect(addressedJson(value)).toBe('{"9":3,"10":2,"$":4,"a":1}');
    expect(opid(value)).toBe('bagaaieraweplnvxqvx3n3ectjmg62qxuxre4kkb2r7chyulh3pwtjnpxbbhq');
  });

  it('drops undefined members and escapes a lone surrogate', () => {
    expect(canonicalJson({ b: '\ud800', a: undefined })).toBe('{"b":"\\ud800"}');
  });

  it('keeps every JSON value', () => {
    const keeps = (text) => {
      expect(JSON.parse(canonicalJson(JSON.parse(text)))).toEqual(JSON.parse(text));
    };
    fc.assert(fc.property(fc.json(), keeps), { seed: 1 });
  });
});

describe('identifiers', () => {
  it("gives Kubo's CIDs for one chunk and for several", async () => {
    expect(await fileCid(Buffer.from('hello'))).toBe('bafkreibm6jg3ux5qumhcn2b3flc3tyu6dmlb4xa7u5bf44yegnrjhc4yeq');
    expect(await fileCid(Buffer.alloc(300_000, 'a'))).toBe(
      'bafybeicnrogxohr6rp6rlbv6s4q5gkpx5cmlm3oxqr3a7sfghbnz6sdyvq',
    );
  });

  it.each([
    [`did:cid:${opid({})}`, true],
    [`did:test:net:${opid({})}`, true],
    ['did:cid:QmYwAPJzv5CZsnA625s3Xf2nemtYgPpHdWEz79ojWnPbdG', true],
    [`did:${opid({})}`, false],
    ['did:cid:alice', false],
    [7, false],
  ])('says whether %s is a DID', (did, valid) => {
    expect(isValidDid(did)).toBe(valid);
  });
});

describeRecordings(({ recorded }) => {
  it('addresses every operation and blob alike', async () => {
    for (const { cid, text } of recorded('node/operation-cids.jsonl')) {
      expect([opid(JSON.parse(text)), addressedJson(JSON.parse(text))]).toEqual([cid, text]);
    }
    for (const { cid, base64 } of recorded('node/blobs.jsonl')) {
      expect(await fileCid(Buffer.from(base64, 'base64'))).toBe(cid);
    }
  });

  it('makes the same keys and signatures', () => {
    const { signed, wallets } = recorded('keys.json');
    expect(hashJson(signed.object)).toBe(signed.hashHex);
    for (const key of Object.values(wallets).flatMap((wallet) => wallet.signing)) {
      const privateKey = Buffer.from(key.privateKeyHex, 'hex');
      expect(privateJwkOf(privateKey)).toEqual(key.privateJwk);
      expect(signDigest(Buffer.from(signed.hashHex, 'hex'), privateKey).toString('hex')).toBe(key.signatureHex);
    }
  });
});
