// The three content ciphers of DIDComm v2.
import { createCipheriv, createDecipheriv, createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { xchacha20poly1305 } from '@noble/ciphers/chacha.js';
import { decryptGcm, encryptGcm, TAG_BYTES } from '../crypto/gcm.ts';

export const ENCRYPTIONS = ['A256CBC-HS512', 'XC20P', 'A256GCM'] as const;
export type Encryption = (typeof ENCRYPTIONS)[number];

interface Sealed {
  iv: Buffer;
  ciphertext: Buffer;
  tag: Buffer;
}

interface Cipher {
  keyBytes: number;
  encrypt(key: Buffer, plaintext: Buffer, aad: Buffer): Sealed;
  /** For the wrong key or altered bytes, throws or gives `undefined`. */
  decrypt(key: Buffer, sealed: Sealed, aad: Buffer): Uint8Array | undefined;
}

/** RFC 7518 section 5.2.5. The first half of the key authenticates and the second encrypts. */
const cbcHmac: Cipher = {
  keyBytes: 64,
  encrypt(key, plaintext, aad) {
    const iv = randomBytes(16);
    const cipher = createCipheriv('aes-256-cbc', key.subarray(32), iv);
    const ciphertext = Buffer.concat([cipher.update(plaintext), cipher.final()]);
    return { iv, ciphertext, tag: cbcTag(key, aad, iv, ciphertext) };
  },
  decrypt(key, { iv, ciphertext, tag }, aad) {
    if (!timingSafeEqual(tag, cbcTag(key, aad, iv, ciphertext))) return undefined;
    const decipher = createDecipheriv('aes-256-cbc', key.subarray(32), iv);
    return Buffer.concat([decipher.update(ciphertext), decipher.final()]);
  },
};

function cbcTag(key: Buffer, aad: Buffer, iv: Buffer, ciphertext: Buffer): Buffer {
  const aadBits = Buffer.alloc(8);
  aadBits.writeBigUInt64BE(BigInt(aad.length * 8));
  const hmac = createHmac('sha512', key.subarray(0, 32));
  return hmac.update(aad).update(iv).update(ciphertext).update(aadBits).digest().subarray(0, 32);
}

const xchacha: Cipher = {
  keyBytes: 32,
  encrypt(key, plaintext, aad) {
    const iv = randomBytes(24);
    const sealed = Buffer.from(xchacha20poly1305(key, iv, aad).encrypt(plaintext));
    return { iv, ciphertext: sealed.subarray(0, -TAG_BYTES), tag: sealed.subarray(-TAG_BYTES) };
  },
  decrypt: (key, { iv, ciphertext, tag }, aad) =>
    xchacha20poly1305(key, iv, aad).decrypt(Buffer.concat([ciphertext, tag])),
};

export const CIPHERS: Record<Encryption, Cipher> = {
  'A256CBC-HS512': cbcHmac,
  XC20P: xchacha,
  A256GCM: { keyBytes: 32, encrypt: encryptGcm, decrypt: decryptGcm },
};
