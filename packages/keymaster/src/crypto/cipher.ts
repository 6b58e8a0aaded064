import { randomBytes } from 'node:crypto';
import { xchacha20poly1305 } from '@noble/ciphers/chacha.js';
import { isJsonObject, jwkToPoint, type PublicJwk, publicJwkOf } from '@strongroom/did-cid';
import { pointMultiply } from 'tiny-secp256k1';
import { keymasterError } from '../errors.ts';
import { parseJson } from '../json.ts';
import { decryptGcm, encryptGcm } from './gcm.ts';
import { concatKdf } from './kdf.ts';

const ALG = 'ECDH-ES';
const ENC = 'A256GCM';
const LEGACY_NONCE_BYTES = 24;

export interface KeyPair {
  privateKey: Uint8Array;
  publicJwk: PublicJwk;
}

export function randomKeyPair(): KeyPair {
  const privateKey = randomBytes(32);
  return { privateKey, publicJwk: publicJwkOf(privateKey) };
}

/** Archon's random string: a multibase `u` and 32 bytes. */
export const randomSalt = () => `u${randomBytes(32).toString('base64url')}`;

/** Anything that is not a JWE is in the legacy cipher, which needs the other party's key to open. */
export const isJwe = (ciphertext: string) => ciphertext.startsWith('eyJ') && ciphertext.split('.', 6).length === 5;

/** Encrypts to a secp256k1 key as a compact JWE (RFC 7516), from an anonymous sender. Text is sealed as UTF-8. */
export const seal = (publicJwk: unknown, plaintext: string | Uint8Array) => sealerFor(publicJwk)(plaintext);

export type Sealer = (plaintext: string | Uint8Array) => string;

/** The slow half of `seal`, which needs no text yet. Use each sealer once. */
export function sealerFor(publicJwk: unknown): Sealer {
  const ephemeral = randomKeyPair();
  const shared = sharedPoint(ephemeral.privateKey, publicJwk);
  if (!shared) throw keymasterError('cannot encrypt to a key that is not on secp256k1');
  const key = contentKey(shared);
  const header = Buffer.from(JSON.stringify({ alg: ALG, enc: ENC, epk: ephemeral.publicJwk })).toString('base64url');
  return (plaintext) => {
    const bytes = typeof plaintext === 'string' ? Buffer.from(plaintext) : plaintext;
    const { iv, ciphertext, tag } = encryptGcm(key, bytes, Buffer.from(header));
    return [header, '', ...[iv, ciphertext, tag].map((part) => part.toString('base64url'))].join('.');
  };
}

/**
 * Opens a JWE, or legacy ciphertext exchanged with `legacyPeer`, with the first of the keys that fits.
 * Gives `undefined` if none does.
 */
export function unseal(keys: Iterable<KeyPair>, ciphertext: string, legacyPeer?: unknown): Buffer | undefined {
  const open = isJwe(ciphertext) ? jweOpener(ciphertext) : legacyOpener(ciphertext, legacyPeer);
  for (const { privateKey } of keys) {
    const plaintext = open(privateKey);
    if (plaintext) return plaintext;
  }
  return undefined;
}

type Opener = (privateKey: Uint8Array) => Buffer | undefined;

const decode = (text = '') => Buffer.from(text, 'base64url');

function jweOpener(jwe: string): Opener {
  const [header = '', , iv, ciphertext, tag] = jwe.split('.');
  const parsed = parseJson(decode(header).toString());
  const { alg, enc, epk } = isJsonObject(parsed) ? parsed : {};
  if (alg !== ALG) throw keymasterError(`Unsupported JWE alg: ${alg}`);
  if (enc !== ENC) throw keymasterError(`Unsupported JWE enc: ${enc}`);
  const sealed = { iv: decode(iv), ciphertext: decode(ciphertext), tag: decode(tag) };
  return (privateKey) => {
    const shared = sharedPoint(privateKey, epk);
    return shared ? decryptGcm(contentKey(shared), sealed, Buffer.from(header)) : undefined;
  };
}

function legacyOpener(ciphertext: string, peer: unknown): Opener {
  const bytes = decode(ciphertext);
  return (privateKey) => {
    // The key is the parity byte and only 31 bytes of x.
    const key = sharedPoint(privateKey, peer)?.subarray(0, 32);
    try {
      const cipher = key && xchacha20poly1305(key, bytes.subarray(0, LEGACY_NONCE_BYTES));
      return cipher && Buffer.from(cipher.decrypt(bytes.subarray(LEGACY_NONCE_BYTES)));
    } catch {
      return undefined;
    }
  };
}

/** The compressed ECDH point. */
function sharedPoint(privateKey: Uint8Array, publicJwk: unknown): Uint8Array | null {
  const point = jwkToPoint(publicJwk);
  return point && pointMultiply(point, privateKey, true);
}

const contentKey = (shared: Uint8Array) => concatKdf(shared.subarray(1), { alg: ENC });
