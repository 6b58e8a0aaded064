// Keys in multibase form, and `did:key`, which is one such key.
import { base58 } from '@scure/base';
import type { DidDocument } from '@strongroom/did-cid';
import { invalidDid } from '../errors.ts';

const X25519_CODEC = Buffer.of(0xec, 0x01);
const ED25519_CODEC = Buffer.of(0xed, 0x01);
/** `z` for base58btc, then a codec and 32 bytes. */
const MULTIKEY = /^z[1-9A-HJ-NP-Za-km-z]{47}$/;

/** The X25519 key that an X25519 or Ed25519 multikey stands for. */
export async function x25519OfMultikey(multikey: string): Promise<Buffer | undefined> {
  if (!MULTIKEY.test(multikey)) return undefined;
  const bytes = Buffer.from(base58.decode(multikey.slice(1)));
  const [codec, key] = [bytes.subarray(0, -32), bytes.subarray(-32)];
  if (codec.equals(X25519_CODEC)) return key;
  if (!codec.equals(ED25519_CODEC)) return undefined;
  const { ed25519 } = await import('@noble/curves/ed25519.js');
  return ed25519.utils.isValidPublicKey(key) ? Buffer.from(ed25519.utils.toMontgomery(key)) : undefined;
}

/** As much of a `did:key` document as DIDComm encryption reads. */
export async function didKeyDocument(did: string): Promise<DidDocument> {
  const key = await x25519OfMultikey(did.slice('did:key:'.length));
  if (!key) throw invalidDid('a did:key must hold an X25519 or Ed25519 key');
  const publicKeyMultibase = `z${base58.encode(Buffer.concat([X25519_CODEC, key]))}`;
  const id = `${did}#${publicKeyMultibase}`;
  return { id: did, verificationMethod: [{ id, publicKeyMultibase }], keyAgreement: [id] };
}
