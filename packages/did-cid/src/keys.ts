import * as secp256k1 from 'tiny-secp256k1';

export interface PublicJwk {
  kty: 'EC';
  crv: 'secp256k1';
  x: string;
  y: string;
}

interface PrivateJwk extends PublicJwk {
  d: string;
}

const UNCOMPRESSED = Uint8Array.of(0x04);

/** The JWK of an uncompressed secp256k1 point. */
function pointToJwk(point: Uint8Array): PublicJwk {
  const bytes = Buffer.from(point);
  return { kty: 'EC', crv: 'secp256k1', x: bytes.toString('base64url', 1, 33), y: bytes.toString('base64url', 33) };
}

/** The uncompressed point of a JWK, or null if the value is not a point on secp256k1. */
export function jwkToPoint(jwk: unknown): Uint8Array | null {
  const { kty, x, y } = (jwk ?? {}) as Partial<PublicJwk>;
  if (kty !== 'EC' || typeof x !== 'string' || typeof y !== 'string') return null;
  const point = Buffer.concat([UNCOMPRESSED, Buffer.from(x, 'base64url'), Buffer.from(y, 'base64url')]);
  return secp256k1.isPoint(point) ? point : null;
}

export function publicJwkOf(privateKey: Uint8Array): PublicJwk {
  const point = secp256k1.isPrivate(privateKey) && secp256k1.pointFromScalar(privateKey, false);
  if (!point) throw new RangeError('Not a secp256k1 private key');
  return pointToJwk(point);
}

export function privateJwkOf(privateKey: Uint8Array): PrivateJwk {
  return { ...publicJwkOf(privateKey), d: Buffer.from(privateKey).toString('base64url') };
}

/** ECDSA over a 32-byte digest, as `r‖s` with low S. Deterministic (RFC 6979): a seed bank's DID depends on that. */
export function signDigest(digest: Uint8Array, privateKey: Uint8Array): Buffer {
  return Buffer.from(secp256k1.sign(digest, privateKey));
}

/** False for anything but a low-S signature of the digest by that key, malformed input included. */
export function verifyDigest(digest: Uint8Array, signature: Uint8Array, publicJwk: unknown): boolean {
  const point = jwkToPoint(publicJwk);
  try {
    return point !== null && secp256k1.verify(digest, point, signature, true);
  } catch {
    return false; // The library throws for a signature of the wrong length or out of range.
  }
}
