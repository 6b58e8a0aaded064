import { createHash } from 'node:crypto';

const NOTHING = new Uint8Array();

interface KdfContext {
  alg: string;
  apu?: Uint8Array;
  apv?: Uint8Array;
  /** The content's authentication tag, which ECDH-1PU binds into the key. */
  tag?: Uint8Array;
}

/** The Concat KDF of RFC 7518 section 4.6.2, for a 256-bit key. */
export function concatKdf(secret: Uint8Array, { alg, apu = NOTHING, apv = NOTHING, tag }: KdfContext): Buffer {
  const parts = [uint32(1), secret, ...sized(Buffer.from(alg)), ...sized(apu), ...sized(apv), uint32(256)];
  if (tag) parts.push(...sized(tag));
  return createHash('sha256').update(Buffer.concat(parts)).digest();
}

const sized = (bytes: Uint8Array) => [uint32(bytes.length), bytes];

export function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
