import { createECDH, randomBytes } from 'node:crypto';
import { xchacha20poly1305 } from '@noble/ciphers/chacha.js';
import { signDigest } from '@strongroom/did-cid';
import fc from 'fast-check';
import { pointMultiply } from 'tiny-secp256k1';
import { describe, expect, test } from 'vitest';
import { describeRecordings } from '../../did-cid/test/support/recorded.ts';
import { seedBankDid } from '../src/backups/seed-bank.ts';
import { Keyring } from '../src/crypto/keyring.ts';
import { randomKeyPair, seal, unseal } from '../src/index.ts';
import { isPublicAddress } from '../src/net/outbound.ts';

const keys = new Keyring(`${'abandon '.repeat(11)}about`);

test("BIP-39's test phrase gives the known keys and seed banks", () => {
  expect(keys.root.publicJwk.x).toBe('2QLzX1YOBHDGMxPHNpFo2dffLUm_KV_Z-3yxCczuBJQ');
  expect(keys.signing(0, 0).publicJwk.x).toBe('qutS3XSUw2EEneZ8xoDoPry7vb6xNjfZLNhF9wMIr14');
  expect(seedBankDid(keys, 'hyperswarm')).toBe('did:cid:bagaaierag3ixdj742nuu5m3w3psdeqisl6vrovmdtwvazv7dy47csbfzyprq');
  expect(seedBankDid(keys, 'local')).toBe('did:cid:bagaaieraelprpz5ey2b4kcb326zwxmkoh7wcv7sf6hyg7oamymqj5wjzzwaq');
});

describeRecordings(({ recorded }) => {
  test("keys and signatures equal those of Archon's wallet", () => {
    const { signed, wallets } = recorded('keys.json');
    const text = (bytes, encoding = 'base64url') => Buffer.from(bytes).toString(encoding);
    for (const { mnemonic, root, signing, keyAgreement } of Object.values(wallets)) {
      const ours = new Keyring(mnemonic);
      expect({ ...ours.root.publicJwk, d: text(ours.root.privateKey) }).toEqual(root.privateJwk);
      for (const { account, index, publicJwk, signatureHex } of signing) {
        const key = ours.signing(account, index);
        expect(key.publicJwk).toEqual(publicJwk);
        expect(text(signDigest(Buffer.from(signed.hashHex, 'hex'), key.privateKey), 'hex')).toBe(signatureHex);
      }
      for (const { account, privateJwk } of keyAgreement) expect(text(ours.keyAgreement(account))).toBe(privateJwk.d);
    }
  });
});

test('a key is derived once', () => {
  expect(keys.signing(3, 4).privateKey).toBe(keys.signing(3, 4).privateKey);
});

describe('sealing', () => {
  const [right, wrong] = [randomKeyPair(), randomKeyPair()];

  test('any bytes open with the right key, and with no other', () => {
    fc.assert(
      fc.property(fc.uint8Array(), (bytes) => {
        const jwe = seal(right.publicJwk, bytes);
        expect(unseal([wrong, right], jwe)).toEqual(Buffer.from(bytes));
        expect(unseal([wrong], jwe)).toBeUndefined();
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  test('a shortened tag or an altered ciphertext does not open', () => {
    const jwe = seal(right.publicJwk, 'text');
    expect(unseal([right], jwe.slice(0, -6))).toBeUndefined();
    expect(unseal([right], jwe.split('.').with(3, 'AAAAAA').join('.'))).toBeUndefined();
  });

  test('the legacy cipher opens with the keys of both parties', () => {
    const sender = createECDH('secp256k1');
    sender.setPrivateKey(wrong.privateKey);
    const key = pointMultiply(sender.getPublicKey(), right.privateKey, true).subarray(0, 32);
    const nonce = randomBytes(24);
    const legacy = Buffer.concat([nonce, xchacha20poly1305(key, nonce).encrypt(Buffer.from('old'))]).toString(
      'base64url',
    );
    expect(String(unseal([right], legacy, wrong.publicJwk))).toBe('old');
    expect(unseal([right], legacy)).toBeUndefined();
  });
});

test('only globally routed addresses count as public', () => {
  const internal = [
    '127.0.0.1',
    '10.1.2.3',
    '192.168.0.9',
    '169.254.7.7',
    '100.64.0.1',
    '0.0.0.0',
    '::1',
    'fe80::1',
    'fd12::1',
    '::ffff:10.1.2.3',
    '64:ff9b::a01:203',
  ];
  expect(internal.filter(isPublicAddress)).toEqual([]);
  expect(['93.184.216.34', '2606:2800:220:1::1'].every(isPublicAddress)).toBe(true);
});
