// Encrypted envelopes: JWE in general JSON form, with ECDH-1PU (authcrypt) or ECDH-ES (anoncrypt).
import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { sha256 } from '@strongroom/did-cid';
import { z } from 'zod';
import { concatKdf } from '../crypto/kdf.ts';
import { keymasterError } from '../errors.ts';
import { parseJson } from '../json.ts';
import { CIPHERS, ENCRYPTIONS, type Encryption } from './ciphers.ts';
import { sharedSecret, type X25519Jwk, type X25519KeyPair, x25519KeyPair } from './x25519.ts';

export const ENVELOPE_TYPE = 'application/didcomm-encrypted+json';
const AUTHCRYPT = 'ECDH-1PU+A256KW';
const ANONCRYPT = 'ECDH-ES+A256KW';
/** The initial value of AES key wrap, from RFC 3394. */
const WRAP_IV = Buffer.alloc(8, 0xa6);

export interface Party {
  kid: string;
  publicJwk: X25519Jwk;
}

export type OwnParty = Party & X25519KeyPair;

const Jwe = z.object({
  protected: z.string(),
  recipients: z.array(z.object({ header: z.object({ kid: z.string() }), encrypted_key: z.string() })),
  iv: z.string(),
  ciphertext: z.string(),
  tag: z.string(),
});

const Header = z.object({
  alg: z.enum([AUTHCRYPT, ANONCRYPT]),
  enc: z.enum(ENCRYPTIONS),
  skid: z.string().optional(),
  apu: z.string().nullish(),
  apv: z.string().nullish(),
  epk: z.object({ kty: z.literal('OKP'), crv: z.literal('X25519'), x: z.string() }),
});

export type Envelope = z.infer<typeof Jwe>;

export const encode = (content: string | Buffer) => Buffer.from(content).toString('base64url');
export const decode = (text?: string | null) => Buffer.from(text ?? '', 'base64url');

/** Encrypts to all recipients at once. With a `sender`, they can tell that it came from that key. */
export function encryptEnvelope(
  content: string,
  recipients: Party[],
  options: { sender?: OwnParty; enc?: Encryption } = {},
): Envelope {
  const { sender, enc = sender ? 'A256CBC-HS512' : 'XC20P' } = options;
  const ephemeral = x25519KeyPair(randomBytes(32));
  const header: z.infer<typeof Header> = {
    alg: sender ? AUTHCRYPT : ANONCRYPT,
    enc,
    ...(sender && { skid: sender.kid, apu: encode(sender.kid) }),
    apv: encode(
      sha256(
        recipients
          .map(({ kid }) => kid)
          .sort()
          .join('.'),
      ),
    ),
    epk: ephemeral.publicJwk,
  };
  const encodedHeader = encode(JSON.stringify({ typ: ENVELOPE_TYPE, ...header }));
  const contentKey = randomBytes(CIPHERS[enc].keyBytes);
  const { iv, ciphertext, tag } = CIPHERS[enc].encrypt(contentKey, Buffer.from(content), Buffer.from(encodedHeader));

  const wrapFor = ({ kid, publicJwk }: Party) => {
    const secrets = (sender ? [ephemeral, sender] : [ephemeral]).map((key) => sharedSecret(key, publicJwk));
    const wrap = createCipheriv('id-aes256-wrap', wrappingKey(secrets, header, tag), WRAP_IV);
    return { header: { kid }, encrypted_key: encode(Buffer.concat([wrap.update(contentKey), wrap.final()])) };
  };
  return {
    protected: encodedHeader,
    recipients: recipients.map(wrapFor),
    iv: encode(iv),
    ciphertext: encode(ciphertext),
    tag: encode(tag),
  };
}

export const asEnvelope = (value: unknown): Envelope | undefined => Jwe.safeParse(value).data;

/**
 * Opens the copy of the content key at `encryptedKey`. `senderKey` finds the key that an authcrypt envelope names;
 * `sender` is that name, and is only given when the envelope proves it.
 */
export async function decryptEnvelope(
  envelope: Envelope,
  encryptedKey: string,
  own: X25519KeyPair,
  senderKey: (kid: string) => Promise<X25519Jwk>,
): Promise<{ content: string; sender: string | undefined }> {
  const { data: header, error } = Header.safeParse(parseJson(decode(envelope.protected).toString()));
  if (!header)
    throw keymasterError(`Unsupported DIDComm envelope (its ${error.issues[0]?.path[0]?.toString() ?? 'header'})`);
  const sender = header.alg === AUTHCRYPT ? (header.skid ?? decode(header.apu).toString()) : undefined;
  const others = sender === undefined ? [header.epk] : [header.epk, await senderKey(sender)];
  const sealed = { iv: decode(envelope.iv), ciphertext: decode(envelope.ciphertext), tag: decode(envelope.tag) };

  try {
    const secrets = others.map((publicJwk) => sharedSecret(own, publicJwk));
    const unwrap = createDecipheriv('id-aes256-wrap', wrappingKey(secrets, header, sealed.tag), WRAP_IV);
    const contentKey = Buffer.concat([unwrap.update(decode(encryptedKey)), unwrap.final()]);
    const content = CIPHERS[header.enc].decrypt(contentKey, sealed, Buffer.from(envelope.protected));
    if (content) return { content: Buffer.from(content).toString(), sender };
  } catch {
    // All failures give the same error, so that it cannot serve as a decryption oracle.
  }
  throw keymasterError('The DIDComm envelope does not open: it was altered, or made with other keys');
}

function wrappingKey(secrets: Buffer[], { alg, apu, apv }: z.infer<typeof Header>, tag: Buffer): Buffer {
  return concatKdf(Buffer.concat(secrets), {
    alg,
    apu: decode(apu),
    apv: decode(apv),
    ...(alg === AUTHCRYPT && { tag }),
  });
}
