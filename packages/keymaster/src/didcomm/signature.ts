// Signed messages: JWS in general JSON form, with ES256K.
import { sha256, signDigest, verifyDigest } from '@strongroom/did-cid';
import { z } from 'zod';
import type { Signer } from '../core/keys.ts';
import type { Session } from '../core/session.ts';
import { keymasterError } from '../errors.ts';
import { decode, encode } from './envelope.ts';
import { didOfKid, documentOf, methodOf } from './parties.ts';

const Signature = z.object({ protected: z.string(), header: z.object({ kid: z.string() }), signature: z.string() });
const Jws = z.object({ payload: z.string(), signatures: z.tuple([Signature], z.unknown()) });

export function signMessage(plaintext: string, { privateKey, verificationMethod }: Signer): string {
  const header = encode(JSON.stringify({ typ: 'application/didcomm-signed+json', alg: 'ES256K' }));
  const payload = encode(plaintext);
  const signature = encode(signDigest(sha256(`${header}.${payload}`), privateKey));
  return JSON.stringify({
    payload,
    signatures: [{ protected: header, header: { kid: verificationMethod }, signature }],
  });
}

/** Checks the first signature against the signer's latest document. Gives `undefined` for content that is not signed. */
export async function verifyMessage(session: Session, content: unknown) {
  const jws = Jws.safeParse(content).data;
  if (!jws) return undefined;
  const [
    {
      protected: header,
      header: { kid },
      signature,
    },
  ] = jws.signatures;
  const key = methodOf(await documentOf(session, didOfKid(kid)), kid)?.publicKeyJwk;
  if (key?.crv !== 'secp256k1') throw keymasterError('Signer key not found or not secp256k1');
  if (!verifyDigest(sha256(`${header}.${jws.payload}`), decode(signature), key)) {
    throw keymasterError('JWS signature verification failed');
  }
  return { plaintext: decode(jws.payload).toString(), signer: kid };
}
