import { constants, createVerify, type KeyObject, verify } from 'node:crypto';
import { type JsonObject, textOf } from '../json.ts';
import { readRun } from './base64.ts';
import type { ByteSource } from './byte-source.ts';
import { Lookahead } from './lookahead.ts';

/** EdDSA takes its message whole, so it cannot check a stream. */
const MAX_WHOLE_BYTES = 64 * 2 ** 20;

/** How each family of algorithms encodes its signature (RFC 7518, sections 3.3 to 3.5). */
const ENCODINGS = {
  RS: {},
  PS: { padding: constants.RSA_PKCS1_PSS_PADDING, saltLength: constants.RSA_PSS_SALTLEN_DIGEST },
  ES: { dsaEncoding: 'ieee-p1363' },
} as const;

/** Whether a JWS signature fits a payload that is read as a stream. Undefined if the algorithm does not allow that. */
export async function fitsPayload(jws: JsonObject, alg: string, key: KeyObject, payload: ByteSource) {
  const signature = Buffer.from(textOf(jws.signature), 'base64url');
  async function* signingInput() {
    yield Buffer.from(`${textOf(jws.protected)}.`);
    for await (const { written, value } of readRun(new Lookahead(payload.stream()))) {
      yield value.length === written.length ? written : Buffer.from(value);
    }
  }

  const [, family, bits] = /^([RPE]S)(256|384|512)$/.exec(alg) ?? [];
  if (!family) {
    if (payload.size > MAX_WHOLE_BYTES) return undefined;
    const pieces: Buffer[] = [];
    for await (const piece of signingInput()) pieces.push(piece);
    return verify(null, Buffer.concat(pieces), key, signature);
  }
  const verifier = createVerify(`sha${bits}`);
  for await (const piece of signingInput()) verifier.update(piece);
  try {
    return verifier.verify({ key, ...ENCODINGS[family as keyof typeof ENCODINGS] }, signature);
  } catch {
    // An ECDSA signature of the wrong length is refused by throwing.
    return false;
  }
}
