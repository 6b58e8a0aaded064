import { createPrivateKey, createPublicKey, diffieHellman, type KeyObject } from 'node:crypto';

export interface X25519Jwk {
  kty: 'OKP';
  crv: 'X25519';
  x: string;
}

export interface X25519KeyPair {
  privateKey: KeyObject;
  publicJwk: X25519Jwk;
}

/** What precedes the 32 secret bytes in PKCS #8 (RFC 8410). Node takes a raw secret in no other form. */
const PKCS8_PREFIX = Buffer.from('302e020100300506032b656e04220420', 'hex');

export function x25519KeyPair(secret: Uint8Array): X25519KeyPair {
  const privateKey = createPrivateKey({ key: Buffer.concat([PKCS8_PREFIX, secret]), format: 'der', type: 'pkcs8' });
  return { privateKey, publicJwk: x25519Jwk(String(privateKey.export({ format: 'jwk' }).x)) };
}

export const x25519Jwk = (x: string): X25519Jwk => ({ kty: 'OKP', crv: 'X25519', x });

/** Throws for a public key of low order, which would give a secret that anyone knows. */
export function sharedSecret({ privateKey }: X25519KeyPair, { x }: X25519Jwk): Buffer {
  return diffieHellman({ privateKey, publicKey: createPublicKey({ key: { ...x25519Jwk(x) }, format: 'jwk' }) });
}
